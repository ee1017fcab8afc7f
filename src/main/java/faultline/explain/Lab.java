package faultline.explain;

import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Observation;
import faultline.exec.Outcome;
import faultline.exec.Plan;
import faultline.exec.Snapshot;
import faultline.exec.Target;
import faultline.exec.TracedExecutor;
import faultline.exec.TracedExecutor.Trial;
import faultline.instrument.Point;
import faultline.model.Kind;
import faultline.model.TestCase;
import faultline.program.Instruction;
import faultline.program.Procedure;
import faultline.trace.Step;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs experiments on one crash, says which of them crash alike, and adds up their work. For one
 * thread at a time.
 */
final class Lab implements AutoCloseable {

  /** How a run ended, beside the crash. */
  enum Verdict {
    CRASHES,
    PASSES,
    /** It died elsewhere, or passed a limit. */
    OTHER
  }

  record Result(Observation run, Verdict verdict) {
    TestCase input() {
      return run.execution().input();
    }
  }

  // Work is counted, not timed, so that a seed gives the same answer on any machine. Its unit is
  // about a microsecond on a machine of today.
  private static final double PER_RUN = 60;
  private static final double PER_FORK = 3000;
  private static final double PER_COST = 0.25;
  private static final double PER_PAGE = 1;
  private static final double PER_BYTE = 0.002;
  private static final double PER_STOP = 200_000;

  /** Past this, the clock counts instead: the program may do work that is not counted. */
  private static final double SLOWEST_MACHINE = 8;

  private static final double GRACE = 0.5e6;

  private static final int SLOWDOWN = 5;
  private static final int FUEL_FACTOR = 20;
  private static final long LEAST_FUEL = 200_000;

  private final Target target;
  private final Duration limit;
  private final Crash crash;
  private final TracedExecutor executor;

  /** Judges runs whose fault the traced variant cannot show. */
  private final @Nullable Executor witness;

  private final Set<Procedure> scene = new HashSet<>();
  private final Observation baseline;
  private final long signature;
  private double work;

  /** Starts with one run of the crash itself. */
  Lab(Target target, Crash crash, Snapshot snapshot) throws IOException {
    this.crash = crash;
    this.target = target;
    limit = timeLimit(target);
    Kind kind = crash.fault().kind();
    executor = target.traced(kind, snapshot, limit);
    witness = kind == Kind.UNINITIALISED_VALUE ? target.initialised(limit) : null;
    try {
      baseline = executor.run(new Plan(List.of()), crash.input(), Executor.UNLIMITED_FUEL);
      Execution shown =
          witness == null
              ? baseline.execution()
              : witness.run(crash.input(), Executor.UNLIMITED_FUEL, Tracing.NEVER);
      signature = shown.outcome() instanceof Outcome.Crashed(long it) ? it : 0;
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
    // A neighbour that overruns the same buffer may do so a line later.
    scene.add(crash.history().last().instruction().procedure());
    if (crash.violation() instanceof Violation.Recursion(_, List<Step> cycle)) {
      cycle.forEach(call -> scene.add(call.instruction().procedure()));
    }
  }

  /** Of one experiment, which runs unoptimised and under a sanitizer. */
  static Duration timeLimit(Target target) {
    return target.sandbox().limits().time().multipliedBy(SLOWDOWN);
  }

  /** Whether the crash shows here at all. */
  boolean reproduces() {
    return signature != 0;
  }

  /** Whether an alteration can make it go away, as far as this can see. */
  boolean judgesAlterations() {
    return witness == null;
  }

  /** Whether the crash comes before the program has touched its input. */
  boolean precedesInput() {
    return baseline.execution().route() == Execution.Route.UNTOUCHED;
  }

  /** From now on: how much of this much work has been done, from 0 on. */
  DoubleSupplier meter(double amount) {
    double before = work;
    long start = System.nanoTime();
    return () ->
        Math.max(work - before, (System.nanoTime() - start) / 1e3 / SLOWEST_MACHINE - GRACE)
            / amount;
  }

  /** How many runs like the crash's that much work allows. */
  int runsFor(double amount) {
    return (int) Math.max(0, amount / workOf(baseline.execution()));
  }

  List<Result> run(Plan plan, List<Trial> trials) throws IOException {
    return run(plan, trials, LEAST_FUEL + FUEL_FACTOR * baseline.execution().cost());
  }

  List<Result> run(Plan plan, List<Trial> trials, long fuel) throws IOException {
    List<Observation> runs = executor.run(plan, trials, fuel);
    List<Execution> judged =
        witness == null
            ? runs.stream().map(Observation::execution).toList()
            : witness.run(trials.stream().map(Trial::input).toList(), fuel, Tracing.NEVER);
    List<Result> results = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      work += workOf(runs.get(i).execution());
      results.add(new Result(runs.get(i), verdict(runs.get(i), judged.get(i).outcome())));
    }
    return results;
  }

  Result run(Plan plan, TestCase input) throws IOException {
    return run(plan, List.of(new Trial(input)), Executor.UNLIMITED_FUEL).getFirst();
  }

  /** In a process of its own, so that the watches see the start-up too. */
  Observation runFromStart(Plan plan, TestCase input) throws IOException {
    try (TracedExecutor whole = target.traced(crash.fault().kind(), Snapshot.NONE, limit)) {
      return whole.run(plan, input, Executor.UNLIMITED_FUEL);
    }
  }

  private Verdict verdict(Observation run, Outcome outcome) {
    return switch (outcome) {
      case Outcome.Exited _ -> run.execution().exited() ? Verdict.PASSES : Verdict.OTHER;
      case Outcome.Crashed(long it) ->
          it == signature || atScene(run) ? Verdict.CRASHES : Verdict.OTHER;
      case Outcome.Stopped _ -> Verdict.OTHER;
    };
  }

  private boolean atScene(Observation run) {
    return witness == null
        && run.lastPoint() != 0
        && crash
            .code()
            .at(Point.siteOf(run.lastPoint()))
            .map(Instruction::procedure)
            .filter(scene::contains)
            .isPresent();
  }

  private static double workOf(Execution run) {
    boolean limited =
        run.outcome() == Outcome.Stopped.OUT_OF_TIME
            || run.outcome() == Outcome.Stopped.OUT_OF_MEMORY;
    return (run.route() == Execution.Route.RESTORED ? PER_RUN : PER_FORK)
        + PER_COST * run.cost()
        + PER_PAGE * run.freshPages()
        + PER_BYTE * run.input().bytes().length
        + (limited ? PER_STOP : 0);
  }

  @Override
  public void close() {
    executor.close();
    if (witness != null) {
      witness.close();
    }
  }
}
