package faultline.options.machine;

import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Relation;
import faultline.program.Shape;

/** Works out the instructions that only compute. */
final class Arithmetic {
  private static final int CASE_BIT = 0x20;

  private Arithmetic() {}

  static Value binary(Instruction instruction, Value a, Value b) {
    Shape shape = instruction.shape();
    Opcode opcode = instruction.opcode();
    long tag = Tags.merge(a.tag(), b.tag());
    if (!Tags.isKnown(tag) || !instruction.isScalar() || (opcode.isDivision() && b.bits() == 0)) {
      return new Value(0, tag | Tags.UNKNOWN);
    }
    long x = a.bits();
    long y = b.bits();
    long result =
        switch (opcode) {
          case ADD -> x + y;
          case SUBTRACT -> x - y;
          case MULTIPLY -> x * y;
          case DIVIDE_SIGNED -> x / y;
          case REMAINDER_SIGNED -> x % y;
          case DIVIDE_UNSIGNED ->
              Long.divideUnsigned(shape.extend(x, false), shape.extend(y, false));
          case REMAINDER_UNSIGNED ->
              Long.remainderUnsigned(shape.extend(x, false), shape.extend(y, false));
          case SHIFT_LEFT -> x << y;
          case SHIFT_RIGHT_SIGNED -> x >> y;
          case SHIFT_RIGHT_UNSIGNED -> shape.extend(x, false) >>> y;
          case AND -> x & y;
          case OR -> x | y;
          case XOR -> x ^ y;
          default -> throw new IllegalArgumentException(opcode.name());
        };
    // Masking a letter, or changing its case, leaves it that letter.
    boolean sameLetter =
        Tags.isCharacter(a.tag()) && y != 0 && opcode != Opcode.MULTIPLY && isSameLetter(x, result);
    return new Value(fit(result, shape), sameLetter ? a.tag() : tag);
  }

  static boolean isSameLetter(long a, long b) {
    return (a | CASE_BIT) == (b | CASE_BIT);
  }

  static Value cast(Instruction instruction, Value value) {
    Shape from = instruction.operand(0).shape();
    long bits =
        instruction.is(Opcode.ZERO_EXTEND) || instruction.is(Opcode.SIGN_EXTEND)
            ? from.extend(value.bits(), instruction.is(Opcode.SIGN_EXTEND))
            : value.bits();
    return new Value(fit(bits, instruction.shape()), value.tag());
  }

  /** Widening with the sign keeps the unsigned order too, so the width does not matter. */
  static Value compare(Relation relation, Value a, Value b) {
    if (!a.isKnown() || !b.isKnown()) {
      return Value.UNKNOWN;
    }
    int order =
        relation.isSigned()
            ? Long.compare(a.bits(), b.bits())
            : Long.compareUnsigned(a.bits(), b.bits());
    return Value.of(relation.holds(order) ? 1 : 0);
  }

  /** As a value of this shape is held: widened with its sign, but a truth value is 0 or 1. */
  static long fit(long bits, Shape shape) {
    return shape.isInteger() ? shape.extend(bits, shape.bits() > 1) : bits;
  }
}
