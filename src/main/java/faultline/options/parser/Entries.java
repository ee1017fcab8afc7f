package faultline.options.parser;

import faultline.options.machine.Interpreter.Entry;
import faultline.program.Code;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Parameter;
import faultline.program.Procedure;
import faultline.program.SourceType;
import java.util.ArrayList;
import java.util.List;

/** The procedures from which the way to a parser can be interpreted. */
final class Entries {
  private static final int MOST = 8;

  private Entries() {}

  /** {@code main}, the same insistently, then those that have an argc and an argv. */
  static List<Entry> of(Code code) {
    List<Entry> entries = new ArrayList<>();
    if (code.find("main").orElse(null) instanceof Procedure main) {
      entries.add(new Entry(main, 0, false));
      if (main.parameters().size() < 2) {
        return entries;
      }
      entries.add(new Entry(main, 0, true));
    }
    code.units().stream()
        .flatMap(unit -> unit.procedures().stream())
        .filter(
            procedure -> !procedure.name().equals("main") && !procedure.name().contains("getopt"))
        .flatMap(procedure -> procedure.parameters().stream().skip(1))
        .filter(Entries::looksLikeArgv)
        .limit(MOST)
        .forEach(argv -> entries.add(new Entry(argv.procedure(), argv.index() - 1, false)));
    return entries;
  }

  private static boolean looksLikeArgv(Parameter parameter) {
    Procedure procedure = parameter.procedure();
    if (!parameter.shape().isPointer()
        || procedure.parameters().get(parameter.index() - 1).shape().bits() != Integer.SIZE) {
      return false;
    }
    // A parameter's name and type are those of the variable that it is first stored into.
    return procedure.blocks().getFirst().instructions().stream()
        .filter(store -> store.is(Opcode.STORE) && store.operand(0).equals(parameter))
        .anyMatch(store ->
            store.address() instanceof Instruction slot
                && slot.detail() instanceof Detail.Slot(_, var variable, _)
                && variable != null
                && variable.name().matches("(?i).*(argv|args|av)")
                && variable.type() instanceof SourceType.Pointer outer
                && outer.target() instanceof SourceType.Pointer);
  }
}
