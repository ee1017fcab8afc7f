package faultline.instrument;

import faultline.libc.Library;
import faultline.program.Instruction;
import faultline.program.Operand;
import faultline.program.Shape;
import java.util.Optional;

/**
 * A place where the traced variant calls a hook.
 *
 * @param slot the number of an operand, seen before the instruction runs, or one of the constants
 */
public record Point(Instruction instruction, int slot) {
  /** Operands from this one on have no hook. */
  public static final int MAX_OPERANDS = Library.MOST_ARGUMENTS;

  /** After the instruction, with its result. */
  public static final int RESULT = 48;

  /** Just before a call. */
  public static final int CALL = 49;

  /** Before a procedure's first instruction. */
  public static final int ENTRY = 50;

  /** A note for a library model, or where a structure passed by value has been copied to. */
  public static final int NOTE = 51;

  /** From this on: the length of the string at each argument of a library call that reads it. */
  public static final int LENGTHS = 56;

  public static final int SLOT_BITS = 6;

  /** The number by which the runtime knows it: its unit's key, its index and its slot. */
  public long id() {
    long site = instruction.site();
    return site - instruction.index() | (long) instruction.index() << SLOT_BITS | slot;
  }

  /** The {@link Instruction#site} in an id. */
  public static long siteOf(long id) {
    return id >>> Integer.SIZE << Integer.SIZE | (int) id >>> SLOT_BITS;
  }

  public static int slotOf(long id) {
    return (int) id & ((1 << SLOT_BITS) - 1);
  }

  /** What has the value that is seen here. */
  public Operand subject() {
    return slot < MAX_OPERANDS
        ? instruction.operand(slot)
        : isLength() ? instruction.operand(slot - LENGTHS) : instruction;
  }

  /** Whether what is seen is the length of the string at {@link #subject}. It cannot be altered. */
  public boolean isLength() {
    return slot >= LENGTHS;
  }

  /** Empty for an argument too far back to have a slot. */
  public static Optional<Point> length(Instruction call, int argument) {
    return Optional.of(new Point(call, LENGTHS + argument)).filter(it -> it.slot < 1 << SLOT_BITS);
  }

  public Shape shape() {
    return isLength() ? new Shape(Shape.Sort.INTEGER, Long.SIZE) : subject().shape();
  }
}
