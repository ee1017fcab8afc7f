package faultline.inject.search;

import faultline.confine.Sandbox;
import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Outcome;
import faultline.exec.Target;
import faultline.inject.change.Candidate;
import faultline.inject.host.Seed;
import faultline.instrument.Variant;
import faultline.model.Fault;
import faultline.model.TestCase;
import faultline.oracle.Switchboard;
import faultline.symbolic.Steering;
import faultline.toolchain.Program;
import faultline.triage.Triage;
import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Runs the switched build under AddressSanitizer, from a snapshot. For one thread. */
public final class Rig implements Closeable {
  /** For a run with every candidate off. Canaries are numbered from 1. */
  static final int NONE = 0;

  private static final int SLOWDOWN = 5;
  private static final long LEAST_FUEL = 200_000;
  private static final int FUEL_PER_SEED_COST = 10;

  /** One run, and what the canaries saw. */
  record Look(Execution run, BitSet reached, BitSet triggered) {
    boolean crashed() {
      return run.outcome() instanceof Outcome.Crashed;
    }

    /** Whether this candidate's switch could have made a difference to the run. */
    boolean mayDependOn(int canary, Candidate candidate) {
      return triggered.get(canary) || (!candidate.change().forewarns() && reached.get(canary));
    }
  }

  private final Switchboard board;
  private final ProbeLog log = new ProbeLog();
  private final Target target;
  private final Executor executor;
  private final Triage triage;
  private final Look startUp;
  private final Trace startUpTrace;
  private long fuel = LEAST_FUEL;

  /** {@code switched} has the variants of the switched build. */
  public Rig(Target switched, int canaries, List<Seed> seeds) throws IOException {
    board = new Switchboard(canaries);
    Sandbox sandbox = log.wiredInto(board.wiredInto(switched.sandbox()));
    target = new Target(switched.variants(), sandbox, switched.arguments());
    executor = target.checked(sandbox.limits().time().multipliedBy(SLOWDOWN));
    triage =
        Triage.ofSanitized(
            target.variants().executable(Variant.CHECKED),
            sandbox.showing(target.variants().program().sourceRoot()));
    // With no fuel, a run ends where the snapshot is taken. No later run repeats what came before.
    log.start();
    startUp = run(new byte[0], NONE, 0);
    startUpTrace = log.stop();
    for (Seed seed : seeds) {
      fuel = Math.max(fuel, fuelAround(run(seed.bytes(), NONE, Executor.UNLIMITED_FUEL)));
    }
  }

  /** What the program does before it looks at its input. */
  Look startUp() {
    return startUp;
  }

  public Trace startUpTrace() {
    return startUpTrace;
  }

  Look run(byte[] input, int on) throws IOException {
    return run(input, on, fuel);
  }

  /** Enough for a run that differs somewhat from this one. */
  static long fuelAround(Look look) {
    return Math.max(LEAST_FUEL, FUEL_PER_SEED_COST * look.run.cost());
  }

  Look run(byte[] input, int on, long limit) throws IOException {
    return run(input, only(on), limit);
  }

  Look run(byte[] input, Collection<Integer> on, long limit) throws IOException {
    board.reset(on);
    Execution run = executor.run(testCase(input), limit, Tracing.NEVER);
    Switchboard.Reading reading = board.read();
    return new Look(run, reading.reached(), reading.everTriggered());
  }

  /** With every candidate off. Empty unless the program ends by itself. */
  public Optional<Trace> trace(byte[] input) throws IOException {
    log.start();
    boolean exited = run(input, NONE).run.exited();
    Trace trace = log.stop();
    return exited ? Optional.of(trace) : Optional.empty();
  }

  /** What a fresh process shows. */
  Optional<Fault> examine(byte[] input, int on) {
    board.reset(only(on));
    return triage.confirm(testCase(input));
  }

  /** Records a run with every candidate off, for the solver. */
  Steering steer(byte[] input) throws IOException {
    board.reset(only(NONE));
    return new Steering(target, testCase(input));
  }

  Program program() {
    return target.variants().program();
  }

  private static List<Integer> only(int canary) {
    return canary == NONE ? List.of() : List.of(canary);
  }

  public TestCase testCase(byte[] input) {
    return new TestCase(target.arguments(), input);
  }

  @Override
  public void close() throws IOException {
    executor.close();
    triage.close();
    board.close();
    log.close();
  }
}
