package faultline.cli;

import static faultline.cli.Fuzzing.headlines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** {@code fuzz --options} on {@code switches.c}. */
class FuzzOptionsTest {
  private static final String LISTED = "-s 1 -i seeds -o out --option-list list ";
  private static final String QUEUE = "out/default/queue";

  private static Path switches;
  @TempDir Path folder;
  private Fuzzing fuzzing;

  @BeforeAll
  static void build() throws IOException {
    Path project = Path.of("target/test-programs/switches").toAbsolutePath();
    switches = Programs.buildResource(project, "cli/switches.c");
  }

  @BeforeEach
  void enter() throws IOException {
    Files.copy(switches, folder.resolve("switches"));
    fuzzing = new Fuzzing(folder);
    fuzzing.seed("some text");
  }

  @Test
  void findsBugsBehindOptionsAndGivesEachItsShortestCommandLine() {
    list("-d", "-e", "-q", "-p", "--strict", "-h", "-l <int>", "--style=<text>", "--label=<text>");

    JsonNode result = fuzzing.json(1, LISTED + "-E 60000 -- ./switches -q @@");

    assertThat(headlines(result.get("findings")))
        .containsExactlyInAnyOrder(
            "heap-buffer-overflow in unpack",
            "null-dereference in decorate",
            "global-buffer-overflow in keep_label");
    assertThat(argumentsOf(result, "unpack")).hasSize(4).contains("-d", "-l", "@@");
    assertThat(argumentsOf(result, "decorate"))
        .containsExactlyInAnyOrder("-e", "--style=baroque1600", "@@");
    assertThat(argumentsOf(result, "keep_label"))
        .hasSize(2)
        .first()
        .asString()
        .hasSize("--label=".length() + 33);
    assertThat(result.get("options").toString())
        .isEqualTo(
            """
            {"fuzzed":8,"onlyExit":["-h"],"conflicts":[["-d","-e"]],"prerequisites":{"--strict":"-p"}}\
            """);

    JsonNode finding = findingIn(result, "decorate");
    String printed = finding.get("replay").asString().replaceFirst("faultline ", "");
    String asFuzzed = "replay " + finding.get("input").asString() + " -- ./switches -q @@";
    for (String command : List.of(printed, asFuzzed)) {
      assertThat(Cli.run(folder, command.split(" ")).out()).contains(finding.get("id").asString());
    }
    assertThat(Cli.run(folder, "triage --minimize 0 out -- ./switches -q @@".split(" ")).out())
        .contains("Crashes (3)")
        .containsPattern("args .*--style=baroque1600");
  }

  @Test
  void noValueReachesAFileOfTheUsers() throws IOException {
    // Values name each of these, in the search and in the fresh processes that confirm its crash.
    List<String> names = List.of("0", "1", "a", "option.out", "diary");
    names.forEach(name -> Programs.write(folder, name, "private"));
    list("-I <diary|a>", "-o <output>");

    JsonNode result = fuzzing.json(1, LISTED + "-E 1000 -- ./switches @@");

    assertThat(headlines(result.get("findings")))
        .containsExactly("null-dereference in read_included");
    assertThat(names).allSatisfy(name -> assertThat(folder.resolve(name)).hasContent("private"));
    String command = " -- ./switches -I diary @@";
    assertThat(
            Cli.run(
                    folder,
                    ("replay " + result.at("/findings/0/input").asString() + command).split(" "))
                .out())
        .contains("null-dereference (CWE");
    assertThat(Cli.run(folder, ("replay seeds/0" + command).split(" ")).out())
        .as("a path that the user chose")
        .contains("abort (CWE");
  }

  @Test
  void noLaterCommandShowsTheFileThatAValueNames() throws IOException {
    Programs.write(folder, "diary", "private");
    list("-I <diary|a>");
    JsonNode result = fuzzing.json(1, LISTED + "-E 1000 -- ./switches @@");
    String input = result.at("/findings/0/inputs/0").asString();

    for (String line : List.of(" -- ./switches @@", " -- ./switches -I diary @@")) {
      assertThat(Cli.run(folder, ("explain --method stack " + input + line).split(" ")).out())
          .contains("null-dereference");
      String triaged = Cli.run(folder, ("triage -o small " + input + line).split(" ")).out();
      assertThat(triaged).contains("null-dereference");
      String replay = triaged.replaceFirst("(?s).*faultline (replay [^\n]*).*", "$1");
      assertThat(Cli.run(folder, replay.split(" ")).out()).contains("null-dereference");
    }
  }

  @Test
  void keepsToPinsAndExclusionsAlsoWhenResumed() throws IOException {
    list("-d", "-e", "-q", "-p", "-o <output>");
    fuzzing.run(0, LISTED + "-E 3000 --pin=-q,-o --exclude=-e -- ./switches -o mine @@");

    Map<String, String> queue = fuzzing.inputs(QUEUE);
    List<List<String>> lines = commandLines();
    assertThat(lines)
        .hasSameSizeAs(queue.keySet())
        .anyMatch(line -> line.contains("-d"))
        .allSatisfy(line ->
            assertThat(line)
                .containsSequence("-o", "mine")
                .containsOnlyOnce("-q", "-o")
                .doesNotContain("-e"));

    String resumed = LISTED + "-E 3000 --pin=-q,-o --exclude=-d -- ./switches -o mine @@";
    assertThat(fuzzing.run(0, resumed).err()).contains("Resuming from", "are not fuzzed");
    assertThat(fuzzing.inputs(QUEUE)).containsAllEntriesOf(queue);
    assertThat(commandLines().subList(lines.size(), commandLines().size()))
        .anyMatch(line -> line.contains("-e"))
        .noneMatch(line -> line.contains("-d"));
  }

