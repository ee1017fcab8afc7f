package faultline.program;

import java.util.Arrays;

/** What an instruction does. Each says what its operands are, where LLVM's manual does not. */
public enum Opcode {
  RETURN(1),
  /** No operand for a jump; else the condition, and the first successor is taken if it holds. */
  BRANCH(2),
  /** The value alone. The first successor is the default; see {@link Detail.Cases}. */
  SWITCH(3),
  /** The address alone. */
  INDIRECT_BRANCH(4),
  UNREACHABLE(7),
  ADD(8),
  SUBTRACT(10),
  MULTIPLY(12),
  DIVIDE_UNSIGNED(14),
  DIVIDE_SIGNED(15),
  REMAINDER_UNSIGNED(17),
  REMAINDER_SIGNED(18),
  SHIFT_LEFT(20),
  SHIFT_RIGHT_UNSIGNED(21),
  SHIFT_RIGHT_SIGNED(22),
  AND(23),
  OR(24),
  XOR(25),
  /** The number of elements; see {@link Detail.Slot}. */
  ALLOCA(26),
  /** The address. */
  LOAD(27),
  /** The value, then the address. */
  STORE(28),
  /**
   * getelementptr: the base, then those indices that are not constant; see {@link Detail.Offset}.
   */
  OFFSET(29),
  TRUNCATE(30),
  ZERO_EXTEND(31),
  SIGN_EXTEND(32),
  /** The same bits as another type: ptrtoint, inttoptr, bitcast or freeze. */
  REINTERPRET(39, 40, 41, 68),
  /** Of integers or pointers; see {@link Relation}. */
  COMPARE(42),
  /** One for each of {@link Detail.Incoming}'s blocks. */
  PHI(44),
  /** The arguments, then the callee. An invoke is a call that ends its block. */
  CALL(45, 5),
  SELECT(46),
  /** extractvalue: the structure alone; see {@link Detail.Member}. */
  MEMBER(53),
  /** cmpxchg or atomicrmw: the address, then the values. */
  ATOMIC(56, 57),
  LANDING_PAD(59),
  /** Floating-point, vector and aggregate work. */
  OTHER;

  private static final Opcode[] BY_NUMBER = new Opcode[128];

  static {
    Arrays.fill(BY_NUMBER, OTHER);
    for (Opcode opcode : values()) {
      Arrays.stream(opcode.numbers).forEach(number -> BY_NUMBER[number] = opcode);
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to it.
  private final int[] numbers;

  Opcode(int... numbers) {
    this.numbers = numbers;
  }

  /** From LLVMOpcode in llvm-c/Core.h, whose values are stable. */
  static Opcode of(int number) {
    return BY_NUMBER[number];
  }

  /** Whether it works out an integer from two others. */
  public boolean isArithmetic() {
    return compareTo(ADD) >= 0 && compareTo(XOR) <= 0;
  }

  public boolean isDivision() {
    return compareTo(DIVIDE_UNSIGNED) >= 0 && compareTo(REMAINDER_SIGNED) <= 0;
  }

  /** Whether it gives its one operand another type. */
  public boolean isCast() {
    return compareTo(TRUNCATE) >= 0 && compareTo(REINTERPRET) <= 0;
  }
}
