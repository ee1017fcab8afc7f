package faultline.explain;

import faultline.model.Place;
import faultline.trace.Step;
import org.jspecify.annotations.Nullable;

/**
 * One method's reason to suspect a line.
 *
 * @param step of the crashing run, on that line unless the line only declares something
 * @param strength from 0 to about 1
 * @param evidence one clause for the reader, such as "{@code n - 4} wraps"
 * @param condition under which the program crashes, if the clue has one that a guard can test
 * @param certain whether the line's part in the fault is a fact, which no experiment need bear out
 */
record Clue(
    Method method,
    Step step,
    Place place,
    double strength,
    String evidence,
    @Nullable Condition condition,
    boolean certain) {
  /** Below this strength a clue counts in the ranking, but is not worth a reader's time. */
  static final double WEAK = 0.3;

  /** For the step's own line or, if that is in a system header, the project's that called it. */
  Clue(Method method, Step step, double strength, String evidence, @Nullable Condition condition) {
    this(
        method,
        step,
        Helpers.ownPlace(step),
        strength,
        evidence,
        // A header's names mean nothing on the project's line.
        Helpers.inProject(step).equals(step) ? condition : null,
        false);
  }

  Clue(Method method, Step step, double strength, String evidence) {
    this(method, step, strength, evidence, null);
  }

  Clue withoutCondition() {
    return new Clue(method, step, place, strength, evidence, null, certain);
  }
}
