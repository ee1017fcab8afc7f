package faultline.instrument;

import java.util.List;
import java.util.Locale;

/** One executable that faultline derives from a program's IR. */
public enum Variant {
  /** Optimised, with a counter on every edge. */
  FAST,
  /** Logs the operands of its comparisons, as the source wrote them. */
  COMPARING,
  /** With AddressSanitizer and its leak check. */
  CHECKED,
  /** With MemorySanitizer, for uninitialised values. */
  INITIALISED,
  /** With AddressSanitizer, and {@link Hooks} that can record, watch or alter each value. */
  TRACED,
  /** With {@link Probes} that count each line and each way of a branch. */
  COUNTED,
  /** Unoptimised, with a counter on every edge: also those that the optimiser merges or removes. */
  LITERAL;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean checksAddresses() {
    return this == CHECKED || this == TRACED;
  }

  /** For both compiling and linking. */
  List<String> sanitizerFlags() {
    return switch (this) {
      case FAST, COMPARING, COUNTED, LITERAL -> List.of();
      case CHECKED, TRACED -> List.of("-fsanitize=address");
      // Old code often passes an uninitialised value on without ever using it.
      case INITIALISED -> List.of("-fsanitize=memory", "-fno-sanitize-memory-param-retval");
    };
  }
}
