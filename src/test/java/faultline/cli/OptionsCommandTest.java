package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class OptionsCommandTest {
  @TempDir static Path folder;

  @BeforeAll
  static void build() throws IOException {
    Programs.buildResource(folder, "options/impact.c");
    Programs.write(folder, "doc/impact.1", ".TP\n\\fB\\-w\\fR \\fIwidth\\fR\nSets the width.\n");
  }

  @Test
  void jsonHasTheOptionsTheGroupsAndTheGraph() {
    JsonNode document =
        new JsonMapper().readTree(Cli.run(folder, "options", "--json", "./impact").out());
    JsonNode width =
        document
            .get("options")
            .valueStream()
            .filter(it -> it.get("names").toString().equals("[\"-w\"]"))
            .findFirst()
            .orElseThrow();

    assertThat(width.get("argument").asString()).isEqualTo("required");
    assertThat(width.get("type").asString()).isEqualTo("integer");
    assertThat(width.get("bounds")).map(JsonNode::asInt).containsExactly(40);
    assertThat(width.get("file").asString()).isEqualTo("" + folder.resolve("impact.c"));
    assertThat(document.get("options"))
        .filteredOn(it -> it.get("documented").asBoolean())
        .containsExactly(width);
    assertThat(document.get("groups")).map(JsonNode::toString).contains("[\"-e\",\"-p\"]");
    assertThat(document.get("edges"))
        .isNotEmpty()
        .allMatch(edge -> document.get("nodes").has(edge.get("to").asInt()));
  }

  @Test
  void textMarksWhatIsUndocumented() {
    assertThat(Cli.run(folder, "options", "./impact").out())
        .startsWith("11 options, 10 undocumented")
        .containsPattern("-w <integer> +sets width; compared with 40; impact.c:\\d+")
        .containsPattern("-V +UNDOCUMENTED; only exits")
        .containsPattern("\\d+  -e -p\n");
  }

  @Test
  void aProgramsTextSteersNeitherTerminalNorGraphviz() {
    Programs.build(
        folder,
        "odd.c",
        """
        #include <getopt.h>
        static int odd;
        int main(int argc, char **argv) {
          struct option longs[] = {{"a\\"];\\\\N&lt;\\033[2J\\nb", 0, &odd, 1}, {0}};
          while (getopt_long(argc, argv, "", longs, 0) == 0) {}
          return odd ? 0 : 3;
        }
        """);

    assertThat(Cli.run(folder, "options", "./odd").out()).contains("--a\"];\\N&lt;?[2J?b");
    assertThat(Cli.run(folder, "options", "--dot", "./odd").out())
        .startsWith("digraph impact {")
        .contains("n0 [shape=box, label=\"--a\\\"];\\\\N&amp;lt;?[2J?b\"];", "n0 -> n1");
  }

  @Test
  void aProgramWithoutOptionsSaysSoEvenIfItNeverEnds() {
    Programs.build(
        folder, "spin.c", "int main(int n, char **v) { for (;;) n += *v[1] / (n - n); }", "-w");
    Cli.Result result = Cli.run(folder, "options", "--json", "./spin");

    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("Found no options in ./spin", "list");
    assertThat(new JsonMapper().readTree(result.out()).get("options")).isEmpty();
  }

  @Test
  void wrongUseNamesTheCure() {
    Cli.Result foreign = Cli.run(folder, "options", "/bin/true");
    Cli.Result both = Cli.run(folder, "options", "--dot", "--json", "./impact");

    assertThat(foreign.status()).isEqualTo(Main.WRONG_USE);
    assertThat(foreign.err()).contains("faultline build").hasLineCount(1);
    assertThat(both.status()).isEqualTo(Main.WRONG_USE);
    assertThat(both.err()).contains("Leave one out");
  }
}
