package faultline.cli;

import static faultline.cli.Fuzzing.headlines;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The output folder, however a campaign ends. The time-out only keeps a failure from blocking. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class FuzzFolderTest {
  private static final String QUEUE = "out/default/queue";

  @TempDir Path folder;
  private Fuzzing fuzzing;

  @BeforeEach
  void enter() throws IOException {
    fuzzing = Fuzzing.in(folder);
  }

  @Test
  void hasAflsLayoutAndResumes() throws IOException {
    fuzzing.seed("seed");
    String command = "-s 1 -E 3000 -i seeds -o out -- ./puzzles silent @@";
    JsonNode first = fuzzing.json(1, command);
    Map<String, String> queue = fuzzing.inputs(QUEUE);
    assertThat(queue.keySet())
        .satisfiesExactly(
            name -> assertThat(name).matches("id:000000,time:0,execs:\\d+,orig:0"),
            name -> assertThat(name).matches("id:000001,src:000000,time:\\d+,execs:\\d+,op:.+"));

    JsonNode second = fuzzing.json(1, command);

    assertThat(fuzzing.inputs(QUEUE)).isEqualTo(queue);
    assertThat(second.get("findings")).hasSize(1);
    for (String field : List.of("/findings/0/id", "/findings/0/foundAfterSeconds")) {
      assertThat(second.at(field)).isEqualTo(first.at(field));
    }
    assertThat(folder.resolve("out/default/hangs")).isEmptyDirectory();
    assertThat(Files.readAllLines(folder.resolve("out/default/fuzzer_stats")))
        .contains("execs_done        : 6000", "corpus_count      : 2");
    List<String> plot = Files.readAllLines(folder.resolve("out/default/plot_data"));
    assertThat(plot.getFirst()).startsWith("# relative_time");
    assertThat(plot).hasSizeGreaterThan(2).allMatch(row -> row.split(", ").length == 13);
  }

  @Test
  void aSeedAndARunBudgetRepeatExactly() throws IOException {
    assertThat(queueWithoutTimes("one")).hasSizeGreaterThan(10).isEqualTo(queueWithoutTimes("two"));
  }

  private List<String> queueWithoutTimes(String out) throws IOException {
    fuzzing.run(0, "-s 7 -E 10000 -o " + out + " -- ./puzzles maze");
    return fuzzing.inputs(out + "/default/queue").entrySet().stream()
        .map(input -> input.toString().replaceFirst("time:\\d+", ""))
        .toList();
  }

  @Test
  void twoWorkersShareOneBudgetAndOneQueue() throws IOException {
    JsonNode result = fuzzing.json(1, "-j 2 -E 10000 -o out -- ./puzzles silent");
    assertThat(result.get("executions").asLong()).isBetween(10_000L, 12_000L);
    assertThat(headlines(result.get("findings"))).containsExactly("heap-buffer-overflow in silent");
    assertThat(fuzzing.inputs(QUEUE)).hasSize(result.get("corpus").asInt());
  }

  @Test
  void ctrlCEndsWithASummary() throws Exception {
    // As at a terminal, the signal goes to the whole process group.
    ProcessBuilder command = fuzzing.command("-o out -- ./puzzles silent");
    command.command().addAll(0, List.of("setsid", "env", "--default-signal=INT"));
    Process faultline = command.start();
    try {
      awaitInputs(faultline, "out/default/crashes", 1);
      Cli.run(new ProcessBuilder("bash", "-c", "kill -INT -- -" + faultline.pid()));
      Cli.Result result = Cli.finish(faultline);

      assertThat(result.status()).as(result.err()).isEqualTo(1);
      assertThat(result.out()).contains(" runs in ", "heap-buffer-overflow", "puzzles.c:");
    } finally {
      faultline.destroyForcibly();
    }
  }

  @Test
  void aFolderInUseIsRefusedAndAKilledCampaignLeavesOnlyItsInputs() throws Exception {
    String command = "-o out -- ./puzzles maze";
    Process faultline = fuzzing.command(command).start();
    Map<String, String> saved;
    List<ProcessHandle> family;
    try {
      awaitInputs(faultline, QUEUE, 5);
      assertThat(fuzzing.run(2, command).err()).contains("in use");
      saved = fuzzing.inputs(QUEUE);
      family = faultline.descendants().toList();
    } finally {
      faultline.destroyForcibly().waitFor();
    }

    assertThat(family).isNotEmpty();
    for (ProcessHandle process : family) {
      while (isRunning(process)) {
        Thread.sleep(20);
      }
    }
    assertThat(fuzzing.run(0, "-E 1000 " + command).err()).contains("Resuming");
    assertThat(fuzzing.inputs(QUEUE)).containsAllEntriesOf(saved);
  }

  /** An orphan stays a zombie where process 1 reaps nothing, as in many containers. */
  private static boolean isRunning(ProcessHandle process) {
    try {
      return process.isAlive()
          && !Files.readString(Path.of("/proc/" + process.pid() + "/status")).contains("(zombie)");
    } catch (IOException _) {
      return false;
    }
  }

  private void awaitInputs(Process faultline, String shelf, int count) throws Exception {
    while (fuzzing.inputs(shelf).size() < count) {
      assertThat(faultline.waitFor(50, TimeUnit.MILLISECONDS)).as("ended early").isFalse();
    }
  }
}
