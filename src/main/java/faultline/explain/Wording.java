package faultline.explain;

import faultline.exec.Intervention.Range;
import faultline.exec.Watch;
import faultline.instrument.Point;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.source.Expression;
import faultline.source.Expressions;
import java.util.Optional;

/** Writes conditions in C. */
record Wording(Expressions expressions) {
  Expression of(Condition condition) {
    Expression text = of(condition.range());
    return condition.also() == null ? text : of(condition.also()).and(text);
  }

  /** What is seen at a point. The result of a call goes by the variable that takes it, if any. */
  Expression name(Point point) {
    Expression value =
        receiver(point).map(expressions::accessed).orElseGet(() -> expressions.of(point.subject()));
    if (point.isLength()) {
      return value.passedTo("strlen");
    }
    boolean argument = point.slot() < Point.MAX_OPERANDS && point.instruction().is(Opcode.CALL);
    return value.isKnown() || !argument
        ? value
        : Expression.described("argument " + (point.slot() + 1));
  }

  /** The store that gives a name to a value which cannot be written out again. */
  Optional<Instruction> receiver(Point point) {
    if (point.slot() != Point.RESULT || expressions.of(point.subject()).exact()) {
      return Optional.empty();
    }
    Instruction value = point.instruction();
    while (value.users().size() == 1 && widens(value.users().getFirst())) {
      value = value.users().getFirst();
    }
    Operand stored = value;
    return value.users().stream()
        .filter(user -> user.is(Opcode.STORE) && user.operand(0).equals(stored))
        .filter(store -> expressions.accessed(store).isKnown())
        .findFirst();
  }

  private static boolean widens(Instruction cast) {
    return cast.is(Opcode.SIGN_EXTEND) || cast.is(Opcode.ZERO_EXTEND);
  }

  private Expression of(Range range) {
    Watch watch = range.watch();
    Point point = watch.point();
    boolean upward = range.most() == Long.MAX_VALUE && range.least() != range.most();
    long bound = upward ? range.least() : range.most();
    if (point.shape().bits() == 1) {
      return expressions.condition(point.subject(), bound != 0);
    }
    Expression value = name(point);
    String relation = range.least() == range.most() ? "==" : upward ? ">=" : "<=";
    Watch other = watch.minus();
    if (other != null) {
      Expression right = name(other.point());
      return bound == (upward ? 1 : -1)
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
}
