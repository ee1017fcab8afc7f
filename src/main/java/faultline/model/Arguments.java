package faultline.model;

import java.util.List;

/**
 * A program's command line without its name. {@code @@} stands for the input file; without it the
 * input arrives on standard input.
 */
public record Arguments(List<String> words) {
  public static final String INPUT = "@@";

  public Arguments {
    words = List.copyOf(words);
  }

  public static Arguments of(String... words) {
    return new Arguments(List.of(words));
  }

  public boolean namesInput() {
    return words.stream().anyMatch(word -> word.contains(INPUT));
  }

  /** In characters, with a space after each word. */
  public int length() {
    return words.stream().mapToInt(word -> word.length() + 1).sum();
  }

  /** The words as the program gets them. */
  public List<String> withInput(String path) {
    return words.stream().map(word -> word.replace(INPUT, path)).toList();
  }
}
