package faultline.trace;

import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Relation;
import faultline.program.Shape;

/** Works out the results that the trace leaves out. Values are widened without sign. */
final class Arithmetic {
  private Arithmetic() {}

  static long result(Instruction instruction, long left, long right) {
    return switch (instruction.opcode()) {
      case OFFSET -> left + ((Detail.Offset) instruction.detail()).constant();
      case SIGN_EXTEND -> instruction.shape().extend(signed(instruction, left), false);
      case TRUNCATE, ZERO_EXTEND, REINTERPRET -> instruction.shape().extend(left, false);
      case COMPARE -> holds(instruction, left, right) ? 1 : 0;
      default -> 0;
    };
  }

  private static boolean holds(Instruction comparison, long left, long right) {
    Relation relation = (Relation) comparison.detail();
    int order =
        relation.isSigned()
            ? Long.compare(signed(comparison, left), signed(comparison, right))
            : Long.compareUnsigned(left, right);
    return relation.holds(order);
  }

  private static long signed(Instruction instruction, long operand) {
    Shape shape = instruction.operand(0).shape();
    return shape.extend(operand, true);
  }
}
