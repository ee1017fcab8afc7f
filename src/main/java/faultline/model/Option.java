package faultline.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One option of a program. Spellings that do the same but differ in whether they take a value, such
 * as {@code -C} and {@code --demangle[=STYLE]}, are separate options.
 *
 * @param spellings at least one, shortest first
 * @param valueCount how many words of value it takes: 0 without an argument, and seldom above 1
 * @param type of the value; {@link ValueType.None} exactly if the argument is {@link Argument#NONE}
 * @param documented whether the program's help text or manual page mentions any spelling
 * @param onlyExits whether it always ends the program before any work, as {@code --help} does
 * @param place where the parser deals with it
 * @param variables those that it sets, named as in the source
 */
public record Option(
    List<Spelling> spellings,
    Argument argument,
    int valueCount,
    ValueType type,
    boolean documented,
    boolean onlyExits,
    Place place,
    List<String> variables) {

  /** Whether an option takes a value. */
  public enum Argument {
    NONE,
    REQUIRED,
    OPTIONAL
  }

  /** A way in which the parser accepts a value. */
  public enum Attachment {
    /** {@code -o VALUE} */
    NEXT_WORD,
    /** {@code -oVALUE} */
    JOINED,
    /** {@code --output=VALUE} */
    EQUALS
  }

  /**
   * One name of an option.
   *
   * @param name as typed, with its dashes and without any {@code =}
   * @param attachment one that works for this name; of no meaning if it takes no value
   */
  public record Spelling(String name, Attachment attachment) {
    /** The words that give it {@code value}, {@code count} times where they are separate. */
    public List<String> with(String value, int count) {
      return switch (attachment) {
        case JOINED -> List.of(name + value);
        case EQUALS -> List.of(name + "=" + value);
        case NEXT_WORD -> {
          List<String> words = new ArrayList<>(List.of(name));
          words.addAll(Collections.nCopies(count, value));
          yield words;
        }
      };
    }
  }

  public Option {
    spellings = List.copyOf(spellings);
    variables = List.copyOf(variables);
  }

  /** The shortest spelling, by which groups refer to it. */
  public String name() {
    return spellings.getFirst().name();
  }

  public List<String> names() {
    return spellings.stream().map(Spelling::name).toList();
  }

  /** The words that give this option {@code value}, which is repeated if it takes several. */
  public List<String> with(String value) {
    return spellings.getFirst().with(value, valueCount);
  }
}
