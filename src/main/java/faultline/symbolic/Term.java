package faultline.symbolic;

import faultline.program.Opcode;
import faultline.program.Relation;
import faultline.program.Shape;
import java.math.BigInteger;
import java.util.List;

/**
 * A bit vector of up to 64 bits, as a function of some unknowns. A truth value has one bit. Each
 * term knows the value that it had in the recorded run. Equal only to itself.
 */
public final class Term {
  public static final Term TRUE = fixed(1, 1);

  final Operation operation;
  final List<Term> operands;
  final int depth;
  private final int bits;
  private final long value;

  private Term(Operation operation, int bits, long value, List<Term> operands) {
    this.operation = operation;
    this.operands = operands;
    this.bits = bits;
    this.value = value << -bits >>> -bits;
    int deepest = 0;
    for (Term operand : operands) {
      deepest = Math.max(deepest, operand.depth);
    }
    depth = deepest + 1;
  }

  public static Term fixed(long value, int bits) {
    return leaf(new Operation.Fixed(), value, bits);
  }

  static Term leaf(Operation operation, long value, int bits) {
    return new Term(operation, bits, value, List.of());
  }

  private static Term of(Operation operation, int bits, long value, Term... operands) {
    for (Term operand : operands) {
      if (!operand.isFixed()) {
        return new Term(operation, bits, value, List.of(operands));
      }
    }
    return fixed(value, bits);
  }

  public int bits() {
    return bits;
  }

  /** In the recorded run, widened without sign. */
  public long value() {
    return value;
  }

  /** Whether no unknown goes into it. */
  public boolean isFixed() {
    return operation instanceof Operation.Fixed;
  }

  /** As SMT-LIB has it, but for a division by zero, which ends a run and here gives 0. */
  public Term apply(Opcode opcode, Term right) {
    long other = right.value;
    boolean shiftsOut = Long.compareUnsigned(other, bits) >= 0;
    long result =
        opcode.isDivision() && other == 0
            ? 0
            : switch (opcode) {
              case ADD -> value + other;
              case SUBTRACT -> value - other;
              case MULTIPLY -> value * other;
              case DIVIDE_UNSIGNED -> Long.divideUnsigned(value, other);
              case DIVIDE_SIGNED -> signed() / right.signed();
              case REMAINDER_UNSIGNED -> Long.remainderUnsigned(value, other);
              case REMAINDER_SIGNED -> signed() % right.signed();
              case SHIFT_LEFT -> shiftsOut ? 0 : value << other;
              case SHIFT_RIGHT_UNSIGNED -> shiftsOut ? 0 : value >>> other;
              case SHIFT_RIGHT_SIGNED -> signed() >> (shiftsOut ? Long.SIZE - 1 : other);
              case AND -> value & other;
              case OR -> value | other;
              case XOR -> value ^ other;
              default -> throw new IllegalArgumentException(opcode + " is not arithmetic");
            };
    return of(new Operation.Binary(opcode), bits, result, this, right);
  }

  public Term is(Relation relation, Term right) {
    int order =
        relation.isSigned()
            ? Long.compare(signed(), right.signed())
            : Long.compareUnsigned(value, right.value);
    return of(new Operation.Compare(relation), 1, relation.holds(order) ? 1 : 0, this, right);
  }

  public Term is(Relation relation, long right) {
    return is(relation, fixed(right, bits));
  }

  /** Whether adding, subtracting or multiplying gives a number that does not fit. */
  public Term overflows(Opcode opcode, boolean signed, Term right) {
    BigInteger exact =
        switch (opcode) {
          case ADD -> number(signed).add(right.number(signed));
          case SUBTRACT -> number(signed).subtract(right.number(signed));
          default -> number(signed).multiply(right.number(signed));
        };
    boolean fits = exact.equals(fixed(exact.longValue(), bits).number(signed));
    return of(new Operation.Overflow(opcode, signed), 1, fits ? 0 : 1, this, right);
  }

  public Term and(Term other) {
    if (isFixed() || other.isFixed()) {
      Term known = isFixed() ? this : other;
      return known.value == 0 ? known : isFixed() ? other : this;
    }
    return apply(Opcode.AND, other);
  }

  public Term or(Term other) {
    return not().and(other.not()).not();
  }

  public Term not() {
    return apply(Opcode.XOR, TRUE);
  }

  /** Of a truth value: {@code then} if it holds. */
  Term choose(Term then, Term otherwise) {
    Term chosen = value != 0 ? then : otherwise;
    return isFixed()
        ? chosen
        : of(new Operation.Choose(), then.bits, chosen.value, this, then, otherwise);
  }

  /** Truncated or widened. */
  public Term resized(int newBits, boolean signed) {
    return newBits <= bits
        ? extract(0, newBits)
        : of(new Operation.Extend(signed), newBits, signed ? signed() : value, this);
  }

  Term extract(int low, int count) {
    return count == bits ? this : of(new Operation.Extract(low), count, value >>> low, this);
  }

  Term above(Term low) {
    return of(
        new Operation.Concatenate(), bits + low.bits, value << low.bits | low.value, this, low);
  }

  /** Its value in the recorded run. */
  private BigInteger number(boolean signed) {
    return signed ? BigInteger.valueOf(signed()) : new BigInteger(Long.toUnsignedString(value));
  }

  private long signed() {
    return new Shape(Shape.Sort.INTEGER, bits).extend(value, true);
  }
}
