package faultline.instrument;

import faultline.libc.Library;
import faultline.program.Constant;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Procedure;
import faultline.program.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which {@link Point}s an instruction has in the traced variant. There is one before all that can
 * fault, so a run's last event names the faulting instruction, and one for each value that cannot
 * be worked out from earlier ones or is worth altering.
 */
public final class Hooks {
  private Hooks() {}

  /** The slots in the order of their events. Notes are not listed. */
  public static List<Integer> of(Instruction instruction) {
    if (isSilent(instruction)) {
      return List.of();
    }
    List<Integer> slots = new ArrayList<>();
    IntStream.range(0, Math.min(instruction.operands().size(), Point.MAX_OPERANDS))
        .filter(slot -> instruction.operand(slot).isScalar() && seesOperand(instruction, slot))
        .forEach(slots::add);
    if (instruction.is(Opcode.CALL)) {
      slots.add(Point.CALL);
    }
    if (seesResult(instruction)) {
      slots.add(Point.RESULT);
    }
    return List.copyOf(slots);
  }

  /** Whether it is a hint to the compiler, or bookkeeping, that no value depends on. */
  public static boolean isSilent(Instruction instruction) {
    return instruction.shape().equals(Shape.VOID)
        && instruction.callee().filter(it -> isIntrinsic(it) && !Library.has(it)).isPresent()
        && !instruction.callee().orElseThrow().name().endsWith("trap");
  }

  private static boolean isIntrinsic(Procedure procedure) {
    return procedure.name().startsWith("llvm.");
  }

  private static boolean seesOperand(Instruction instruction, int slot) {
    Operand operand = instruction.operand(slot);
    boolean last = slot == instruction.operands().size() - 1;
    return switch (instruction.opcode()) {
      case LOAD -> !isPrivateSlot(operand);
      case STORE -> last ? !isPrivateSlot(operand) : operand instanceof Constant.Address;
      case BRANCH, SWITCH, INDIRECT_BRANCH -> true;
      case ATOMIC -> slot == 0;
      case SELECT -> slot == 0 || operand instanceof Constant.Address;
      case CALL -> !last && seesArgument(instruction, operand);
      case OFFSET, RETURN, COMPARE, REINTERPRET -> operand instanceof Constant.Address;
      default -> instruction.opcode().isDivision() && last && !(operand instanceof Constant);
    };
  }

  /** An intrinsic's flags, and the operands of assembly, have to stay constant. */
  private static boolean seesArgument(Instruction call, Operand argument) {
    if (call.operands().getLast() instanceof Constant.Opaque) {
      return false;
    } else if (call.callee().filter(Library::has).isPresent()) {
      return argument.shape().bits() > 1;
    }
    return call.callee().filter(Hooks::isIntrinsic).isEmpty();
  }

  private static boolean seesResult(Instruction instruction) {
    return switch (instruction.opcode()) {
      case CALL -> returnsToOwnBlock(instruction);
      case ALLOCA -> !instruction.isPrivateSlot();
      case PHI ->
          instruction.operands().stream().anyMatch(operand -> operand instanceof Constant.Address);
      case OFFSET -> instruction.operands().size() > 1 && instruction.isScalar();
      case COMPARE, SELECT, TRUNCATE, ZERO_EXTEND, SIGN_EXTEND, REINTERPRET ->
          instruction.isScalar() && !instruction.operands().stream().allMatch(Operand::isScalar);
      default -> instruction.isScalar();
    };
  }

  /** An invoke's result is seen in the block that it returns to, if nothing else leads there. */
  private static boolean returnsToOwnBlock(Instruction call) {
    return !call.equals(call.block().terminator())
        || call.procedure().flow().predecessors(call.block().successors().getFirst()).size() == 1;
  }

  private static boolean isPrivateSlot(Operand address) {
    return address instanceof Instruction slot && slot.isPrivateSlot();
  }
}
