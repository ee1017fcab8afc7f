package faultline.options.machine;

import java.util.List;

/**
 * A made-up command line. The words from {@code first} up to {@code end} are under study; the
 * others stand for the program's operands.
 *
 * @param patience how many instructions may pass without a look at the words under study
 */
public record Probe(List<String> words, int first, int end, long patience) {
  /** No option is spelt with it, yet it passes for a letter, as many parsers insist. */
  public static final char JUNK = '\1';

  /** In instructions. */
  static final long LONGEST_RUN = 8_000_000;

  /** For the time before there are words. If any are to come, reading a file ends nothing. */
  static Probe startUp(int words) {
    return new Probe(List.of(), 0, words, LONGEST_RUN);
  }

  boolean studies(int word) {
    return word >= first && word < end;
  }
}
