package faultline.oracle;

import faultline.benchmark.Benchmark;
import faultline.benchmark.Bug;
import faultline.benchmark.Form;
import faultline.confine.Sandbox;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Outcome;
import faultline.exec.Target;
import faultline.instrument.Variant;
import faultline.instrument.Variants;
import faultline.model.Steps;
import faultline.model.TestCase;
import faultline.store.Cache;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Runs inputs on a benchmark's measuring form, confined, under AddressSanitizer and from a
 * snapshot. For one thread at a time; several may share a cache.
 */
public final class Oracle implements Closeable {
  private static final int SLOWDOWN = 3;

  private final Benchmark benchmark;
  private final Switchboard board;
  private final Target target;

  private final Executor checked;
  private final Executor thorough;
  private final Executor initialised;
  private final BitSet reachedInStartUp;

  /** Builds the measuring form, unless {@code cache} has it. */
  public Oracle(Benchmark benchmark, Sandbox sandbox, Cache cache, Steps steps) throws IOException {
    this.benchmark = benchmark;
    Variants variants =
        new Variants(ConfinedBuild.of(benchmark, Form.MEASURING, cache, steps), cache, steps);
    board = new Switchboard(benchmark.bugs().stream().mapToInt(Bug::canary).max().orElse(0));
    target = new Target(variants, board.wiredInto(sandbox), benchmark.arguments());
    Duration limit = sandbox.limits().time().multipliedBy(SLOWDOWN);
    checked = target.checked(limit);
    thorough = target.checkedThoroughly(limit);
    initialised = target.initialised(limit);
    // With no fuel, a run ends where the snapshot is taken. No later run repeats what came before.
    board.reset(List.of());
    checked.run(testCase(new byte[0]), 0, Tracing.NEVER);
    reachedInStartUp = board.read().reached();
  }

  /** One run; more only if it crashes. */
  public Sighting observe(byte[] input) throws IOException {
    return observe(checked, testCase(input));
  }

  /**
   * The same for an input that a tool calls a crash. It also gets the slower checks: for
   * uninitialised values, leaks and use after return.
   */
  public Sighting observeCrash(byte[] input) throws IOException {
    Sighting first = observe(input);
    if (!(first.blame() instanceof Blame.NoCrash)) {
      return first;
    }
    boolean withMemorySanitizer = target.variants().offers(Variant.INITIALISED);
    for (Executor executor :
        withMemorySanitizer ? List.of(initialised, thorough) : List.of(thorough)) {
      Sighting closer = observe(executor, testCase(input));
      // Many programs always leak, and that is not what the tool saw.
      if (closer.blame() instanceof Blame.Injected) {
        return closer;
      }
    }
    return first;
  }

  private Sighting observe(Executor executor, TestCase input) throws IOException {
    boolean crashed = crashes(executor, input, benchmark.bugs());
    Switchboard.Reading reading = board.read();
    reading.reached().or(reachedInStartUp);
    Blame blame = crashed ? blame(executor, input, reading) : new Blame.NoCrash();
    if (reading.triggered().isEmpty()) {
      blame.sets().stream()
          .flatMap(Collection::stream)
          .forEach(bug -> reading.triggered().set(bug.canary()));
    }
    return new Sighting(bugsIn(reading.reached()), bugsIn(reading.triggered()), blame);
  }

  private Blame blame(Executor executor, TestCase input, Switchboard.Reading reading)
      throws IOException {
    MinimalSets.Trial<Bug> trial = on -> crashes(executor, input, on);
    if (trial.crashes(List.of())) {
      return new Blame.Native();
    }
    List<List<Bug>> sets = MinimalSets.among(bugsIn(reading.everTriggered()), trial);
    // Some bugs, such as a smaller allocation, have a canary that cannot tell when they matter.
    return new Blame.Injected(
        sets.isEmpty() ? MinimalSets.oneAmong(benchmark.bugs(), trial) : sets);
  }

  private boolean crashes(Executor executor, TestCase input, List<Bug> on) throws IOException {
    board.reset(on.stream().map(Bug::canary).toList());
    return executor.run(input, Executor.UNLIMITED_FUEL, Tracing.NEVER).outcome()
        instanceof Outcome.Crashed;
  }

  private TestCase testCase(byte[] input) {
    return new TestCase(
        benchmark.arguments(), Arrays.copyOf(input, Math.min(input.length, TestCase.MAX_BYTES)));
  }

  private List<Bug> bugsIn(BitSet canaries) {
    return benchmark.bugs().stream().filter(bug -> canaries.get(bug.canary())).toList();
  }

  /** The bug that is the one cause of this input's crash. */
  Optional<Bug> soleCauseOf(byte[] input) throws IOException {
    Blame blame = observeCrash(input).blame();
    return blame.sets().size() == 1 ? blame.individual().stream().findFirst() : Optional.empty();
  }

  @Override
  public void close() throws IOException {
    List.of(checked, thorough, initialised).forEach(Executor::close);
    board.close();
  }
}
