package faultline.options.parser;

import faultline.model.Option;
import faultline.options.code.Clues;
import faultline.program.Instruction;
import java.util.List;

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
    List<Setting> settings,
    Clues clues) {}
