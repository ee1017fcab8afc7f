package faultline.program;

import java.util.List;

/** Instructions that run one after another. Equal only to itself. */
public final class BasicBlock {
  private final Procedure procedure;
  private final int index;
  List<Instruction> instructions = List.of();
  List<BasicBlock> successors = List.of();

  BasicBlock(Procedure procedure, int index) {
    this.procedure = procedure;
    this.index = index;
  }

  public Procedure procedure() {
    return procedure;
  }

  /** Its number in its procedure. */
  public int index() {
    return index;
  }

  public List<Instruction> instructions() {
    return instructions;
  }

  public Instruction terminator() {
    return instructions.getLast();
  }

  /** One for each way out. Those of an invoke are where it returns to, then where it unwinds to. */
  public List<BasicBlock> successors() {
    return successors;
  }

  @Override
  public String toString() {
    return procedure.name() + "#" + index;
  }
}
