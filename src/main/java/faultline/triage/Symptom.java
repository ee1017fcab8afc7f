package faultline.triage;

import faultline.model.Fault;
import faultline.model.Fault.Access;
import faultline.model.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What went wrong in a run, apart from where. */
record Symptom(Kind kind, Access access, String detail) {
  static final int SIGILL = 4;
  static final int SIGTRAP = 5;
  static final int SIGABRT = 6;
  static final int SIGBUS = 7;
  static final int SIGFPE = 8;
  static final int SIGSEGV = 11;

  /** What the C and C++ libraries say before they abort. Each group is the detail. */
  private static final List<Map.Entry<Pattern, Kind>> LAST_WORDS =
      List.of(
          said("(?:instance of '|of type )(std::bad_alloc)", Kind.MEMORY_EXHAUSTION),
          said(
              "(?:after throwing an instance of '|uncaught exception of type )([^'\\n]+)",
              Kind.UNCAUGHT_EXCEPTION),
          said("(Assertion .* failed)", Kind.ASSERTION_FAILURE),
          said("\\*\\*\\* (stack smashing detected)", Kind.STACK_BUFFER_OVERFLOW),
          said("\\*\\*\\* (buffer overflow detected)", Kind.INVALID_ACCESS),
          said("(free\\(\\): double free.*)", Kind.DOUBLE_FREE),
          said("(free\\(\\): invalid pointer)", Kind.INVALID_FREE),
          said(
              "((?:malloc|realloc|free|munmap_chunk)\\(\\): .*|double free or corruption.*|corrupted (?:size|double).*)",
              Kind.HEAP_CORRUPTION));

  /** Enough for an assertion's text, or an exception's with its message. */
  private static final int LAST_WORDS_CHARS = 2000;

  Symptom(Kind kind, String detail) {
    this(kind, Access.UNKNOWN, detail);
  }

  /** Empty for a signal that is no sign of a bug, such as the one for passing the disk limit. */
  static Optional<Symptom> ofSignal(int signal, String output) {
    return Optional.ofNullable(
        switch (signal) {
          case SIGSEGV, SIGBUS -> new Symptom(Kind.INVALID_ACCESS, "");
          case SIGFPE -> new Symptom(Kind.DIVIDE_BY_ZERO, "");
          case SIGILL, SIGTRAP -> new Symptom(Kind.ILLEGAL_INSTRUCTION, "");
          case SIGABRT -> ofAbort(output);
          default -> null;
        });
  }

  static Symptom ofBadAddress(long address, Access access) {
    boolean nearNull = Long.compareUnsigned(address, Fault.NULL_AREA) < 0;
    Kind kind = nearNull ? Kind.NULL_DEREFERENCE : Kind.INVALID_ACCESS;
    String verb =
        switch (access) {
          case READ -> "read of ";
          case WRITE -> "write to ";
          case UNKNOWN -> "";
        };
    return new Symptom(kind, access, verb + "address 0x" + Long.toHexString(address));
  }

  /** The output only ever names an abort that has happened; it cannot make one. */
  static Symptom ofAbort(String output) {
    String end = output.substring(Math.max(0, output.length() - LAST_WORDS_CHARS));
    for (Map.Entry<Pattern, Kind> words : LAST_WORDS) {
      Matcher said = words.getKey().matcher(end);
      if (said.find()) {
        return new Symptom(words.getValue(), said.group(1));
      }
    }
    return new Symptom(Kind.ABORT, "");
  }

  private static Map.Entry<Pattern, Kind> said(String pattern, Kind kind) {
    return Map.entry(Pattern.compile(pattern), kind);
  }
}
