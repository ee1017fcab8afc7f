package faultline.fuzz;

import faultline.exec.Execution;
import faultline.exec.Execution.Route;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Outcome.Stopped;
import faultline.model.Arguments;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Runs inputs again under one sanitizer, within a share of all work. */
final class Checker {
  /** An input as the fast variant ran it or as the sanitizer did, and its path in the former. */
  record Case(Execution run, Origin origin, long path) {
    Case(Execution fastRun, Origin origin) {
      this(fastRun, origin, fastRun.path());
    }

    boolean has(@Nullable Arguments arguments) {
      return run.input().arguments().equals(arguments);
    }
  }

  private static final int MAX_WAITING = 4096;
  private static final long LEAST_FUEL = 100_000;
  private static final long RESTORE = 40_000;
  private static final long FORK = 15 * Costs.MILLISECOND;

  private final Executor executor;
  private final Meter meter;
  private final Allowance allowance;
  private final Deque<Case> waiting = new ArrayDeque<>();
  private long overhead = RESTORE;
  private long turns;

  /** What the last change of command line cost; 0 where that is free or never happens. */
  private long toll;

  private @Nullable Arguments current;
  private long changes;

  /** The least that a run has cost. Where runs are forked, that includes the start-up. */
  private OptionalLong startUp = OptionalLong.empty();

  /** It starts once {@code delay} of other work has been done. */
  Checker(Executor executor, double share, long delay, Meter meter) {
    this.executor = executor;
    this.meter = meter;
    long advance = (long) (share * 200 * Costs.MILLISECOND);
    allowance = meter.allowance(share, advance);
    allowance.spend(delay == 0 ? 0 : advance + (long) (share * delay));
  }

  /** Urgent cases go to the front, and a long wait is shortened from the back. */
  void enqueue(Case next, boolean urgent) {
    while (waiting.size() >= Costs.copiesToHold(next.run().input(), MAX_WAITING)) {
      waiting.removeLast();
    }
    if (urgent) {
      waiting.addFirst(next);
    } else {
      waiting.addLast(next);
    }
  }

  /** Adds to its share. */
  void grant(long cost) {
    allowance.spend(-cost);
  }

  /** Checks two that are waiting for each one of {@code sample}, as far as the share allows. */
  List<Case> checkSome(List<Case> sample) throws IOException {
    long left = allowance.left();
    if (toll > 0 && left > 0) {
      return checkOneCommandLine(sample, left);
    }
    return check(choose(waiting, sample, left), meter);
  }

  private List<Case> choose(Deque<Case> queue, List<Case> sample, long allowed) {
    List<Case> chosen = new ArrayList<>();
    long left = allowed;
    for (int next = 0; left > 0 && (!queue.isEmpty() || next < sample.size()); ) {
      boolean sampled = next < sample.size() && (queue.isEmpty() || ++turns % 3 == 0);
      chosen.add(sampled ? sample.get(next++) : queue.removeFirst());
      left -= costOf(chosen.getLast());
    }
    return chosen;
  }

  /** The sample has one command line. A new snapshot is given as much work as it costs. */
  private List<Case> checkOneCommandLine(List<Case> sample, long left) throws IOException {
    if (waiting.isEmpty() && sample.isEmpty()) {
      return List.of();
    }
    boolean sampling =
        !sample.isEmpty()
            && (waiting.isEmpty() || sample.getFirst().has(current) || ++changes % 3 == 0);
    Case first = sampling ? sample.getFirst() : waiting.getFirst();
    Arguments line = first.run().input().arguments();
    Deque<Case> queue = new ArrayDeque<>();
    waiting.removeIf(one -> one.has(line) && queue.add(one));
    List<Case> chosen =
        choose(
            queue,
            sample.stream().filter(one -> one.has(line)).toList(),
            line.equals(current) ? left : Math.max(left, toll));
    queue.reversed().forEach(waiting::addFirst);
    return check(chosen, meter);
  }

  /** Checks the first of those still waiting, whatever the share. */
  List<Case> checkNext(Meter overtime) throws IOException {
    return waiting.isEmpty() ? List.of() : check(List.of(waiting.removeFirst()), overtime);
  }

  boolean isIdle() {
    return waiting.isEmpty();
  }

  List<Case> check(List<Case> cases, Meter through) throws IOException {
    // Only loops and calls count here, but unoptimised code has many more of both.
    long fuel = LEAST_FUEL;
    for (Case one : cases) {
      fuel = Math.max(fuel, (one.run().exited() ? 8 : 2) * one.run().cost());
    }
    long tolls = meter.tolls();
    List<Execution> runs =
        through.run(
            executor,
            cases.stream().map(one -> one.run().input()).toList(),
            fuel + 2 * startUp.orElse(0),
            Tracing.NEVER);
    List<Case> results = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      Execution run = runs.get(i);
      if (run.outcome() == Stopped.OUT_OF_FUEL && cases.get(i).run().exited()) {
        // It is known to end, and a check cut short would pass for a clean one.
        run = through.run(executor, List.of(run.input()), Meter.NO_LIMIT, Tracing.NEVER).getFirst();
      }
      if (run.exited() && run.cost() < startUp.orElse(Long.MAX_VALUE)) {
        startUp = OptionalLong.of(run.cost());
      }
      overhead = run.route() == Route.FORKED ? FORK : RESTORE;
      long cost =
          Math.max(costOf(cases.get(i)), Costs.of(run) + Costs.SANITIZER_SLOWDOWN * run.cost());
      allowance.spend(cost);
      through.add(cost);
      results.add(new Case(run, cases.get(i).origin(), cases.get(i).path()));
    }
    if (meter.tolls() > tolls) {
      toll = meter.tolls() - tolls;
      current = cases.getLast().run().input().arguments();
      allowance.spend(toll);
    }
    return results;
  }

  private long costOf(Case fastRun) {
    return overhead + Costs.SANITIZER_SLOWDOWN * fastRun.run().cost();
  }
}
