package faultline.campaign;

import faultline.campaign.Progress.Advice;
import faultline.campaign.Progress.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tells from a search's figures what is holding it back. Thread-safe. */
final class Adviser {
  /** If so many runs have all taken one path, the command line is the likely cause. */
  private static final int RUNS_TO_JUDGE = 1000;

  private static final Duration TIME_TO_JUDGE_SPEED = Duration.ofSeconds(10);
  private static final int SLOW_RUNS_PER_SECOND = 100;
  private static final double LEAST_STABILITY = 0.9;

  /** Finds come ever more rarely, so a pause counts only if it is also half of the search. */
  private static final Duration SHORTEST_PLATEAU = Duration.ofMinutes(1);

  private final int workers;
  private final List<Advice> lasting = new CopyOnWriteArrayList<>();

  Adviser(int workers) {
    this.workers = workers;
  }

  /** A setback that the figures do not show, and that holds for the rest of the search. */
  void keep(String setback) {
    lasting.add(new Advice(setback, setback));
  }

  List<Advice> on(Status status, boolean foundSomething) {
    List<Advice> advice = new ArrayList<>(lasting);
    boolean enoughRuns = status.runs() >= RUNS_TO_JUDGE;
    if (enoughRuns && status.corpus().entries() == 1 && !foundSomething) {
      advice.add(
          new Advice(
              "standstill",
              "Every input so far takes the same path, so the program may not be reading it."
                  + " Check its arguments and the @@, and whether it needs an extension (-e); `faultline replay` shows what it prints."));
    } else if (isOnPlateau(status)) {
      advice.add(
          new Advice(
              "plateau",
              "No new code has been reached for %d min. Seeds that use other features (-i), a dictionary (-x) or other options of the program (--options) may get further; `faultline coverage` shows what is in the way."
                  .formatted(status.sinceNewEdge().toMinutes())));
    }
    double speed = status.runsPerSecond() / workers;
    if (status.elapsed().compareTo(TIME_TO_JUDGE_SPEED) >= 0 && speed < SLOW_RUNS_PER_SECOND) {
      advice.add(
          new Advice(
              "slow",
              "The program is slow: a run takes %d ms on average. Try smaller seeds, options that make it do less, or a lower -t."
                  .formatted(status.elapsed().toMillis() * workers / Math.max(1, status.runs()))));
    }
    if (enoughRuns && status.health().stability() < LEAST_STABILITY) {
      advice.add(
          new Advice(
              "unstable",
              "The program is unstable: only %d%% of inputs do the same twice, so chance passes for progress. If an option turns its threads or randomness off, add it."
                  .formatted((int) (100 * status.health().stability()))));
    }
    return advice;
  }

  private static boolean isOnPlateau(Status status) {
    return status.sinceNewEdge().compareTo(SHORTEST_PLATEAU) >= 0
        && status.sinceNewEdge().multipliedBy(2).compareTo(status.elapsed()) >= 0;
  }
}