  @Test
  void takesOverAFolderOfFormat1AndResumesEachInputWithItsArguments() throws IOException {
    Programs.write(
        folder,
        "out/faultline.properties",
        "format=1\nargv.0=%s\nargv.1=-l\nargv.2=9\nargv.3=-d\nargv.4=@@\n"
            .formatted(folder.toRealPath().resolve("switches")));
    Programs.write(folder, QUEUE + "/id:000000,time:0,execs:1,orig:0", "some text");
    Programs.write(folder, "out/default/crashes/id:000000,sig:06,time:1500,execs:9,op:cmp", "PACK");
    Programs.write(folder, "out/default/fuzzer_stats", "run_time          : 2\n");
    Path manifest = folder.resolve("out/faultline.properties");
    String released = Files.readString(manifest);
    String command = "-s 1 -E 2000 -o out -- ./switches -l 9 -d @@";
    list("-d", "-e", "-q", "--style=<text>");

    JsonNode plain = fuzzing.json(1, command);
    assertThat(manifest).hasContent(released);
    Map<String, String> queue = fuzzing.inputs(QUEUE);

    JsonNode varied = fuzzing.json(1, "--option-list list " + command.replace("2000", "20000"));
    assertThat(manifest).content().contains("format=2");
    assertThat(fuzzing.inputs(QUEUE)).containsAllEntriesOf(queue).hasSizeGreaterThan(queue.size());
    assertThat(findingIn(varied, "unpack").get("foundAfterSeconds").asDouble()).isEqualTo(1.5);
    assertThat(findingIn(varied, "unpack").get("id")).isEqualTo(plain.at("/findings/0/id"));

    // Too few runs to find anything again.
    int inputs = fuzzing.inputs(QUEUE).size();
    JsonNode again =
        fuzzing.json(1, "--option-list list " + command.replace("2000", "" + 3 * inputs));
    assertThat(again.get("edges")).isEqualTo(varied.get("edges"));
    assertThat(argumentsOf(again, "decorate")).isEqualTo(argumentsOf(varied, "decorate"));
    assertThat(fuzzing.run(2, command).err()).contains("Add --options");
  }

  @Test
  void findsAStartWhereTheProgramDoesNothingWithoutAnOption() throws IOException {
    Files.copy(switches, folder.resolve("picky"));
    list("-q", "-e", "-p");
    Cli.Result result = fuzzing.run(0, LISTED + "-j 2 -E 2000 --combine random -- ./picky @@");
    assertThat(result.err()).contains("Starting from: -e @@");
    assertThat(commandLines()).anyMatch(line -> line.containsAll(List.of("-e", "-q")));
  }

  @Test
  void takesTheOptionsFromTheCodeAndCanKeepToTheUndocumented() throws IOException {
    fuzzing.run(
        0,
        "-s 1 -E 500 -i seeds -o out --options --only undocumented --exclude=--label -- ./switches @@");
    assertThat(
            commandLines().stream().flatMap(List::stream).filter(word -> word.matches("-[a-zA-Z]")))
        .contains("-p", "-I")
        .doesNotContain("-d", "-e", "-q", "-l", "-o");
  }

  @Test
  void resumesAProgramWithASlowStartWithoutItsSeeds() throws IOException {
    Files.copy(switches, folder.resolve("slow"));
    list("-q");
    fuzzing.run(0, "-E 1 -i seeds -o out -- ./slow @@");
    fuzzing.run(0, "-E 20 -o out --option-list list -- ./slow @@");
    assertThat(commandLines()).contains(List.of("-q", "@@"));
  }

  @Test
  void asksForAListWhereItFindsNoOptions() {
    Programs.build(folder, "plain.c", "int getchar(void); int main(void) { return getchar(); }");
    assertThat(fuzzing.run(2, "--options -o out -- ./plain").err())
        .contains("found no options", "--option-list");
  }

  @Test
  void refusesWrongUseBeforeItMakesAFolder() {
    list("-d");
    assertThat(fuzzing.run(2, LISTED + "--unconfined -- ./switches @@").err())
        .contains("Leave out --unconfined");
    assertThat(fuzzing.run(2, "--pin=-d -o out -- ./switches @@").err()).contains("need --options");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  private void list(String... options) {
    Programs.write(folder, "list", String.join("\n", options));
  }

  private List<List<String>> commandLines() throws IOException {
    return fuzzing.inputs("out/default/arguments/queue").values().stream()
        .map(FuzzOptionsTest::wordsOf)
        .toList();
  }

  private static List<String> wordsOf(String hex) {
    return List.of(new String(HexFormat.of().parseHex(hex), UTF_8).split("\0"));
  }

  private static JsonNode findingIn(JsonNode result, String function) {
    return result
        .get("findings")
        .valueStream()
        .filter(it -> it.get("function").asString().equals(function))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> argumentsOf(JsonNode result, String function) {
    return findingIn(result, function).get("args").valueStream().map(JsonNode::asString).toList();
  }
}
