package faultline.libc;

import java.util.stream.Stream;

/** An address or a length in the model of a library call. */
public sealed interface Quantity {
  /** In place of an argument's number, where there is none. */
  int NONE = -1;

  /** By its number, from 0. */
  record Argument(int index) implements Quantity {}

  /** What the call returns. */
  record Result() implements Quantity {}

  /** The same for every call. */
  record Fixed(long value) implements Quantity {}

  /** Of two others. */
  record Sum(Quantity left, Quantity right) implements Quantity {}

  /** Of two others. */
  record Product(Quantity left, Quantity right) implements Quantity {}

  /** The size of the heap block that an argument points to. */
  record BlockSize(int pointer) implements Quantity {}

  /** One that only the running program can tell, so that it has to be noted in the trace. */
  sealed interface Note extends Quantity {
    /** Whether it is taken once the call has returned. */
    boolean late();
  }

  /**
   * The bytes of the string at an argument, with its terminator. It is noted as negative if the
   * string runs into memory that is not its own.
   *
   * @param limit the argument that says how many bytes to look at, or {@link #NONE}
   */
  record Text(int pointer, int limit, boolean late) implements Note {}

  /**
   * How far a file has been read, if it is the input; else -1.
   *
   * @param file the argument, or {@link #NONE} for standard input
   * @param buffered whether that is a {@code FILE}, and not a descriptor
   */
  record Position(int file, boolean buffered) implements Note {
    @Override
    public boolean late() {
      return false;
    }
  }

  /**
   * Where in the input {@code istream::read} has just read from, if it did; else -1. The stream is
   * argument 0, the bytes are at argument 1, and argument 2 counts them.
   */
  record StreamOffset() implements Note {
    @Override
    public boolean late() {
      return true;
    }
  }

  /** The pointer that the call leaves where an argument points. */
  record Pointee(int pointer) implements Note {
    @Override
    public boolean late() {
      return true;
    }
  }

  /** The quantities that it is made of, or else itself. */
  default Stream<Quantity> leaves() {
    return switch (this) {
      case Sum(Quantity a, Quantity b) -> Stream.concat(a.leaves(), b.leaves());
      case Product(Quantity a, Quantity b) -> Stream.concat(a.leaves(), b.leaves());
      default -> Stream.of(this);
    };
  }
}
