package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import faultline.triage.Bugs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code triage} and {@code replay}, as a user runs them. */
class TriageCommandTest {
  private static final String GUARDED =
      """
      #include <stdint.h>
      #include <stdlib.h>
      int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
        if (size > 1 && data[0] > 200) *(volatile int *)0 = 1;
        if (size == 3 && data[0] == 'M') { void *volatile block = malloc(3000L << 20); free(block); }
        return 0;
      }
      """;

  @TempDir static Path project;
  private static String bugs;
  @TempDir Path folder;

  @BeforeAll
  static void build() throws IOException {
    bugs = Bugs.Build.FAULTLINE.in(project.resolve("my project")).toString();
  }

  @Test
  void turnsAFolderIntoFindings() throws IOException {
    Path longer = Programs.write(folder, "pile/1", "k and a tail!...");
    Path shorter = Programs.write(folder, "pile/2", "k..!..");
    Path clean = Programs.write(folder, "pile/3", "e");
    Programs.write(folder, "pile/4", "l");
    Programs.write(folder, "pile/README.txt", "A note");

    JsonNode result = triage(1, "-o", "small", "--minimize", "300", "pile", "--", bugs, "@@");

    assertThat(result.get("findings")).hasSize(1);
    JsonNode finding = result.at("/findings/0");
    assertThat(finding.get("kind").asString()).isEqualTo("heap-buffer-overflow");
    assertThat(finding.get("file").asString()).isEqualTo(bugs + ".c");
    assertThat(finding.get("function").asString()).isEqualTo("main");
    assertThat(strings(finding.get("args"))).containsExactly("@@");
    assertThat(strings(finding.get("inputs")))
        .containsExactly(longer.toString(), shorter.toString());
    assertThat(Path.of(finding.get("input").asString()))
        .hasParent(folder.resolve("small"))
        .hasContent("k!");
    assertThat(shorter).hasContent("k..!..");
    assertThat(result.at("/leaks/0/kind").asString()).isEqualTo("memory-leak");
    assertThat(strings(result.get("notReproduced"))).containsExactly(clean.toString());

    ProcessBuilder shell = Cli.command(project);
    String installed = "self=(\"$@\"); faultline() { \"${self[@]}\" \"$@\"; }; ";
    shell
        .command()
        .addAll(0, List.of("bash", "-c", installed + finding.get("replay").asString(), "bash"));
    Cli.Result replayed = Cli.run(shell);
    assertThat(replayed.status()).isEqualTo(1);
    assertThat(replayed.out())
        .contains(
            finding.get("id").asString(),
            "WRITE of size 1",
            "main " + bugs + ".c:" + finding.get("line"));
  }

  @Test
  void aLeakAloneIsNoCrash() {
    Programs.write(folder, "leak", "l");
    Cli.Result result = Cli.run(folder, "triage", "leak", "--", bugs);
    assertThat(result.status()).isZero();
    assertThat(result.out()).contains("No crashes.", "Leaks (1)", "memory-leak (CWE-401)");
  }

  @Test
  void replayShowsTheOutputOfASoundRun() {
    Programs.write(folder, "sound", ".");
    assertThat(Cli.run(folder, "replay", "sound", "--", bugs))
        .isEqualTo(new Cli.Result(0, "all is well\n\nNothing went wrong.\n", ""));
  }

  @Test
  void gdbStopsAtTheFaultWithTheSourceAtHand() throws IOException {
    Programs.write(folder, "crash", "m");
    Path typed = Programs.write(folder, "typed", "frame function copy\nprint size\nquit\n");
    Cli.Result result =
        Cli.run(
            Cli.command(folder, "replay", "--gdb", "crash", "--", bugs)
                .redirectInput(typed.toFile()));
    assertThat(result.out()).as(result.err()).contains("memcpy(to, input, size)", "$1 = 9");
    assertThat(result.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "triage missing -- BUGS, missing does not exist",
    "triage input BUGS, after --",
    "triage -- BUGS, name the inputs",
    "triage input -- ./absent, no program ./absent",
    "triage -o input input -- BUGS, another with -o",
    "triage -t 0 input -- BUGS, -t must be above 0",
    "replay . -- BUGS, not a readable file",
    "replay input input -- BUGS, one input"
  })
  void badInputGetsOneMessage(String command, String message) {
    Programs.write(folder, "input", "h");
    String[] words =
        Stream.of(command.split(" "))
            .map(word -> word.replace("BUGS", bugs))
            .toArray(String[]::new);
    Cli.Result result = Cli.run(folder, words);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message).hasLineCount(1);
  }

  @Test
  @Tag("slow")
  void readsWhatAflLeaves() {
    String main =
        "#include <unistd.h>\nint main(void) { uint8_t b[99]; LLVMFuzzerTestOneInput(b, read(0, b, 2)); }";
    Programs.write(folder, "guarded.c", GUARDED + main);
    Programs.write(folder, "seeds/seed", "seed");
    Programs.shell(
        folder,
        """
        export PATH=/usr/bin:/bin AFL_NO_UI=1 AFL_NO_AFFINITY=1 AFL_SKIP_CPUFREQ=1 AFL_BENCH_UNTIL_CRASH=1
        export AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1
        afl-clang-fast -g guarded.c -o guarded
        afl-fuzz -V 120 -i seeds -o out -- ./guarded
        """);
    for (String inputs : List.of("out", "out/default", "out/default/crashes")) {
      JsonNode result = triage(1, "--minimize", "0", inputs, "--", "./guarded");
      assertThat(result.get("findings")).hasSize(1);
      assertThat(result.at("/findings/0/line").asInt()).isEqualTo(4);
      assertThat(result.get("notReproduced")).isEmpty();
    }
  }

  @Test
  @Tag("slow")
  void readsWhatLibFuzzerLeaves() throws IOException {
    Programs.write(folder, "guarded.c", GUARDED);
    Programs.write(folder, "greedy/seed", "M..");
    Programs.shell(
        folder,
        """
        %s -g -fsanitize=fuzzer,address guarded.c -o guarded
        mkdir artifacts
        ./guarded -artifact_prefix=artifacts/ -max_total_time=120 -max_len=2 || true
        ./guarded -artifact_prefix=artifacts/ -runs=0 greedy || true
        """
            .formatted(Programs.CLANG.tool("clang")));
    JsonNode result = triage(1, "-t", "10000", "artifacts", "--", "./guarded");
    assertThat(result.at("/findings/0/kind").asString()).isEqualTo("null-dereference");
    assertThat(Files.size(Path.of(result.at("/findings/0/input").asString()))).isEqualTo(2);
    assertThat(result.at("/memoryExhaustion/0/line").asInt()).isEqualTo(5);
  }

  private JsonNode triage(int status, String... arguments) {
    ProcessBuilder command = Cli.command(folder, "triage", "--json");
    command.command().addAll(List.of(arguments));
    Cli.Result result = Cli.run(command);
    assertThat(result.status()).as(result.out() + result.err()).isEqualTo(status);
    return JsonMapper.shared().readTree(result.out());
  }

  private static List<String> strings(JsonNode array) {
    return array.valueStream().map(JsonNode::asString).toList();
  }
}
