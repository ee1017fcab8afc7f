package faultline.cli;

import static faultline.cli.Fuzzing.headlines;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import faultline.toolchain.Clang;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What {@code fuzz} finds within a budget of runs, and how it reports it. */
class FuzzSearchTest {
  private static final String HARNESS =
      """
      #include <stdint.h>
      #include <string.h>
      int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
        return size >= 4 && !memcmp(data, "FUZZ", 4) && data[size] == 7;
      }
      """;

  @TempDir Path folder;
  private Fuzzing fuzzing;

  @BeforeEach
  void enter() throws IOException {
    fuzzing = Fuzzing.in(folder);
  }

  @Test
  void passesMagicNumbersASwitchAndStrcmpWithNoSeeds() {
    JsonNode result = fuzzing.json(1, "-s 1 -E 200000 -o out -- ./puzzles magic");
    assertThat(headlines(result.get("findings"))).containsExactly("abort in magic");
  }

  @Test
  void growsABodyAlongWithItsLengthField() {
    fuzzing.seed("\6\0abcdefEND");
    JsonNode result = fuzzing.json(1, "-s 1 -E 100000 -i seeds -o out -- ./puzzles length @@");
    assertThat(headlines(result.get("findings"))).containsExactly("abort in length");
  }

  @Test
  void reportsASilentOverflowMinimisedAndInFull() throws IOException {
    fuzzing.seed("a seed of some length");
    JsonNode result = fuzzing.json(1, "-s 1 -E 5000 -i seeds -o out -- ./puzzles silent @@");

    assertThat(result.get("executions").asLong()).isEqualTo(5000);
    assertThat(headlines(result.get("findings"))).containsExactly("heap-buffer-overflow in silent");
    JsonNode finding = result.at("/findings/0");
    assertThat(finding.get("id").asString()).isNotEmpty();
    assertThat(finding.get("args").toString()).isEqualTo("[\"silent\",\"@@\"]");
    assertThat(finding.get("foundAfterSeconds").asDouble())
        .isBetween(0.0, result.get("seconds").asDouble());
    assertThat(Path.of(finding.get("file").asString()))
        .isAbsolute()
        .content()
        .satisfies(source ->
            assertThat(source.lines().toList().get(finding.get("line").asInt() - 1))
                .contains("block[8]"));
    assertThat(Path.of(finding.get("input").asString())).isAbsolute().hasContent("S");
    assertThat(Path.of(finding.at("/inputs/0").asString()))
        .hasParent(folder.resolve("out/default/crashes"));
    assertThat(fuzzing.inputs("out/default/crashes").firstKey())
        .matches("id:000000,sig:06,src:\\d{6},time:\\d+,execs:\\d+,op:.+");
  }

  @Test
  void listsLeaksAndHangsApart() throws IOException {
    fuzzing.seed("x");
    JsonNode result = fuzzing.json(1, "-s 1 -E 5000 -t 300 -i seeds -o out -- ./puzzles troubles");

    assertThat(headlines(result.get("findings"))).containsExactly("abort in troubles");
    assertThat(headlines(result.get("leaks"))).containsExactly("memory-leak in troubles");
    assertThat(headlines(result.get("hangs"))).containsExactly("hang in troubles");
    assertThat(fuzzing.inputs("out/default/hangs")).isNotEmpty();
  }

  @Test
  void fuzzesALibFuzzerHarness() {
    fuzzHarness(Programs.CLANG);
  }

  @Test
  @Tag("slow")
  void derivesEveryVariantWithClang22() {
    assertThat(fuzzHarness(Clang.named("clang-22").orElseThrow()).err())
        .doesNotContain("fork server");
  }

  private Cli.Result fuzzHarness(Clang clang) {
    Programs.write(folder, "harness.c", HARNESS);
    Programs.shell(clang, folder, "cc harness.c -o harness");
    Cli.Result result = fuzzing.run(1, "-s 1 -E 5000 -o out -- ./harness");
    assertThat(result.out()).contains("heap-buffer-overflow", "harness.c:4");
    assertThat(result.err()).contains("fast", "comparing", "checked");
    return result;
  }

  @Test
  void theDemoFindsTheBugsOfItsExample() {
    Cli.Result result = Cli.run(folder, "demo", "-E", "500000");
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out())
        .contains("read_profile", "print_text", "print_colour", "print_summary", "read_animation");
  }
}
