package faultline.model;

import java.util.List;

/** What a program makes of an option's value. */
public sealed interface ValueType {
  /** The option takes no value. */
  record None() implements ValueType {}

  /**
   * A whole number.
   *
   * @param bounds the constants that it is compared with, ascending; there may be none
   */
  record Whole(List<Long> bounds) implements ValueType {
    public Whole {
      bounds = List.copyOf(bounds);
    }
  }

  /** A floating-point number. */
  record Real() implements ValueType {}

  /** Any string, or one whose use was not recognised. */
  record Text() implements ValueType {}

  /** One of the words that it is compared with. The program may accept others too. */
  record Choice(List<String> words) implements ValueType {
    public Choice {
      words = List.copyOf(words);
    }
  }

  /** The path of a file that the program reads. */
  record InputFile() implements ValueType {}

  /** The path of a file that the program writes. */
  record OutputFile() implements ValueType {}
}
