package faultline.options.code;

import faultline.program.Operand;

/** A place in memory, as far as the analysis tells places apart. */
public sealed interface Cell {
  /** As the source has it. */
  String name();

  /**
   * A variable that is no structure, or one element of it.
   *
   * @param owner an alloca, or the address of a global's definition
   */
  record Whole(Operand owner, long offset, String name) implements Cell {}

  /** One member, in every structure of its type: so it needs no analysis of pointers. */
  record Member(String struct, long structSize, String member) implements Cell {
    @Override
    public String name() {
      return struct.isEmpty() ? member : struct + "." + member;
    }
  }
}
