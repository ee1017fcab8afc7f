package faultline.model;

import java.util.Arrays;

/** One run's whole input: a command line and bytes. Nobody changes the bytes once it is made. */
@SuppressWarnings("ArrayRecordComponent") // Copying on every access would slow the fuzzing loop.
public record TestCase(Arguments arguments, byte[] bytes) {
  /** The longest input that faultline runs. */
  public static final int MAX_BYTES = 1 << 20;

  public TestCase withBytes(byte[] other) {
    return new TestCase(arguments, other);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TestCase that
        && arguments.equals(that.arguments)
        && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return 31 * arguments.hashCode() + Arrays.hashCode(bytes);
  }
}
