package faultline.fuzz;

import faultline.exec.Execution;
import faultline.exec.Outcome;
import faultline.exec.Outcome.Stopped;
import faultline.fuzz.Checker.Case;
import faultline.fuzz.Suspects.Suspect;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Looks for bugs among one worker's runs.
 *
 * <p>Most memory errors do not crash the fast variant. So each new corpus entry, and a sample of
 * the other inputs with unseen paths first, is run again under the sanitizers. Whatever misbehaves
 * anywhere becomes a suspect, unless its signature has been dealt with.
 */
final class Inspector {
  private static final int TRIES_PER_SIGNATURE = 3;
  private static final int MAX_OVERRUNS = 16;

  /** Once new edges are this far apart, more is gained by looking harder at the known ones. */
  private static final long STALLED = 300 * Costs.MILLISECOND;

  private static final double SHARE_WHEN_STALLED = 0.25;

  /** The first second finds the most, and should not go on starting the lesser checkers. */
  private static final long LATER = 1000 * Costs.MILLISECOND;

  /** One wild pointer in the fast variant can have several causes, so a few repeats are checked. */
  private static final int CHECKS_PER_FAST_SIGNATURE = 16;

  private final Checker addresses;
  private final Checker leaks;
  private final Optional<Checker> initialisation;
  private final Suspects suspects;
  private final Budget budget;
  private final Meter meter;
  private final Allowance confirmations;
  private final long hangCheckInterval;
  private final Map<Long, Integer> fastCrashes = new HashMap<>();
  private final Map<Outcome, Integer> tries = new HashMap<>();
  private final Set<Outcome> confirmed = new HashSet<>();
  private final Deque<Suspect> crashes = new ArrayDeque<>();
  private final Deque<Suspect> overruns = new ArrayDeque<>();
  private final Feedback overrunCoverage = new EdgeFeedback();
  private final long[] pathsChecked = new long[1 << 16];
  private long lastHangCheck;
  private long lastNewEdge;
  private long lastInspection;

  Inspector(Fuzzer.Executors executors, Suspects suspects, Budget budget, Meter meter) {
    this.suspects = suspects;
    this.budget = budget;
    this.meter = meter;
    addresses = new Checker(executors.checked(), 0.15, 0, meter);
    leaks = new Checker(executors.checkedThoroughly(), 0.015, 2 * LATER, meter);
    initialisation = executors.initialised().map(executor -> new Checker(executor, 0.02, LATER, meter));
    confirmations = meter.allowance(0.05, 2 * Costs.CONFIRMATION);
    // Confirming a hang takes about four time limits.
    hangCheckInterval = 100 * executors.timeLimit().toNanos();
  }

  void kept(Execution run, Origin origin, boolean hasNewEdges) {
    lastNewEdge = hasNewEdges ? meter.cost() : lastNewEdge;
    Case entry = new Case(run, origin);
    addresses.enqueue(entry, hasNewEdges);
    leaks.enqueue(entry, hasNewEdges);
    initialisation.ifPresent(checker -> checker.enqueue(entry, hasNewEdges));
  }

  /** A crash is known by where the sanitizer stops it, which is nearer its cause, if it does. */
  void crashed(Execution run, Outcome.Crashed crash, Origin origin) throws IOException {
    int count = fastCrashes.merge(crash.signature(), 1, Integer::sum);
    if (count <= CHECKS_PER_FAST_SIGNATURE && Integer.bitCount(count) == 1) {
      Case plain = new Case(run, origin);
      Case checked = addresses.check(List.of(plain), meter).getFirst();
      suspect(checked.run().outcome() instanceof Outcome.Crashed ? checked : plain);
    }
  }

