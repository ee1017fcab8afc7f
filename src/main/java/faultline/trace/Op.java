package faultline.trace;

import faultline.instrument.Hooks;
import faultline.instrument.Point;
import faultline.libc.Library;
import faultline.libc.Model;
import faultline.program.BasicBlock;
import faultline.program.Constant;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Parameter;
import faultline.program.Procedure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An instruction with all that replaying it takes worked out beforehand. A frame has a register for
 * each parameter and then for each instruction, which holds the step that last gave its value.
 */
final class Op {
  static final int NO_EVENT = -1;
  static final int NO_REGISTER = -1;

  final Instruction instruction;
  final Opcode opcode;
  final int id;
  final int register;

  /** The slot of its last event, on which it is replayed. */
  final int trigger;

  final boolean silent;
  final @Nullable Model model;
  final @Nullable BasicBlock join;

  /** For each operand. */
  final int[] registers;

  final long[] constants;
  final boolean[] seen;

  /** Whether it is a load or store whose address is a private slot, and so a register. */
  final boolean direct;

  /** Whether it is the first of a procedure that takes a structure by value. */
  final boolean copies;

  Op(Instruction instruction, int id) {
    this.instruction = instruction;
    this.id = id;
    opcode = instruction.opcode();
    register = registerOf(instruction);
    List<Integer> slots = Hooks.of(instruction);
    trigger = slots.isEmpty() ? NO_EVENT : slots.getLast();
    silent = Hooks.isSilent(instruction);
    model = Library.model(instruction).orElse(null);
    join = instruction.decides() ? instruction.procedure().flow().join(instruction.block()) : null;
    List<Operand> operands = instruction.operands();
    registers = operands.stream().mapToInt(Op::registerOf).toArray();
    constants =
        operands.stream()
            .mapToLong(it -> it instanceof Constant.Int n ? n.shape().extend(n.value(), false) : 0)
            .toArray();
    seen = new boolean[operands.size()];
    slots.stream().filter(slot -> slot < Point.MAX_OPERANDS).forEach(slot -> seen[slot] = true);
    List<Parameter> parameters = instruction.procedure().parameters();
    copies =
        register == parameters.size() && parameters.stream().anyMatch(it -> it.copiedBytes() > 0);
    direct =
        (opcode == Opcode.LOAD || opcode == Opcode.STORE)
            && instruction.address() instanceof Instruction slot
            && slot.isPrivateSlot();
  }

  /** Whether the program can have an event for it in this slot. */
  boolean has(int slot) {
    return switch (slot) {
      case Point.RESULT -> trigger == slot;
      case Point.CALL -> opcode == Opcode.CALL && !silent;
      case Point.ENTRY -> register == instruction.procedure().parameters().size();
      case Point.NOTE -> true;
      default -> slot < Math.min(seen.length, Point.MAX_OPERANDS) && seen[slot];
    };
  }

  static int registerCount(Procedure procedure) {
    return registerOf(procedure.blocks().getLast().terminator()) + 1;
  }

  private static int registerOf(Operand operand) {
    return switch (operand) {
      case Parameter parameter -> parameter.index();
      case Instruction it -> {
        Procedure procedure = it.procedure();
        int first = procedure.blocks().getFirst().instructions().getFirst().index();
        yield procedure.parameters().size() + it.index() - first;
      }
      case Constant _ -> NO_REGISTER;
    };
  }
}
