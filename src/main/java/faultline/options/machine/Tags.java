package faultline.options.machine;

/**
 * Where a value or a byte of memory came from, packed into a {@code long} since there is one for
 * every byte: a flag for "not known", a kind, and a position on the command line or in memory.
 */
final class Tags {
  static final long PLAIN = 0;
  static final long UNKNOWN = 1L << 63;

  private static final long KIND = 7L << 60;
  private static final long LETTER = 1L << 60;
  private static final long DERIVED = 2L << 60;
  private static final long INDEXED = 4L << 60;
  private static final long LOADED = 3L << 60;
  private static final long ALTERED = 1L << 59;
  private static final long PAYLOAD = (1L << 60) - 1;

  private Tags() {}

  static boolean isKnown(long tag) {
    return tag >= 0;
  }

  /** A byte of the command line, perhaps in the other case. */
  static long letter(int word, int position) {
    return LETTER | (long) word << Integer.SIZE | position;
  }

  static boolean isLetter(long tag) {
    return (tag & (KIND | UNKNOWN)) == LETTER;
  }

  /** Worked out from whatever part of the command line {@code tag} names; else just as known. */
  static long derived(long tag) {
    return (tag & UNKNOWN) | (isLetter(tag) || isDerived(tag) ? DERIVED | (tag & PAYLOAD) : PLAIN);
  }

  static boolean isDerived(long tag) {
    return (tag & KIND) == DERIVED;
  }

  /** Whether it is one character of a word, or of another string. */
  static boolean isCharacter(long tag) {
    return isLetter(tag) || source(tag) != 0;
  }

  /** The address of the entry for a character in a table, such as the one behind tolower. */
  static long indexed(long character) {
    return INDEXED | character;
  }

  /** The tag given to {@link #indexed}, or plain. */
  static long index(long tag) {
    return (tag & INDEXED) == 0 ? PLAIN : tag & ~INDEXED;
  }

  /** A byte that was loaded from {@code address}, and so may be part of a string there. */
  static long loaded(long address) {
    return LOADED | (address & PAYLOAD);
  }

  /** The address given to {@link #loaded}, or 0. */
  static long source(long tag) {
    return (tag & KIND) == LOADED ? tag & PAYLOAD : 0;
  }

  /** Of a value made from two others. */
  static long merge(long a, long b) {
    long first = derived(a);
    long tag = (isDerived(first) ? first : derived(b)) | ((a | b) & UNKNOWN);
    return isDerived(tag) && !isKnown(tag) ? tag | ALTERED : tag;
  }

  /** Whether it is a number as the command line gave it, and not one worked out from that. */
  static boolean isNumber(long tag) {
    return isDerived(tag) && (tag & ALTERED) == 0;
  }

  static int word(long tag) {
    return (int) ((tag & (ALTERED - 1)) >>> Integer.SIZE);
  }

  static int position(long tag) {
    return (int) tag;
  }
}