  /** For a run that passed a generous limit. It may hang. */
  void overran(Execution run, Origin origin) {
    boolean isNew =
        run.outcome() == Stopped.OUT_OF_MEMORY
            ? tries.merge(run.outcome(), 1, Integer::sum) <= TRIES_PER_SIGNATURE
            : overrunCoverage.observe(run.trace()).edges() > 0;
    if (isNew && overruns.size() < MAX_OVERRUNS) {
      overruns.add(suspectOf(new Case(run, origin)));
    }
  }

  /** For a run that was stopped in new code. A long loop is often one that has left its array. */
  void stopped(Execution run, Origin origin) {
    addresses.enqueue(new Case(run, origin), false);
  }

  /** Does the checking that is due, with {@code runs} to take a sample from. */
  void inspect(List<Execution> runs, Origin origin) throws IOException {
    List<Case> sample = new ArrayList<>();
    List<Case> rest = new ArrayList<>();
    for (Execution run : runs) {
      if (run.exited()) {
        (pathsChecked[slotOf(run)] == run.path() ? rest : sample).add(new Case(run, origin));
      }
    }
    // Part of every sample has known paths: an index can leave its array without a new branch.
    for (int i = 0; i < rest.size(); i++) {
      sample.add(Math.min(sample.size(), 3 * i + 1), rest.get(i));
    }
    if (meter.cost() - lastNewEdge > STALLED) {
      addresses.grant((long) (SHARE_WHEN_STALLED * (meter.cost() - lastInspection)));
    }
    lastInspection = meter.cost();
    List<Case> checked = addresses.checkSome(sample);
    for (Case one : sample.subList(0, Math.min(sample.size(), checked.size()))) {
      pathsChecked[slotOf(one.run())] = one.run().path();
    }
    checked.forEach(this::suspect);
    if (initialisation.isPresent()) {
      initialisation.get().checkSome(sample).forEach(this::suspect);
    }
    leaks.checkSome(List.of()).forEach(this::suspect);
    while (!crashes.isEmpty() && confirmations.isOpen()) {
      examineCrash(crashes.removeFirst());
    }
    if (!overruns.isEmpty() && meter.cost() > lastHangCheck + hangCheckInterval) {
      lastHangCheck = meter.cost();
      suspects.examine(overruns.removeFirst());
    }
  }

  /** Once the search is over: confirms the suspects, and clears the backlog for a while. */
  void finish(Duration time) throws IOException {
    Meter overtime = new Meter(new Budget(time, Long.MAX_VALUE));
    try {
      while (!addresses.isIdle()) {
        addresses.checkNext(overtime).forEach(this::suspect);
      }
      while (initialisation.isPresent() && !initialisation.get().isIdle()) {
        initialisation.get().checkNext(overtime).forEach(this::suspect);
      }
      while (!leaks.isIdle()) {
        leaks.checkNext(overtime).forEach(this::suspect);
      }
    } catch (Meter.BudgetSpent _) {
      // The rest is checked when the campaign is resumed.
    }
    while (!crashes.isEmpty()) {
      examineCrash(crashes.removeFirst());
    }
    if (!overruns.isEmpty()) {
      suspects.examine(overruns.removeFirst());
    }
  }

  private int slotOf(Execution run) {
    return Math.floorMod(run.path(), pathsChecked.length);
  }

  private void suspect(Case one) {
    Outcome outcome = one.run().outcome();
    if (outcome instanceof Outcome.Crashed
        && !confirmed.contains(outcome)
        && tries.merge(outcome, 1, Integer::sum) <= TRIES_PER_SIGNATURE) {
      crashes.add(suspectOf(one));
    }
  }

  private void examineCrash(Suspect suspect) throws IOException {
    if (!confirmed.contains(suspect.outcome())) {
      confirmations.spend(Costs.CONFIRMATION);
      if (suspects.examine(suspect)) {
        confirmed.add(suspect.outcome());
      }
    }
  }

  private Suspect suspectOf(Case one) {
    Execution run = one.run();
    return new Suspect(run.input(), one.origin(), run.outcome(), budget.elapsed(), budget.runs());
  }
}
