package faultline.options;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.model.Option;
import faultline.model.Options;
import faultline.options.impact.ImpactGraph;
import faultline.store.Cache;
import faultline.testing.Programs;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImpactTest {
  @TempDir static Path folder;

  private static OptionAnalysis analysis;
  private static List<String> source;

  @BeforeAll
  static void analyse() throws IOException {
    Program program = Program.open(Programs.buildResource(folder, "options/impact.c"));
    analysis = OptionAnalysis.of(program, new Cache(folder.resolve("cache")));
    source = Files.readAllLines(folder.resolve("impact.c"));
  }

  @Test
  void anOptionHasItsVariablesAndItsLine() {
    assertThat(option("-b").variables()).containsExactly("style.bold");
    assertThat(option("-w").variables()).containsExactly("width");
    assertThat(option("-w").place().line()).isEqualTo(lineOf("case 'w'"));
  }

  @Test
  void eitherOptionThatSetsAVariableMeetsThoseUsedUnderIt() {
    assertThat(groups())
        .contains(Set.of("-H", "-b"), Set.of("-a", "-b"), Set.of("-H", "-w"), Set.of("-a", "-w"));
    assertThat(groups()).noneMatch(group -> group.containsAll(Set.of("-H", "-a")));
  }

  @Test
  void thePartsOfAConditionMeetAndHaveANodeEach() {
    assertThat(groups()).contains(Set.of("-e", "-p"));
    assertThat(analysis.graph().nodes())
        .filteredOn(node -> node.kind() == ImpactGraph.Kind.CONDITION)
        .filteredOn(node -> node.place().line() == lineOf("style->wide && padded"))
        .extracting(ImpactGraph.Node::label)
        .hasSize(2)
        .doesNotHaveDuplicates();
  }

  @Test
  void otherMembersOfTheStructureAndExitsOnErrorsJoinNothing() {
    assertThat(groups()).noneMatch(group -> group.contains("-l") || group.contains("-t"));
  }

  @Test
  void anOptionDoesNotMeetOthersInCodeThatItTurnsOff() {
    assertThat(edges()).contains("quiet DATA " + condition("if (!quiet)"));
    assertThat(groups()).noneMatch(group -> group.contains("-q"));
  }

  @Test
  void anOptionThatOnlyExitsIsInNoGroup() {
    assertThat(option("-V").onlyExits()).isTrue();
    assertThat(groups()).noneMatch(group -> group.contains("-V"));
  }

  @Test
  void theGroupThatGuardsMostComesFirst() {
    assertThat(groups().getFirst()).contains("-b");
    assertThat(analysis.options().groups().reversed()).map(Options.Group::weight).isSorted();
  }

  @Test
  void theGraphLeadsFromAnOptionThroughVariablesToConditions() {
    assertThat(edges())
        .contains(
            "-w SETS width", "-s SETS shouting", "shouting DATA " + condition("if (shouting)"))
        .contains(condition("if (shouting)") + " CONTROL volume", "width DATA margin")
        .contains("volume DATA " + condition("volume > margin"));
    assertThat(groups()).contains(Set.of("-s", "-w"));
  }

  private static List<String> edges() {
    List<ImpactGraph.Node> nodes = analysis.graph().nodes();
    return analysis.graph().edges().stream()
        .map(edge ->
            "%s %s %s"
                .formatted(name(nodes.get(edge.from())), edge.kind(), name(nodes.get(edge.to()))))
        .toList();
  }

  private static String name(ImpactGraph.Node node) {
    return node.kind() == ImpactGraph.Kind.CONDITION ? "line " + node.place().line() : node.label();
  }

  private static String condition(String text) {
    return "line " + lineOf(text);
  }

  private static int lineOf(String text) {
    return source.indexOf(
            source.stream().filter(line -> line.contains(text)).findFirst().orElseThrow())
        + 1;
  }

  private static Option option(String name) {
    return analysis.options().options().stream()
        .filter(option -> option.names().contains(name))
        .findFirst()
        .orElseThrow();
  }

  private static List<Set<String>> groups() {
    return analysis.options().groups().stream().map(group -> Set.copyOf(group.names())).toList();
  }
}
