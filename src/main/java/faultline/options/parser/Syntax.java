package faultline.options.parser;

import faultline.model.Option.Argument;
import faultline.model.Option.Attachment;
import faultline.model.Option.Spelling;
import faultline.program.Instruction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one name of an option is typed.
 *
 * @param values how many it takes
 * @param at where it is recognised
 * @param key what a library's parser turns it into; null if the program has its own
 * @param listed whether such a library's help shows it
 */
record Syntax(
    Spelling spelling,
    Argument argument,
    int values,
    Instruction at,
    @Nullable Long key,
    boolean listed) {

  Syntax(String name, Argument argument, Attachment attachment, int values, Instruction at) {
    this(new Spelling(name, attachment), argument, values, at, null, false);
  }

  String name() {
    return spelling.name();
  }

  boolean isDeclared() {
    return key != null;
  }

  boolean takesValue() {
    return argument != Argument.NONE;
  }

  List<String> with(String value) {
    return takesValue() ? spelling.with(value, values) : List.of(name());
  }

  /** Which of those words holds the value. */
  int valueWord() {
    return spelling.attachment() == Attachment.NEXT_WORD ? 1 : 0;
  }

  /** Where in that word it starts. */
  int valueStart() {
    return with("").get(valueWord()).length();
  }
}
