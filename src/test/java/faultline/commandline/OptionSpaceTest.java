package faultline.commandline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.commandline.Combiner.Proposal;
import faultline.commandline.OptionPlan.Combining;
import faultline.commandline.Part.Use;
import faultline.commandline.Selection.Scope;
import faultline.model.Arguments;
import faultline.model.Options;
import faultline.model.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OptionSpaceTest {
  private Options options = new Options(List.of(), List.of());

  @BeforeEach
  void list(@TempDir Path folder) throws IOException {
    String list =
        """
        -v
        -x, --erase
        -n <int>
        -i <input>
        -o <output>
        -D<text>
        -k [<text>]
        --mode[=<fast|/etc/passwd|../up|-x|~/home>]
        """;
    options =
        new Options(
            OptionList.read(Files.writeString(folder.resolve("list"), list)).options(),
            List.of(new Options.Group(List.of("-v", "-x", "-n"), 1)));
  }

  @Test
  void splitsKnownClustersAndLeavesOperandsAndTheInputAlone() {
    OptionSpace space = space("", "", "run -vq -vn5 -xi @@ -k file --mode=fast -- -v");
    CommandLine start = space.parse(space.start());
    assertThat(start.uses())
        .extracting(Use::name)
        .containsExactly("-v", "-n", "-x", "-k", "--mode");
    assertThat(start.withoutAll(_ -> true).arguments())
        .isEqualTo(words("run -vq -i @@ file -- -v"));
    assertThat(start.gaps()).containsExactly(0, 4, 1);
  }

  @ParameterizedTest
  @EnumSource(Combining.class)
  void everyCommandLineKeepsToTheSelectionAndNamesNoPath(Combining combining) {
    OptionSpace space = space("-v", "--erase", "operand");
    Combiner combiner = new OptionPlan(space, combining).combiner(new SplittableRandom(1));
    Set<String> used = new HashSet<>();
    CommandLine parent = space.parse(space.start());
    for (int i = 0; i < 5000; i++) {
      Proposal proposal = combiner.propose(parent);
      combiner.account(proposal, 1000, i % 50 == 0);
      Arguments arguments = proposal.line().arguments();
      assertThat(space.holds(arguments)).as("%s", arguments).isTrue();
      assertThat(arguments.words()).containsOnlyOnce("-v", "operand").doesNotContain("-x");
      assertThat(String.join(" ", arguments.words()))
          .doesNotContain("@@", "..", "/etc", "~/home")
          .doesNotContainPattern(" /(?!dev/(null|stdin))| -o (?!option.out)");
      parent = space.parse(arguments);
      parent.uses().forEach(use -> used.add(use.name()));
    }
    assertThat(used).containsExactlyInAnyOrder("-n", "-i", "-o", "-D", "-k", "--mode");
  }

  @Test
  void aShorterCommandLineKeepsWhatIsPinned() {
    assertThat(space("-v", "", "@@").shorterThan(words("-n 100 -v --mode=fast @@")))
        .startsWith(words("-v @@"))
        .contains(words("-n 1 -v --mode=fast @@"), words("-n 100 -v --mode @@"))
        .allMatch(it -> it.words().contains("-v"));
  }

  @ParameterizedTest
  @CsvSource({
    "-z, '', @@, no such option",
    "'', -n5, @@, without a value",
    "-x, --erase, @@, both pinned and excluded",
    "'', -n, -n 1 @@, Take it off",
    "-n, '', @@, needs a value"
  })
  void refusesASelectionThatCannotBeKept(String pin, String exclude, String typed, String cure) {
    assertThatThrownBy(() -> space(pin, exclude, typed))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(cure);
  }

  @Test
  void refusesASelectionOfNothing() {
    Selection hidden = new Selection(List.of(), List.of(), Scope.UNDOCUMENTED);
    assertThatThrownBy(() -> new OptionSpace(options, hidden, words("@@")))
        .hasMessageContaining("none of the program's 8 options");
  }

  private OptionSpace space(String pinned, String excluded, String typed) {
    Selection selection = new Selection(words(pinned).words(), words(excluded).words(), Scope.ALL);
    return new OptionSpace(options, selection, words(typed));
  }

  private static Arguments words(String text) {
    return text.isEmpty() ? Arguments.of() : Arguments.of(text.split(" "));
  }
}
