package faultline.program;

/** What an instruction works on. */
public sealed interface Operand permits Instruction, Parameter, Constant {
  Shape shape();

  /** Whether it is an integer or a pointer, whose value fits in a {@code long}. */
  default boolean isScalar() {
    return shape().isInteger() || shape().isPointer();
  }
}
