package faultline.symbolic;

import faultline.program.Opcode;
import faultline.program.Relation;

/** What a {@link Term} does with its operands. */
sealed interface Operation {
  /** Nothing: it has its value whatever the unknowns are. */
  record Fixed() implements Operation {}

  /** A byte of the input that the solver may choose. */
  record InputByte(int offset) implements Operation {}

  /** The value of a step, which the solver may choose. */
  record Freed(int time) implements Operation {}

  /** One of the arithmetic opcodes. */
  record Binary(Opcode opcode) implements Operation {}

  record Compare(Relation relation) implements Operation {}

  /** Whether an addition, subtraction or multiplication has a result that does not fit. */
  record Overflow(Opcode opcode, boolean signed) implements Operation {}

  /** The bits from {@code low} upwards. */
  record Extract(int low) implements Operation {}

  record Extend(boolean signed) implements Operation {}

  /** The first operand above the second. */
  record Concatenate() implements Operation {}

  /** The second operand if the first is 1, else the third. */
  record Choose() implements Operation {}
}
