package faultline.cli;

import static faultline.cli.Habits.OUR_WORD;
import static faultline.cli.Habits.THEIR_WORD;
import static faultline.cli.Habits.namesOf;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import faultline.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One output folder, shared with the real AFL++ and read by its tools. */
@Tag("slow")
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class FuzzWithAflTest {
  @TempDir Path folder;
  private Fuzzing fuzzing;

  @BeforeEach
  void enter() throws IOException {
    fuzzing = Habits.in(folder);
    fuzzing.seed(OUR_WORD);
    Programs.write(folder, "theirs/0", THEIR_WORD);
    Path source = Path.of("src/test/resources/faultline/cli/habits.c").toAbsolutePath();
    succeed("afl-clang-fast -O0 -o habits-afl " + source);
  }

  @Test
  void joinsAFolderThatAflMadeAndBothGain() throws IOException {
    succeed("afl-fuzz -E 200 -M main -i theirs -o out -- ./habits-afl plain @@");
    Map<String, String> theirs = fuzzing.inputs("out/main/queue");

    fuzzing.run(0, "-E 200 -S ours -i seeds -o out -- ./habits plain @@");
    assertThat(namesOf(THEIR_WORD, fuzzing, "out/ours/queue").getFirst()).contains(",sync:main,");
    assertThat(fuzzing.inputs("out/main/queue")).isEqualTo(theirs);

    succeed("afl-fuzz -E 200 -M main -i - -o out -- ./habits-afl plain @@");
    assertThat(namesOf(OUR_WORD, fuzzing, "out/main/queue").getFirst()).contains(",sync:ours,");
  }

  @Test
  void leadsASecondaryAflAndIsReadByItsTools() throws Exception {
    Process main = fuzzing.command("-M ours -i seeds -o out -- ./habits plain @@").start();
    try {
      Waiting.until(main, () -> Files.exists(folder.resolve("out/ours/plot_data")));
      succeed("afl-fuzz -E 200 -S afl -i theirs -o out -- ./habits-afl plain @@");
      assertThat(namesOf(OUR_WORD, fuzzing, "out/afl/queue").getFirst()).contains(",sync:ours,");
      Waiting.until(main, () -> !namesOf(THEIR_WORD, fuzzing, "out/ours/queue").isEmpty());

      Cli.Result whatsUp = succeed("afl-whatsup out");
      assertThat(whatsUp.err().lines()).allMatch(line -> line.startsWith("tput:")); // Its own bug.
      assertThat(whatsUp.out())
          .contains(">>> habits ", "PID: " + main.pid(), "no crashes yet", "Fuzzers alive : 1");
      main.toHandle().destroy();
      assertThat(Cli.finish(main).status()).isZero();
    } finally {
      main.destroyForcibly();
    }

    succeed("afl-plot out/ours plots");
    for (String plot : List.of("edges", "exec_speed", "high_freq", "low_freq")) {
      assertThat(folder.resolve("plots/" + plot + ".png")).isNotEmptyFile();
    }
  }

  private Cli.Result succeed(String words) {
    ProcessBuilder command = new ProcessBuilder(words.split(" ")).directory(folder.toFile());
    for (String name :
        List.of(
            "NO_UI",
            "NO_AFFINITY",
            "SKIP_CPUFREQ",
            "I_DONT_CARE_ABOUT_MISSING_CRASHES",
            "IMPORT_FIRST")) {
      command.environment().put("AFL_" + name, "1");
    }
    command.environment().put("TERM", "xterm");
    Cli.Result result = Cli.run(command);
    assertThat(result.status()).as("%s%s", result.out(), result.err()).isZero();
    return result;
  }
}
