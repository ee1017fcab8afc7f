package faultline.trace;

import faultline.program.Opcode;
import faultline.trace.Step.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Some of the bytes that one step wrote to memory. With no length, just the step. */
public record Piece(Step step, long address, int length) {
  public static Piece of(Step step) {
    return new Piece(step, 0, 0);
  }

  /** How far into what the step wrote it begins. */
  public int offset() {
    return length == 0 ? 0 : (int) (address - step.destination());
  }

  /** Where in the input these bytes are, if the step read them from there. */
  public OptionalInt inputOffset() {
    return step.role() == Role.INPUT && step.inputOffset() >= 0
        ? OptionalInt.of(step.inputOffset() + offset())
        : OptionalInt.empty();
  }

  /** Whether these bytes are as an allocation left them, without a value. */
  public boolean isUnwritten() {
    return length > 0 && (step.ran(Opcode.ALLOCA) || step.ran(Opcode.CALL));
  }

  /** The memory that they come from. For a copy, only that of these very bytes. */
  public List<Piece> sources() {
    if (step.role() != Role.COPY || length == 0) {
      return isUnwritten() ? List.of() : step.reads();
    }
    long start = sourceAddress();
    List<Piece> sources = new ArrayList<>();
    for (Piece read : step.reads()) {
      long from = Math.max(start, read.address);
      long to = Math.min(start + length, read.address + read.length);
      if (from < to) {
        sources.add(new Piece(read.step, from, (int) (to - from)));
      }
    }
    return sources;
  }

  /** Of a copy: where these bytes were copied from. */
  public long sourceAddress() {
    return step.origin() + offset();
  }
}
