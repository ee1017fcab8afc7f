package faultline.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.confine.Sandbox;
import faultline.exec.Execution.Route;
import faultline.exec.Executor.Tracing;
import faultline.exec.Outcome.Stopped;
import faultline.instrument.Variant;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.Limits;
import faultline.model.TestCase;
import faultline.store.Cache;
import faultline.testing.Programs;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each run must go as it would in a process of its own. The program is {@code behaviours.c}. */
class ExecutorTest {
  private static final Pattern MARKED =
      Pattern.compile("BEHAVIOUR\\((\\w+)\\) \\{ /\\* (restored|forked) \\*/");
  private static final Arguments BY_NAME = Arguments.of("@@");
  private static final Arguments ON_STDIN = Arguments.of();
  private static final Outcome WELL = new Outcome.Exited(0);
  private static final long FUEL = 50_000_000;
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Sandbox SANDBOX = Sandbox.confined(List.of(), Limits.DEFAULT);

  @TempDir static Path project;
  private static Variants variants;
  private static Server snapshot;
  private static Server fork;
  @TempDir Path folder;

  @BeforeAll
  static void build() throws IOException {
    variants = variantsOf(Programs.buildResource(project, "exec/behaviours.c", "-pthread"));
    snapshot = server(new Target(variants, SANDBOX, BY_NAME), true, PATIENCE);
    fork = server(new Target(variants, SANDBOX, BY_NAME), false, PATIENCE);
  }

  @AfterAll
  static void close() {
    snapshot.close();
    fork.close();
  }

  record Trap(String name, Route route) {}

  static Stream<Trap> traps() throws IOException {
    return MARKED
        .matcher(Files.readString(project.resolve("behaviours.c")))
        .results()
        .map(it -> new Trap(it.group(1), Route.valueOf(it.group(2).toUpperCase(Locale.ROOT))));
  }

  @ParameterizedTest
  @MethodSource("traps")
  void aRunLeavesNothingForTheNext(Trap trap) throws IOException {
    for (Arguments arguments : List.of(BY_NAME, ON_STDIN)) {
      String[] inputs = {trap.name, trap.name, trap.name};
      List<Outcome> process = outcomes(snapshot, arguments, "own_number");
      List<Execution> restored = run(snapshot, arguments, inputs);
      boolean livedOn = outcomes(snapshot, arguments, "own_number").equals(process);
      List<Execution> forked = run(fork, arguments, inputs);

      assertThat(forked).extracting(Execution::outcome).as("forked").containsOnly(WELL);
      assertThat(restored).extracting(Execution::outcome).as("restored").containsOnly(WELL);
      assertThat(restored).extracting(Execution::route).containsOnly(trap.route);
      assertThat(livedOn).as("one process did all").isEqualTo(trap.route == Route.RESTORED);
      assertThat(restored).extracting(Execution::path).containsOnly(restored.getFirst().path());
      long cost = restored.getFirst().cost();
      assertThat(restored).extracting(Execution::cost).containsOnly(cost);
      assertThat(forked)
          .extracting(Execution::cost)
          .containsOnly(cost + snapshot.channel().prefixCost());
    }
  }

  /** Enough runs to pass the kernel's limits on mappings and descriptors, if any were kept. */
  @ParameterizedTest
  @ValueSource(strings = {"leaked_mappings", "leaked_descriptors"})
  void leaksDoNotAddUp(String behaviour) throws IOException {
    String[] inputs = Collections.nCopies(700, behaviour).toArray(String[]::new);
    assertThat(run(snapshot, BY_NAME, inputs))
        .hasSize(inputs.length)
        .allMatch(run -> run.outcome().equals(WELL) && run.route() == Route.RESTORED);
  }

  @Test
  void startUpIsOnNoInputsAccount() throws IOException {
    long cost = run(snapshot, BY_NAME, "").getFirst().cost();
    assertThat(snapshot.channel().prefixCost()).isGreaterThan(10 * cost);
  }

