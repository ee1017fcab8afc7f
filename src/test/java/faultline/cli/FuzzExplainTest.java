package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FuzzExplainTest {
  /** One unchecked index has two uses. Two other bugs share only the record type that they need. */
  private static final String SOURCE =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      static volatile int sink;
      int main(int argc, char **argv) {
        unsigned char in[4] = {0};
        if (argc < 2 || strcmp(argv[argc - 1], "-x") || !fread(in, 1, 4, stdin)) return 0;
        int *widths = calloc(4, sizeof(int)), *heights = calloc(4, sizeof(int));
        int slot = in[1] & 7;
        sink = 0;
        sink = 1;
        if (in[0] == 'w') sink = widths[slot];
        if (in[0] == 'h') sink = heights[slot];
        if (in[0] == 'r') {
          sink = 100 / (in[2] - 'z');
          sink = 0;
          sink = 1;
          sink = 100 / (in[3] - 'z');
        }
        free(widths), free(heights);
        return 0;
      }
      """;

  @Test
  void mergesFindingsThatShareAFaultyValueAndNoOthers(@TempDir Path folder) throws Exception {
    Programs.build(folder, "sizes.c", SOURCE);
    Programs.write(folder, "seeds/width", "w1aa");
    Programs.write(folder, "seeds/height", "h3aa");

    Cli.Result result =
        Cli.run(folder, "fuzz --json -E 60000 -s 1 -i seeds -o out -- ./sizes -v -x".split(" "));

    assertThat(result.status()).as(result.err()).isEqualTo(1);
    List<JsonNode> bugs =
        JsonMapper.shared().readTree(result.out()).get("findings").valueStream().toList();
    assertThat(bugs)
        .extracting(bug -> bug.get("kind").asString() + " " + bug.get("members").size())
        .containsExactlyInAnyOrder(
            "heap-buffer-overflow 2", "divide-by-zero 0", "divide-by-zero 0");
    JsonNode merged =
        bugs.stream().filter(bug -> !bug.get("members").isEmpty()).findAny().orElseThrow();
    assertThat(merged.get("members").valueStream().map(it -> it.get("line").asInt()))
        .containsExactlyInAnyOrder(12, 13);
    assertThat(merged.at("/causes/0/condition").asString()).containsPattern("(slot|& 7\\)) >= 4");
    assertThat(merged.get("options").valueStream().map(JsonNode::asString)).containsExactly("-x");
  }
}
