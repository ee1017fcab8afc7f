package faultline.libc;

import faultline.libc.Quantity.Note;
import faultline.libc.Quantity.Position;
import java.util.List;

/** One thing that a library call does. */
public sealed interface Effect {
  /** Returns a new heap block. */
  record Allocate(Quantity size, boolean zeroed) implements Effect {}

  /** Ends a heap block. */
  record Release(int pointer) implements Effect {}

  /** Looks at memory. All that the call returns or writes depends on it. */
  record Read(int pointer, Quantity length) implements Effect {}

  /** Writes bytes that it works out from its arguments and from what it has read. */
  record Write(int pointer, Quantity length) implements Effect {}

  /** Moves bytes unchanged. */
  record Copy(Quantity to, int pointer, Quantity length) implements Effect {}

  /**
   * Reads from a file into memory.
   *
   * @param offset where in the file it starts; often {@code position} itself
   */
  record Input(Quantity to, Quantity length, Note position, Quantity offset) implements Effect {}

  /** Returns the next byte of a file. */
  record InputByte(Position position) implements Effect {}

  /** Takes an argument as a format, as {@code printf} does. */
  record Format(int pointer) implements Effect {}

  /** The argument whose memory it works on, or {@link Quantity#NONE}. For a copy, the source. */
  default int pointer() {
    return Quantity.NONE;
  }

  default List<Quantity> quantities() {
    return switch (this) {
      case Allocate it -> List.of(it.size);
      case Read it -> List.of(it.length);
      case Write it -> List.of(it.length);
      case Copy it -> List.of(it.to, it.length);
      case Input it -> List.of(it.to, it.length, it.position, it.offset);
      case InputByte it -> List.of(it.position);
      case Release _, Format _ -> List.of();
    };
  }
}
