package faultline.model;

import java.util.Locale;

/** What went wrong, with the CWE of a bad read and of a bad write. */
public enum Kind {
  HEAP_BUFFER_OVERFLOW(125, 122),
  STACK_BUFFER_OVERFLOW(125, 121),
  GLOBAL_BUFFER_OVERFLOW(125, 787),
  /** An address that belongs to no object, or that the program itself has poisoned. */
  INVALID_ACCESS(125, 787),
  HEAP_USE_AFTER_FREE(416),
  STACK_USE_AFTER_RETURN(562),
  STACK_USE_AFTER_SCOPE(825),
  DOUBLE_FREE(415),
  INVALID_FREE(763),
  MISMATCHED_FREE(762),
  /** The C library found its heap damaged; the write that did it came earlier. */
  HEAP_CORRUPTION(787),
  NEGATIVE_SIZE(195),
  OVERLAPPING_COPY(475),
  NULL_DEREFERENCE(476),
  DIVIDE_BY_ZERO(369),
  STACK_OVERFLOW(674),
  UNINITIALISED_VALUE(457),
  ASSERTION_FAILURE(617),
  UNCAUGHT_EXCEPTION(248),
  ABORT(617),
  ILLEGAL_INSTRUCTION(758),
  DATA_RACE(362),
  UNDEFINED_BEHAVIOUR(758),
  MEMORY_LEAK(401),
  HANG(835),
  MEMORY_EXHAUSTION(789);

  /** Findings are listed by category, and only a crash counts as a bug met. */
  public enum Category {
    CRASH,
    LEAK,
    HANG,
    MEMORY
  }

  private final int readCwe;
  private final int writeCwe;

  Kind(int cwe) {
    this(cwe, cwe);
  }

  Kind(int readCwe, int writeCwe) {
    this.readCwe = readCwe;
    this.writeCwe = writeCwe;
  }

  /** The name that users see, such as {@code heap-buffer-overflow}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Category category() {
    return switch (this) {
      case MEMORY_LEAK -> Category.LEAK;
      case HANG -> Category.HANG;
      case MEMORY_EXHAUSTION -> Category.MEMORY;
      default -> Category.CRASH;
    };
  }

  int cwe(Fault.Access access) {
    return switch (access) {
      case READ -> readCwe;
      case WRITE -> writeCwe;
      // CWE-119 is the parent of the out-of-bounds read and write.
      case UNKNOWN -> readCwe == writeCwe || this == STACK_BUFFER_OVERFLOW ? writeCwe : 119;
    };
  }
}
