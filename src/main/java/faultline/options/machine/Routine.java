package faultline.options.machine;

import faultline.options.code.LibraryNames;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Procedure;
import org.jspecify.annotations.Nullable;

/**
 * A procedure, laid out for the interpreter: all that it would look up at each step is an array.
 */
final class Routine {
  final Procedure procedure;

  /** Whether it is the C++ library's, whose own variables are of no interest. */
  final boolean standard;

  final Instruction[] code;
  final Instruction[] slots;

  /** The number of its first instruction. */
  final int first;

  /** For each direct call, by its place in {@link #code}, once it has been made. */
  final @Nullable Routine[] callees;

  /** What stands in for it; null if it is interpreted. */
  @Nullable Model model;

  Routine(Procedure procedure, @Nullable Model model) {
    this.procedure = procedure;
    this.model = model;
    standard = LibraryNames.isStandardCxx(procedure.name());
    code = procedure.instructions().toArray(Instruction[]::new);
    slots = procedure.instructions().filter(it -> it.is(Opcode.ALLOCA)).toArray(Instruction[]::new);
    first = code.length == 0 ? 0 : code[0].index();
    callees = new Routine[code.length];
  }
}
