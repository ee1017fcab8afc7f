package faultline.program;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an instruction has besides operands. */
public sealed interface Detail
    permits Detail.None,
        Detail.Access,
        Detail.Arithmetic,
        Detail.Cases,
        Detail.Incoming,
        Detail.Member,
        Detail.Offset,
        Detail.Slot,
        Relation {
  /** For the opcodes that have nothing more. */
  record None() implements Detail {}

  /** How many bytes a load or store touches. */
  record Access(int size) implements Detail {}

  /** Whether C took an addition, subtraction or multiplication as signed. */
  record Arithmetic(boolean signed) implements Detail {}

  /** The values, without sign, that lead to a switch's second and later successors. */
  record Cases(List<Long> values) implements Detail {}

  /** Where each operand of a phi comes from. */
  record Incoming(List<BasicBlock> blocks) implements Detail {}

  /** How many bytes into a structure in registers the result lies. */
  record Member(long offset) implements Detail {}

  /**
   * The result is the base, plus {@code constant}, plus each later operand times its scale.
   *
   * @param over the structure that the base is taken to point to, such as {@code struct.node};
   *     empty if none
   * @param extent the size of the member or element that the result points to
   */
  record Offset(long constant, List<Long> scales, String over, long extent) implements Detail {}

  /**
   * An alloca.
   *
   * @param size of one element, in bytes
   * @param variable null for a temporary
   * @param shared whether its address is used for anything but loading and storing the whole of it
   */
  record Slot(long size, @Nullable Variable variable, boolean shared) implements Detail {}
}
