package faultline.symbolic;

import java.util.Map;

/** What the solver says to a question. */
public sealed interface Answer {
  /**
   * The unknowns can be chosen so.
   *
   * @param bytes by their offset in the input; any others may stay as they are
   * @param value of the term that was asked about, widened without sign
   */
  record Possible(Map<Integer, Byte> bytes, long value) implements Answer {
    /** A copy of {@code input} with these bytes. */
    byte[] writtenInto(byte[] input) {
      byte[] changed = input.clone();
      bytes.forEach((offset, chosen) -> changed[offset] = chosen);
      return changed;
    }
  }

  /** No choice does it. */
  record Impossible() implements Answer {}

  /** The solver came to its limit. */
  record Undecided() implements Answer {}
}
