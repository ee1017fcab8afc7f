package faultline.options.machine;

/**
 * A number or pointer, with where it came from. Integers are widened with their sign.
 *
 * @param tag see {@link Tags}
 */
record Value(long bits, long tag) {
  static final Value ZERO = of(0);
  static final Value UNKNOWN = new Value(0, Tags.UNKNOWN);

  static Value of(long bits) {
    return new Value(bits, Tags.PLAIN);
  }

  boolean isKnown() {
    return Tags.isKnown(tag);
  }
}
