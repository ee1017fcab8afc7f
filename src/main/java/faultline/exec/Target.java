package faultline.exec;

import faultline.confine.Launch;
import faultline.confine.Sandbox;
import faultline.instrument.Variant;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A program under test and the terms on which it runs. Its executors start when first used.
 *
 * @param arguments the user's command line; the program may read the paths that it names
 */
public record Target(Variants variants, Sandbox sandbox, Arguments arguments) {
  /** Reports are never printed here, and a request too large fails as it does in heap.c. */
  private static final String SANITIZER_OPTIONS =
      "symbolize=0:allocator_may_return_null=1:max_allocation_size_mb=1024:malloc_context_size=0"
          + ":handle_segv=0:handle_sigbus=0:handle_sigfpe=0";

  private static final String ASAN_OPTIONS = SANITIZER_OPTIONS + ":detect_odr_violation=0";
  private static final String QUICK_CHECKS =
      ASAN_OPTIONS + ":detect_leaks=0:detect_stack_use_after_return=0";

  /** A leak is reported only if the place of its allocation is known. */
  private static final String THOROUGH_CHECKS =
      ASAN_OPTIONS + ":detect_leaks=1:detect_stack_use_after_return=1:malloc_context_size=3";

  /** The fast variant, audited against fork. {@code notes} is told if it stops using a snapshot. */
  public AuditedExecutor fast(Duration limit, Consumer<String> notes) {
    return audited(Variant.FAST, limit, notes);
  }

  /** For ever new command lines: each run starts at main, and so reports their parsing too. */
  public Executor fromMain(Variant variant, Duration limit) {
    return server(
        variant,
        Snapshot.AT_MAIN,
        limit,
        variant == Variant.CHECKED ? Map.of("ASAN_OPTIONS", QUICK_CHECKS) : Map.of());
  }

  /** The fast or the literal variant, audited in the same way. */
  public AuditedExecutor audited(Variant variant, Duration limit, Consumer<String> notes) {
    return new AuditedExecutor(
        server(variant, Snapshot.AT_INPUT, limit, Map.of()),
        server(variant, Snapshot.NONE, limit, Map.of()),
        notes);
  }

  /** The same with a process for each run. */
  public Executor forked(Variant variant, Duration limit) {
    return server(variant, Snapshot.NONE, limit, Map.of());
  }

  public Executor comparing(Duration limit) {
    return server(Variant.COMPARING, Snapshot.AT_INPUT, limit, Map.of());
  }

  /** Finds memory errors, but not the two kinds that would cost a snapshot its speed. */
  public Executor checked(Duration limit) {
    return server(Variant.CHECKED, Snapshot.AT_INPUT, limit, Map.of("ASAN_OPTIONS", QUICK_CHECKS));
  }

  /** Also finds leaks and use after return, with a process for each run. */
  public Executor checkedThoroughly(Duration limit) {
    return server(Variant.CHECKED, Snapshot.NONE, limit, Map.of("ASAN_OPTIONS", THOROUGH_CHECKS));
  }

  /** The traced variant, with the checks that it takes to show a fault of this kind. */
  public TracedExecutor traced(Kind kind, Snapshot snapshot, Duration limit) {
    boolean quick = kind != Kind.MEMORY_LEAK && kind != Kind.STACK_USE_AFTER_RETURN;
    return new TracedExecutor(
        server(Variant.TRACED, quick ? snapshot : Snapshot.NONE, limit, checksFor(kind)));
  }

  /** The same with a process for each run, whose events go into {@code recording}. */
  public TracedExecutor recording(Kind kind, Path recording, Duration limit) {
    Map<String, String> variables = new HashMap<>(checksFor(kind));
    variables.put("FAULTLINE_RECORDING", recording.toString());
    Server.Launcher launcher = channel -> launch(Variant.TRACED, variables, channel, recording);
    return new TracedExecutor(new Server(sandbox, launcher, Snapshot.NONE, limit));
  }

  /** The counted variant, whose runs all add to {@code tally}. */
  public Executor counted(Tally tally, Duration limit) {
    Map<String, String> variables = Map.of("FAULTLINE_TALLY", tally.path().toString());
    Server.Launcher launcher = channel -> launch(Variant.COUNTED, variables, channel, tally.path());
    return new Server(sandbox, launcher, Snapshot.AT_INPUT, limit);
  }

  private static Map<String, String> checksFor(Kind kind) {
    return Map.of(
        "ASAN_OPTIONS",
        switch (kind) {
          case MEMORY_LEAK -> THOROUGH_CHECKS;
          case STACK_USE_AFTER_RETURN -> THOROUGH_CHECKS + ":detect_leaks=0";
          default -> QUICK_CHECKS;
        });
  }

  public Executor initialised(Duration limit) {
    return server(
        Variant.INITIALISED, Snapshot.AT_INPUT, limit, Map.of("MSAN_OPTIONS", SANITIZER_OPTIONS));
  }

  /** Refuses, with the likely cure, a command line on which the program ignores its input. */
  public void requireInputRead(Execution run) {
    if (run.outcome() instanceof Outcome.Exited(int status)
        && run.route() == Execution.Route.UNTOUCHED) {
      throw new UnreadInput(run.input().arguments(), status);
    }
  }

  /** Empty unless the program is a libFuzzer harness that may have a mutator or a crossover. */
  public Optional<CustomMutators> customMutators(Consumer<String> notes) throws IOException {
    if (!CustomMutators.mayBeIn(variants.program())) {
      return Optional.empty();
    }
    Launch launch =
        new Launch(
            variants.executable(Variant.FAST),
            executable().toString(),
            arguments,
            Map.of(CustomMutators.VARIABLE, "1"),
            variants.readable(Variant.FAST),
            List.of());
    return Optional.of(new CustomMutators(sandbox, launch, notes));
  }

  /** The executable that the user built. */
  public Path executable() {
    return variants.program().executable().file();
  }

  Server server(Variant variant, Snapshot snapshot, Duration limit, Map<String, String> variables) {
    return new Server(sandbox, channel -> launch(variant, variables, channel), snapshot, limit);
  }

  private Launch launch(
      Variant variant, Map<String, String> variables, Path channel, Path... shared)
      throws IOException {
    Map<String, String> environment = new HashMap<>(variables);
    environment.put("FAULTLINE_CHANNEL", channel.toString());
    // Binding lazily would look each function up again after every restore.
    environment.put("LD_BIND_NOW", "1");
    return new Launch(
        variants.executable(variant),
        executable().toString(),
        arguments,
        environment,
        variants.readable(variant),
        Stream.concat(Stream.of(channel), Stream.of(shared)).toList());
  }
}
