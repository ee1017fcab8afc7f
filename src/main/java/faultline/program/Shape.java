package faultline.program;

/** What sort of value something is, and for a scalar how wide. */
public record Shape(Sort sort, int bits) {
  public static final Shape VOID = new Shape(Sort.VOID, 0);
  public static final Shape POINTER = new Shape(Sort.POINTER, Long.SIZE);
  public static final Shape OTHER = new Shape(Sort.OTHER, 0);

  /** {@code OTHER} covers structures, vectors and numbers of more than 64 bits. */
  public enum Sort {
    VOID,
    INTEGER,
    POINTER,
    FLOATING,
    OTHER
  }

  public boolean isInteger() {
    return sort == Sort.INTEGER;
  }

  public boolean isPointer() {
    return sort == Sort.POINTER;
  }

  /** The low bits of {@code value}, widened with or without their sign. */
  public long extend(long value, boolean signed) {
    int spare = Long.SIZE - bits;
    return signed ? value << spare >> spare : value << spare >>> spare;
  }
}
