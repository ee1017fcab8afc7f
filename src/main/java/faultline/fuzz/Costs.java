package faultline.fuzz;

import faultline.exec.Execution;
import faultline.exec.Execution.Route;
import faultline.exec.Outcome;
import faultline.exec.Outcome.Stopped;
import faultline.model.TestCase;

/**
 * What work costs, counted in edges of the fast variant, which take about a nanosecond each. All
 * scheduling goes by these counts and never by the clock, so that a campaign can be repeated.
 */
final class Costs {
  static final long MILLISECOND = 1_000_000;

  /** Handing a batch to the program and getting it back. */
  static final long HAND_OVER = 8_000;

  /** A new snapshot, besides the program's own start-up. */
  static final long SNAPSHOT = 2 * MILLISECOND;

  static final long SANITIZED_SNAPSHOT = 15 * MILLISECOND;

  /** The system calls with which a program starts, as when it loads a locale. */
  static final long START_UP = 60_000;

  /** The other variants count only loops and calls, and are not optimised. */
  static final int SANITIZER_SLOWDOWN = 10;

  static final int COMPARING_SLOWDOWN = 12;

  private static final long RESTORE = 3_000;
  private static final long FRESH_PAGE = 1_500;
  private static final long CRASH = 15_000;
  private static final long FORK = 300_000;

  private static final int BYTES_TO_HOLD = 16 * TestCase.MAX_BYTES;

  private Costs() {}

  /** How many inputs of this size to have in memory at once, if {@code wanted} are too many. */
  static int copiesToHold(TestCase input, int wanted) {
    return Math.min(wanted, BYTES_TO_HOLD / (input.bytes().length + 1));
  }

  /** A run of the comparing variant. */
  static long ofLogging(long edges, int comparisons) {
    return COMPARING_SLOWDOWN * edges + 200L * comparisons;
  }

  static long of(Execution run) {
    return run.cost()
        + run.freshPages() * FRESH_PAGE
        + run.input().bytes().length
        + (run.route() == Route.FORKED ? FORK : RESTORE)
        + switch (run.outcome()) {
          case Outcome.Crashed _ -> CRASH;
          case Stopped.OUT_OF_TIME, Stopped.OUT_OF_MEMORY -> 100 * MILLISECOND;
          default -> 0;
        };
  }
}
