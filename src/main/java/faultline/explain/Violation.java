package faultline.explain;

import faultline.program.Opcode;
import faultline.trace.Lineage;
import faultline.trace.Piece;
import faultline.trace.Step;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The condition that the crashing run broke, in terms of its steps. */
sealed interface Violation {
  /** The access, division, call or decision at which it broke it. */
  Step step();

  /** What a backward slice starts from, besides {@link #step}. */
  default List<Piece> roots() {
    return List.of();
  }

  /** Whether the history shows where its pointer was made, and it needs no earlier events. */
  default boolean isTracedToItsStart() {
    return switch (this) {
      case BadPointer it -> !it.pointer.origin().ran(Opcode.LOAD);
      case Other _ -> false;
      default -> true;
    };
  }

  /**
   * An access, or a library call, left the object that its pointer was meant for.
   *
   * @param address the first byte that was outside
   * @param lengths the call's integer arguments
   */
  record OutOfBounds(
      Step step, Lineage pointer, MemoryObject object, long address, List<Step> lengths)
      implements Violation {}

  /**
   * A library call looked for the end of a string, and came to the end of its object.
   *
   * @param content what last wrote the string's final bytes
   */
  record Unterminated(Step step, Lineage pointer, MemoryObject object, List<Piece> content)
      implements Violation {
    @Override
    public List<Piece> roots() {
      return content;
    }
  }

  /** A pointer that was null, or that belongs to no object, was used. */
  record BadPointer(Step step, Lineage pointer, boolean isNull) implements Violation {}

  /** A block was used or freed after it had been freed, or a local variable after its time. */
  record Dangling(Step step, Lineage pointer, MemoryObject object) implements Violation {
    @Override
    public List<Piece> roots() {
      return Optional.ofNullable(object.release()).map(Piece::of).stream().toList();
    }
  }

  /** A division by 0, or of the least integer by -1. */
  record Division(Step step, Step divisor) implements Violation {}

  /**
   * A format for printf or scanf came from the input.
   *
   * @param content what wrote it
   */
  record Format(Step step, Lineage pointer, List<Piece> content) implements Violation {
    @Override
    public List<Piece> roots() {
      return content;
    }
  }

  /** The run went by a value that {@code load} took from memory which nothing had written. */
  record Uninitialised(Step step, Step load) implements Violation {}

  /**
   * A block was never freed.
   *
   * @param step the last that had its address
   */
  record Leak(Step step, MemoryObject object) implements Violation {
    @Override
    public List<Piece> roots() {
      return List.of(Piece.of(object.origin()));
    }
  }

  /**
   * The program ended itself: by an assertion, an abort, a trap or an exception.
   *
   * @param step the decision that led there
   */
  record Refusal(Step step) implements Violation {}

  /**
   * The stack ran out.
   *
   * @param cycle one round of the calls that filled it, innermost first
   */
  record Recursion(Step step, List<Step> cycle) implements Violation {
    @Override
    public List<Piece> roots() {
      return cycle.stream()
          .flatMap(call -> Stream.concat(Stream.of(call), call.arguments().stream()))
          .map(Piece::of)
          .toList();
    }
  }

  /** None of these, or one that happened in code without IR. */
  record Other(Step step) implements Violation {}
}
