package faultline.explain;

import faultline.exec.Intervention;
import faultline.exec.Intervention.Range;
import faultline.exec.Observation;
import faultline.exec.Plan;
import faultline.exec.Watch;
import faultline.program.Instruction;
import faultline.source.Expression;
import faultline.source.Expressions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A predicate on the values at one point of the program, which a guard can test there.
 *
 * @param range open at one end, or a single key
 * @param also a second part, on a value that was seen earlier
 */
record Condition(Range range, @Nullable Range also) {
  static Condition atLeast(Watch watch, long key) {
    return new Condition(new Range(watch, key, Long.MAX_VALUE), null);
  }

  static Condition atMost(Watch watch, long key) {
    return new Condition(new Range(watch, Long.MIN_VALUE, key), null);
  }

  static Condition exactly(Watch watch, long key) {
    return new Condition(new Range(watch, key, key), null);
  }

  /** The key between two, for bisecting. It cannot overflow. */
  static long midway(long one, long other) {
    return (one & other) + ((one ^ other) >> 1);
  }

  Condition and(Condition earlier) {
    return new Condition(range, earlier.range);
  }

  Instruction instruction() {
    return range.watch().point().instruction();
  }

  Intervention guard() {
    return new Intervention.Guard(range, also);
  }

  List<Watch> watches() {
    return ranges().map(Range::watch).toList();
  }

  /** With the earlier part first, which matters where both watch one point. */
  Plan plan() {
    return new Plan(watches().reversed());
  }

  /** Whether a run's values leave room for it: an equality may have held between the extremes. */
  boolean mayHaveHeldIn(Observation run, Plan plan) {
    return ranges()
        .allMatch(part -> {
          int watch = plan.number(part.watch());
          return run.count(watch) > 0
              && run.least(watch) <= part.most()
              && run.most(watch) >= part.least();
        });
  }

  /** Whether each part held at some time in a run. */
  boolean heldIn(Observation run, Plan plan) {
    return ranges()
        .allMatch(part -> {
          int watch = plan.number(part.watch());
          return run.count(watch) > 0 && (part.has(run.least(watch)) || part.has(run.most(watch)));
        });
  }

  /** In C. It is exact if it can be put into the source as it stands. */
  Expression text(Expressions expressions) {
    return new Wording(expressions).of(this);
  }

  private Stream<Range> ranges() {
    return Stream.concat(Stream.of(range), Stream.ofNullable(also));
  }
}
