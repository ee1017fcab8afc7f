package faultline.instrument;

import faultline.program.Instruction;
import faultline.program.Operand;
import faultline.program.Shape;

/**
 * A place where the traced variant calls a hook.
 *
 * @param slot the number of an operand, seen before the instruction runs, or one of the constants
 */
public record Point(Instruction instruction, int slot) {
  /** Operands from this one on have no hook. */
  public static final int MAX_OPERANDS = 48;

  /** After the instruction, with its result. */
  public static final int RESULT = 48;

  /** Just before a call. */
  public static final int CALL = 49;

  /** Before a procedure's first instruction. */
  public static final int ENTRY = 50;

  /** A note for a library model, or where a structure passed by value has been copied to. */
  public static final int NOTE = 51;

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
    return slot < MAX_OPERANDS ? instruction.operand(slot) : instruction;
  }

  public Shape shape() {
    return subject().shape();
  }
}
