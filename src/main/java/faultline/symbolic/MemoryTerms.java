package faultline.symbolic;

import faultline.program.Constant;
import faultline.program.Global;
import faultline.program.Opcode;
import faultline.trace.Lineage;
import faultline.trace.Piece;
import faultline.trace.Step;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The terms of bytes in memory. Addresses are taken as they were: an index from the input does not
 * make what it picks depend on the input.
 */
record MemoryTerms(Run run, BitSet unknownBytes, Function<Step, Term> terms) {
  @Nullable Term loaded(Step load) {
    int size = load.instruction().accessSize();
    int bits = load.instruction().shape().bits();
    if (size > Long.BYTES) {
      return null;
    }
    List<Piece> pieces = load.reads();
    if (pieces.size() == 1 && isWholeStore(pieces.getFirst(), size)) {
      return terms.apply(pieces.getFirst().step());
    }
    Term value = null;
    for (int i = 0; i < size; i++) {
      Term next = byteAt(pieces, load.operandValue(0) + i);
      next = next == null ? Term.fixed(load.value() >>> (Byte.SIZE * i), Byte.SIZE) : next;
      value = value == null ? next : next.above(value);
    }
    return value == null ? null : value.resized(bits, false);
  }

  private static boolean isWholeStore(Piece piece, int size) {
    return piece.step().ran(Opcode.STORE)
        && piece.length() == size
        && piece.step().instruction().accessSize() == size;
  }

  /** Null if the history does not say what was there. */
  @Nullable Term byteAt(List<Piece> pieces, long address) {
    for (Piece piece : pieces) {
      if (address >= piece.address() && address < piece.address() + piece.length()) {
        return byteOf(new Piece(piece.step(), address, 1));
      }
    }
    return null;
  }

  private @Nullable Term byteOf(Piece copy) {
    Piece piece = copy;
    while (piece.step().role() == Step.Role.COPY) {
      List<Piece> sources = piece.sources();
      if (sources.isEmpty()) {
        return null;
      }
      piece = sources.getFirst();
    }
    Step writer = piece.step();
    if (writer.ran(Opcode.STORE) && writer.instruction().operand(0).isScalar()) {
      Term stored = terms.apply(writer);
      int low = piece.offset() * Byte.SIZE;
      return low + Byte.SIZE <= stored.bits() ? stored.extract(low, Byte.SIZE) : null;
    }
    int offset = piece.inputOffset().orElse(Integer.MAX_VALUE);
    byte[] input = run.input().bytes();
    if (offset >= input.length) {
      return null;
    }
    return unknownBytes.get(offset)
        ? Term.leaf(new Operation.InputByte(offset), input[offset], Byte.SIZE)
        : Term.fixed(input[offset], Byte.SIZE);
  }

  /** What a pointer into a constant array points to, one character for each byte; else empty. */
  String constantAt(Step pointer) {
    Step origin = Lineage.ofPointer(pointer).origin();
    Constant.Address address = origin.constantAddress().orElse(null);
    if (address != null
        && address.symbol() instanceof Global global
        && global.isReadOnly()
        && global.initialiser() instanceof Constant.Bytes(String bytes)) {
      long start = address.offset() + pointer.value() - origin.value();
      return start >= 0 && start < bytes.length() ? bytes.substring((int) start) : "";
    }
    return "";
  }
}
