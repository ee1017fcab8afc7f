package faultline.options.parser;

import faultline.model.Option;
import faultline.options.code.Clues;
import faultline.options.machine.Run;
import faultline.program.Instruction;
import java.util.List;
import java.util.Map;

/**
 * An option as far as its parser tells. See {@link Option} for the parts.
 *
 * @param listed whether the help of a library's parser shows it
 * @param clues to its value's type, which later uses of its variables may add to
 */
public record Parsed(
    List<Option.Spelling> spellings,
    Option.Argument argument,
    int valueCount,
    boolean listed,
    boolean onlyExits,
    Instruction at,
    Map<Run.Target, Run.Write> writes,
    Clues clues) {}
