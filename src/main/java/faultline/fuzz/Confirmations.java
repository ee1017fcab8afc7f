package faultline.fuzz;

import faultline.exec.Outcome;
import faultline.fuzz.Suspects.Suspect;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * One worker's suspects, waiting for a fresh process. That takes from milliseconds to seconds, so
 * it is held to a share of the time. It changes nothing in the search, and alone may go by the
 * clock.
 */
final class Confirmations {
  private static final double SHARE = 0.1;
  private static final int TRIES_PER_SIGNATURE = 3;
  private static final int MAX_OVERRUNS = 16;

  /** The first seconds find the most. Starting the symboliser can wait. */
  private static final Duration FIRST = Duration.ofSeconds(2);

  /** Confirming a hang takes about four time limits, and is worth less than a crash. */
  private static final int TIME_LIMITS_BETWEEN_OVERRUNS = 100;

  private static final Duration LAST_OVERRUNS = Duration.ofSeconds(6);

  private final Suspects suspects;
  private final Budget budget;
  private final Duration overrunInterval;
  private final Map<Outcome, Integer> tries = new HashMap<>();
  private final Set<Outcome> confirmed = new HashSet<>();
  private final Deque<Suspect> crashes = new ArrayDeque<>();
  private final Deque<Suspect> overruns = new ArrayDeque<>();
  private Duration spent = Duration.ZERO;
  private Duration nextOverrun;

  Confirmations(Suspects suspects, Budget budget, Duration timeLimit) {
    this.suspects = suspects;
    this.budget = budget;
    overrunInterval = timeLimit.multipliedBy(TIME_LIMITS_BETWEEN_OVERRUNS);
    nextOverrun = overrunInterval;
  }

  /** Only the first few with each signature are kept. */
  void addCrash(Checker.Case crash) {
    if (tries.merge(crash.run().outcome(), 1, Integer::sum) <= TRIES_PER_SIGNATURE) {
      crashes.add(suspectOf(crash));
    }
  }

  boolean hasRoomForOverrun() {
    return overruns.size() < MAX_OVERRUNS;
  }

  void addOverrun(Checker.Case overrun) {
    overruns.add(suspectOf(overrun));
  }

  void examineDue() throws IOException {
    Duration now = budget.elapsed();
    while (!crashes.isEmpty() && spent.toNanos() < SHARE * now.minus(FIRST).toNanos()) {
      Duration start = budget.elapsed();
      examineCrash(crashes.removeFirst());
      spent = spent.plus(budget.elapsed().minus(start));
    }
    if (!overruns.isEmpty() && now.compareTo(nextOverrun) > 0) {
      nextOverrun = now.plus(overrunInterval);
      suspects.examine(overruns.removeFirst());
    }
  }

  /** Every crash; and as many overruns as a user can be asked to wait for. */
  void examineRest() throws IOException {
    while (!crashes.isEmpty()) {
      examineCrash(crashes.removeFirst());
    }
    Duration end = budget.elapsed().plus(LAST_OVERRUNS);
    while (!overruns.isEmpty() && budget.elapsed().compareTo(end) < 0) {
      suspects.examine(overruns.removeFirst());
    }
  }

  private void examineCrash(Suspect suspect) throws IOException {
    if (!confirmed.contains(suspect.outcome()) && suspects.examine(suspect)) {
      confirmed.add(suspect.outcome());
    }
  }

  private Suspect suspectOf(Checker.Case one) {
    return new Suspect(
        one.run().input(), one.origin(), one.run().outcome(), budget.elapsed(), budget.runs());
  }
}
