package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ExplainCommandTest {
  /** As Windows saves it, and with no stdlib.h for the guard's exit. */
  private static final String SOURCE =
      """
      #include <stdio.h>

      static int counts[4];

      int main(void) {
        int digit = getchar() - '0';
        while (digit == 'H' - '0') counts[0]++;
        if (digit > 0)
          counts[digit]++;
        return 0;
      }
      """
          .replace("\n", "\r\n");

  private static final String BUILD = "$CC -MD 'count é.c' -o count";

  @TempDir Path folder;

  @BeforeEach
  void build() {
    Programs.write(folder, "count é.c", SOURCE);
    Programs.shell(folder, BUILD);
    Programs.write(folder, "crash", "5");
    Programs.write(folder, "valid/three", "3");
  }

  @Test
  void itsPatchAppliesAndStopsTheCrashAlone() {
    Cli.Result result =
        Cli.run(folder, "explain", "--json", "-i", "valid", "crash", "--", "./count");

    assertThat(result.status()).as(result.err()).isZero();
    JsonNode document = new JsonMapper().readTree(result.out());
    assertThat(document.at("/crash/kind").asString()).isEqualTo("global-buffer-overflow");
    JsonNode cause = document.at("/causes/0");
    assertThat(cause.get("line").asInt()).isEqualTo(9);
    assertThat(cause.get("function").asString()).isEqualTo("main");
    assertThat(cause.get("condition").asString()).isEqualTo("digit >= 4");
    assertThat(cause.get("evidence").asString())
        .contains("changes 0 of 1 valid runs")
        .doesNotContain("fixed");

    Programs.shell(
        folder, "patch --binary -p1 -i '%s' && %s".formatted(cause.get("patch").asString(), BUILD));
    assertThat(Cli.run(folder, "replay", "crash", "--", "./count").status()).isZero();
    Programs.shell(folder, "./count <valid/three && ./count </dev/null && ! ./count <crash");
  }

  @Test
  void withoutTheSourceItStillNamesLineAndVariable() throws IOException {
    Files.delete(folder.resolve("count é.c"));
    Cli.Result result =
        Cli.run(folder, "explain", "--method", "mutation", "crash", "--", "./count");

    assertThat(result.out())
        .contains(
            "count é.c:9", "digit >= 4", "over-rejection is unchecked", "source files are missing")
        .doesNotContain(".patch");
  }

  @Test
  void badInputGetsOneMessageWithItsCure() {
    Programs.write(folder, "hang", "H");

    assertRefused("nothing went wrong in 10 runs", "explain", "valid/three", "--", "./count");
    assertRefused("raise -t", "explain", "-t", "100", "hang", "--", "./count");
    assertRefused(
        "Choose from: stack, slice", "explain", "--method", "luck", "crash", "--", "./count");
    assertRefused("faultline build", "explain", "crash", "--", "/bin/true");
  }

  private void assertRefused(String cure, String... words) {
    Cli.Result result = Cli.run(folder, words);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(cure);
    assertThat(result.out()).isEmpty();
  }
}