  @Test
  void argumentsMayChangeFromRunToRun() throws IOException {
    List<TestCase> inputs =
        Stream.of("-s3 @@", "-s3 @@", "-s4", "@@ -s5", "-s3 @@")
            .map(words -> input(Arguments.of(words.split(" ")), "variables"))
            .toList();
    for (Server server : List.of(snapshot, fork)) {
      assertThat(server.run(inputs, FUEL, Tracing.NEVER))
          .extracting(run -> ((Outcome.Exited) run.outcome()).status())
          .containsExactly(3, 3, 4, 5, 3);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null_write",
        "aborts",
        "division",
        "recursion",
        "heap_overwrite",
        "past_mapped_input",
        "own_handler",
        "crash_after_escape"
      })
  void aCrashHasItsOwnSignatureAndHarmsNoOtherRun(String crash) throws IOException {
    String other = crash.equals("aborts") ? "division" : "aborts";
    for (Server server : List.of(snapshot, fork)) {
      List<Outcome> outcomes = outcomes(server, BY_NAME, crash, "variables", crash, other);
      assertThat(outcomes.getFirst())
          .isInstanceOf(Outcome.Crashed.class)
          .isEqualTo(outcomes.get(2))
          .isNotEqualTo(outcomes.get(3));
      assertThat(outcomes.get(1)).isEqualTo(WELL);
    }
  }

