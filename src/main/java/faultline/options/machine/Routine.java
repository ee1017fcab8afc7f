package faultline.options.machine;

import faultline.program.Instruction;
import faultline.program.Procedure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a call of a procedure is carried out.
 *
 * @param model stands in for it; null if it is interpreted
 * @param standard whether it is the C++ library's, whose own variables are of no interest
 * @param slots its allocas
 */
record Routine(
    Procedure procedure, @Nullable Model model, boolean standard, List<Instruction> slots) {}
