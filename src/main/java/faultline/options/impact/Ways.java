package faultline.options.impact;

import faultline.options.code.Cell;
import faultline.options.code.Cells;
import faultline.program.BasicBlock;
import faultline.program.Constant;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Relation;
import java.util.Optional;

/**
 * Says which way a test goes once a flag is set. The code on the other way is what the option turns
 * off, and no other option can meet it there.
 */
final class Ways {
  private Ways() {}

  /** Empty unless the branch only asks whether {@code cell} is zero. */
  static Optional<BasicBlock> ifSet(Instruction branch, Cell cell, Cells cells) {
    if (!branch.is(Opcode.BRANCH)) {
      return Optional.empty();
    }
    boolean holds = true;
    Operand tested = branch.operand(0);
    while (tested instanceof Instruction step) {
      if (step.is(Opcode.LOAD)) {
        return cell.equals(cells.of(step.address()))
            ? Optional.of(branch.block().successors().get(holds ? 0 : 1))
            : Optional.empty();
      } else if (step.detail() instanceof Relation relation
          && relation.isEquality()
          && isZero(step.operand(1))) {
        holds ^= relation == Relation.EQUAL;
      } else if (!step.opcode().isCast()) {
        break;
      }
      tested = step.operand(0);
    }
    return Optional.empty();
  }

  private static boolean isZero(Operand operand) {
    return operand instanceof Constant.Zero
        || (operand instanceof Constant.Int(long value, _) && value == 0);
  }
}
