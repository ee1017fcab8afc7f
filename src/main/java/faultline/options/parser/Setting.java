package faultline.options.parser;

import faultline.options.code.Cell;
import faultline.options.code.Cells;
import faultline.options.machine.Run;
import faultline.program.Constant;
import faultline.program.Opcode;
import faultline.program.Operand;
import java.util.List;
import java.util.Optional;

/** A write to a variable, while the command line is parsed. */
public record Setting(Cell cell, Run.Target target, Run.Write write) {
  /** Empty for a place on the heap that the code has no name for. */
  static Optional<Setting> of(Run.Target target, Run.Write write, Cells cells) {
    Operand owner = target.owner();
    Operand address = write.address();
    // The code that writes knows the type of what it writes to even where the variable's unit does
    // not.
    Cell named = address == null ? null : cells.of(address);
    Cell cell =
        named instanceof Cell.Member || owner == null ? named : cells.in(owner, target.offset());
    return Optional.ofNullable(cell).map(known -> new Setting(known, target, write));
  }

  public boolean holdsValue() {
    return write.holding() != Run.Holding.NOTHING;
  }

  /** Equal for two that leave the same behind, as far as can be told from one run. */
  Object effect() {
    boolean fixed =
        !holdsValue()
            && target.owner() != null
            && (write.address() == null
                || (write.trail().at().is(Opcode.STORE)
                    && write.trail().at().operand(0) instanceof Constant.Int));
    return List.of(fixed ? target.variable() : target, write.value());
  }
}
