package faultline.explain;

import faultline.trace.Step;
import org.jspecify.annotations.Nullable;

/**
 * One method's reason to suspect a line.
 *
 * @param step of the crashing run, on that line
 * @param strength from 0 to 1
 * @param evidence one clause for the reader, such as "{@code n - 4} wraps"
 * @param condition under which the program crashes, if the clue has one that a guard can test
 * @param certain whether the line's part in the fault is a fact, which no experiment need bear out
 */
record Clue(
    Method method,
    Step step,
    double strength,
    String evidence,
    @Nullable Condition condition,
    boolean certain) {
  /** Below this strength a clue counts in the ranking, but is not worth a reader's time. */
  static final double WEAK = 0.3;

  Clue(Method method, Step step, double strength, String evidence, @Nullable Condition condition) {
    this(method, step, strength, evidence, condition, false);
  }

  Clue(Method method, Step step, double strength, String evidence) {
    this(method, step, strength, evidence, null);
  }
}
