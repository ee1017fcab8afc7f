package faultline.explain;

import java.util.Locale;

/** A technique for finding causes. */
public enum Method {
  /** The sanitizer's stack, as a baseline. */
  STACK,
  /** Backtracking along the crashing run's dependences. */
  SLICE,
  /** Altering one value or branch while the program runs. */
  MUTATION,
  /** Predicates over crashing and passing neighbours of the input. */
  STATISTICS,
  /** Symbolic replay of the crashing path. */
  SYMBOLIC;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
