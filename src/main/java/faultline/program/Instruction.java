package faultline.program;

import faultline.model.Place;
import java.util.List;
import java.util.Optional;

/** One instruction, which also stands for its result. Equal only to itself. */
public final class Instruction implements Operand {
  /** Where it is in the source. A line of 0 means that the compiler made it up. */
  record Position(String file, int line, int column) {}

  private final BasicBlock block;
  private final int index;
  private final Opcode opcode;
  private final Shape shape;
  private final Position position;
  List<Operand> operands = List.of();
  List<Instruction> users = List.of();
  Detail detail = new Detail.None();

  Instruction(BasicBlock block, int index, Opcode opcode, Shape shape, Position position) {
    this.block = block;
    this.index = index;
    this.opcode = opcode;
    this.shape = shape;
    this.position = position;
  }

  public BasicBlock block() {
    return block;
  }

  public Procedure procedure() {
    return block.procedure();
  }

  /** Its number in its unit. */
  public int index() {
    return index;
  }

  /** Its number in the program, by which the traced variant knows it. */
  public long site() {
    return (long) procedure().unit().key() << Integer.SIZE | index;
  }

  public Opcode opcode() {
    return opcode;
  }

  public boolean is(Opcode other) {
    return opcode == other;
  }

  /** Of its result. */
  @Override
  public Shape shape() {
    return shape;
  }

  public List<Operand> operands() {
    return operands;
  }

  public Operand operand(int number) {
    return operands.get(number);
  }

  /** The instructions that have it as an operand, once for each time. */
  public List<Instruction> users() {
    return users;
  }

  public Detail detail() {
    return detail;
  }

  /** Of a load or store. */
  public Operand address() {
    return operands.getLast();
  }

  /** Of a load or store: how many bytes it touches. */
  public int accessSize() {
    return ((Detail.Access) detail).size();
  }

  /** Of a call. */
  public List<Operand> arguments() {
    return operands.subList(0, operands.size() - 1);
  }

  /** What it calls, as its own unit declares it; empty unless it is a direct call. */
  public Optional<Procedure> callee() {
    return opcode == Opcode.CALL
            && operands.getLast() instanceof Constant.Address(Procedure callee, _)
        ? Optional.of(callee)
        : Optional.empty();
  }

  /** Whether it is an alloca that is only loaded and stored whole, and so acts as a register. */
  public boolean isPrivateSlot() {
    return detail instanceof Detail.Slot slot && !slot.shared();
  }

  /** Whether it is a conditional branch or a switch. */
  public boolean decides() {
    return (opcode == Opcode.BRANCH || opcode == Opcode.SWITCH) && !operands.isEmpty();
  }

  /** Of one that {@link #decides}: the successor that it goes to on this value. */
  public BasicBlock successorOn(long value) {
    int way =
        detail instanceof Detail.Cases(List<Long> cases)
            ? cases.indexOf(value) + 1
            : value == 0 ? 1 : 0;
    return block.successors().get(way);
  }

  /** Whether it only marks where a local variable's life starts or ends. */
  public boolean marksLifetime() {
    return callee().filter(it -> it.name().startsWith("llvm.lifetime")).isPresent();
  }

  /** 0 if it has none. */
  public int line() {
    return position.line;
  }

  /** In bytes, from 1. */
  public int column() {
    return position.column;
  }

  public Place place() {
    return position.line == 0
        ? new Place(null, null, procedure().sourceName())
        : new Place(position.file, position.line, procedure().sourceName());
  }

  @Override
  public String toString() {
    return "%%%d %s (%s:%d)".formatted(index, opcode, procedure().sourceName(), line());
  }
}
