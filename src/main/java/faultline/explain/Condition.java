package faultline.explain;

import faultline.exec.Intervention;
import faultline.exec.Intervention.Range;
import faultline.exec.Observation;
import faultline.exec.Plan;
import faultline.exec.Watch;
import faultline.instrument.Point;
import faultline.program.Instruction;
import faultline.program.Opcode;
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
    Expression text = text(range, expressions);
    return also == null ? text : text(also, expressions).and(text);
  }

  private Stream<Range> ranges() {
    return Stream.concat(Stream.of(range), Stream.ofNullable(also));
  }

  private static Expression text(Range range, Expressions expressions) {
    Watch watch = range.watch();
    Point point = watch.point();
    boolean upward = range.most() == Long.MAX_VALUE;
    long bound = upward ? range.least() : range.most();
    if (point.shape().bits() == 1) {
      return expressions.condition(point.subject(), bound != 0);
    }
    Expression value = expressions.of(point.subject());
    String relation = range.least() == range.most() ? "==" : upward ? ">=" : "<=";
    Watch other = watch.minus();
    if (other != null) {
      Expression right = expressions.of(other.point().subject());
      long margin = upward ? bound : -bound;
      return margin == 1
          ? value.compared(relation.substring(0, 1), right)
          : value.compared(relation, right.plus(bound));
    }
    if (!upward && bound == watch.key(0) && !watch.signed()) {
      return value.compared("==", Expression.literal(point.shape().isPointer() ? "NULL" : "0"));
    }
    if (watch.signed() && range.least() == Long.MIN_VALUE && bound == -1) {
      return value.compared("<", Expression.literal("0"));
    }
    boolean large =
        !watch.signed() && Long.compareUnsigned(watch.value(bound), Integer.MAX_VALUE) > 0;
    return value.compared(relation, Expression.literal(watch.format(bound) + (large ? "u" : "")));
  }

  /** Whether it is just the way that a branch of the program went. */
  boolean isBranch() {
    return also == null && instruction().is(Opcode.BRANCH);
  }
}