  @Test
  void anEndlessLoopRunsOutOfFuel() throws IOException {
    for (Server server : List.of(snapshot, fork)) {
      assertThat(outcomes(server, BY_NAME, "endless_loop", "variables"))
          .containsExactly(Stopped.OUT_OF_FUEL, WELL);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSleeperRunsOutOfTime(boolean restoring) throws IOException {
    Target target = new Target(variants, SANDBOX, BY_NAME);
    try (Server server = server(target, restoring, Duration.ofMillis(500))) {
      assertThat(outcomes(server, BY_NAME, "endless_sleep", "variables"))
          .containsExactly(Stopped.OUT_OF_TIME, WELL);
    }
  }

  @Test
  void passingTheMemoryLimitCostsOnlyThatRun() throws IOException {
    Sandbox small = Sandbox.confined(List.of(), new Limits(PATIENCE, 64 << 20, 128, 64 << 20));
    try (Server server = server(new Target(variants, small, BY_NAME), true, PATIENCE)) {
      assertThat(outcomes(server, BY_NAME, "variables", "greed", "variables"))
          .containsExactly(WELL, Stopped.OUT_OF_MEMORY, WELL);
    }
  }

  @Test
  void onlyWhatIsNewIsTraced() throws IOException {
    try (Server server = server(new Target(variants, SANDBOX, BY_NAME), true, PATIENCE)) {
      List<TestCase> inputs = inputs(BY_NAME, "variables", "variables", "locale");
      assertThat(server.run(inputs, FUEL, Tracing.IF_NEW))
          .extracting(run -> run.trace().size() > 0)
          .containsExactly(true, false, true);
    }
  }

  @ParameterizedTest
  @CsvSource({"variables, RESTORED, 0", "tells_the_difference, FORKED, 1"})
  void fallsBackToForkOnlyWhenTheSnapshotMisleads(String behaviour, Route route, int noteCount)
      throws IOException {
    List<String> notes = new ArrayList<>();
    try (Executor fast = new Target(variants, SANDBOX, BY_NAME).fast(PATIENCE, notes::add)) {
      for (int i = 0; i < 40; i++) {
        run(fast, BY_NAME, behaviour);
      }
      Execution last = run(fast, BY_NAME, behaviour).getFirst();
      assertThat(last.route()).isEqualTo(route);
      assertThat(last.outcome()).isEqualTo(WELL);
      assertThat(notes).hasSize(noteCount).allMatch(note -> note.contains("fork server"));
    }
  }

  @ParameterizedTest
  @CsvSource({"true, true, false", "true, false, true", "true, true, true", "false, true, false"})
  void aNamedFileIsThereForEveryRun(boolean confined, boolean restoring, boolean absolute)
      throws IOException {
    Path file = Programs.write(folder, "settings/named", "original");
    Arguments arguments = Arguments.of("--file=" + (absolute ? file : "settings/named"), "@@");
    Sandbox sandbox = (confined ? SANDBOX : Sandbox.unconfined(Limits.DEFAULT)).from(folder);
    try (Server server = server(new Target(variants, sandbox, arguments), restoring, PATIENCE)) {
      assertThat(
              outcomes(server, arguments, "read_named", "spoil_named", "read_named", "spoil_named"))
          .containsOnly(WELL);
    }
    assertThat(file).hasContent("original");
  }

  @Test
  void aSnapshotAtMainServesEveryCommandLineFromOneProcess() throws IOException {
    try (Executor server =
        new Target(variants, SANDBOX, BY_NAME).fromMain(Variant.FAST, PATIENCE)) {
      List<Outcome> process = outcomes(server, BY_NAME, "own_number");
      Execution whole = run(server, Arguments.of("-s7", "@@"), "").getFirst();
      Execution refused = run(server, Arguments.of("@@", "missing"), "").getFirst();

      assertThat(outcomes(server, Arguments.of("-s1", "@@"), "own_number")).isEqualTo(process);
      assertThat(whole.outcome()).isEqualTo(new Outcome.Exited(7));
      assertThat(whole.route()).isEqualTo(Route.RESTORED);
      assertThat(whole.path())
          .isEqualTo(run(fork, whole.input().arguments(), "").getFirst().path());
      assertThat(refused.route()).isEqualTo(Route.UNTOUCHED);
      assertThat(outcomes(server, Arguments.of("-s3"), "")).containsOnly(new Outcome.Exited(3));
    }
  }

  @Test
  void aFileOutsideIsOutOfReach() throws IOException {
    Path file = Programs.write(folder, "private", "untouched");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-rw-"));
    for (Server server : List.of(snapshot, fork)) {
      assertThat(outcomes(server, BY_NAME, file.toString())).containsOnly(WELL);
    }
    assertThat(file).hasContent("untouched").matches(it -> !Files.isExecutable(it));
  }

  @Test
  void coversACxxLibraryThatThrows() throws IOException {
    Programs.write(
        folder,
        "parse.cc",
        """
        #include <stdexcept>
        static int calls;
        int parse(int letter) {
          if (calls++ || letter == 't') throw std::runtime_error("no");
          return letter == 'a' ? 5 : 0;
        }
        """);
    Programs.write(
        folder,
        "main.cc",
        """
        #include <cstdio>
        int parse(int);
        int main() {
          try { return parse(getchar()); } catch (...) { return 7; }
        }
        """);
    Programs.shell(
        folder,
        "c++ -shared -fPIC parse.cc -o libparse.so; c++ main.cc -L. -lparse -Wl,-rpath,$PWD -o main");
    Target target = new Target(variantsOf(folder.resolve("main")), SANDBOX, ON_STDIN);
    try (Server server = server(target, true, PATIENCE)) {
      List<Execution> runs = run(server, ON_STDIN, "t", "a", "t");
      assertThat(runs)
          .extracting(run -> ((Outcome.Exited) run.outcome()).status())
          .containsExactly(7, 5, 7);
      assertThat(runs).extracting(Execution::route).containsOnly(Route.RESTORED);
      assertThat(runs.get(2).cost()).isEqualTo(runs.getFirst().cost());
      // The edges of each image start on a line of 32 counters, and neither fills one.
      Trace trace = runs.getFirst().trace();
      assertThat(trace.edge(trace.size() - 1) - trace.edge(0)).isGreaterThanOrEqualTo(32);
    }
  }

  private static Variants variantsOf(Path executable) throws IOException {
    return new Variants(Program.open(executable), Cache.ofUser());
  }

  private static Server server(Target target, boolean restoring, Duration limit) {
    return target.server(
        Variant.FAST, restoring ? Snapshot.AT_INPUT : Snapshot.NONE, limit, Map.of());
  }

  private static List<Outcome> outcomes(Executor executor, Arguments arguments, String... texts)
      throws IOException {
    return run(executor, arguments, texts).stream().map(Execution::outcome).toList();
  }

  private static List<Execution> run(Executor executor, Arguments arguments, String... texts)
      throws IOException {
    return executor.run(inputs(arguments, texts), FUEL, Tracing.ALWAYS);
  }

  private static List<TestCase> inputs(Arguments arguments, String... texts) {
    return Stream.of(texts).map(text -> input(arguments, text)).toList();
  }

  private static TestCase input(Arguments arguments, String text) {
    return new TestCase(arguments, text.getBytes(UTF_8));
  }
}
