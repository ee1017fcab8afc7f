package faultline.triage;

import faultline.confine.Run;
import faultline.model.Fault.Access;
import faultline.model.Kind;
import faultline.model.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets the sanitizers of clang and gcc up, and reads their reports. */
final class Sanitizers {
  /** How reports start, the gravest first. Each group names the error. */
  private static final List<Pattern> HEADLINES =
      List.of(
          Pattern.compile(
              "(?:ERROR|WARNING): \\w+Sanitizer: (?!detected memory leaks|failed to)(.*)"),
          Pattern.compile("(runtime error: .*)"),
          Pattern.compile("((?:Direct|Indirect) leak of \\d+ byte)"));

  private static final Pattern FRAME =
      Pattern.compile("\\s*#\\d+ (?:.*?\\((/\\P{Cntrl}*?)\\+(0x\\p{XDigit}{1,16})\\))?.*");
  private static final Pattern ACCESS = Pattern.compile("(READ|WRITE) (?:of size (\\d+)|memory)");
  private static final Pattern ADDRESS =
      Pattern.compile("on unknown address (?:0x)?(\\p{XDigit}{1,16})\\b");
  private static final Pattern BLOCK =
      Pattern.compile(
          "is located (\\d+ bytes [a-z ]+?) (?:(\\d+-byte) region|(global variable '[^'\\n]*'))");
  private static final Pattern VARIABLE = Pattern.compile("('[^'\\n]+').*<== Memory access");
  private static final Pattern REFUSAL =
      Pattern.compile("failed to allocate (0x\\p{XDigit}+) bytes");

  private Sanitizers() {}

  /** The variables that make every sanitizer report all it can to {@link Run#REPORT}. */
  static Map<String, String> environment(Limits limits, boolean leaks) {
    // A request too large for the kernel fails in silence, one above this ceiling with a warning.
    // It is well over the limit, since only the part of a block that is used counts towards that.
    long ceilingMegabytes = 2 * (limits.memoryBytes() >> 20) + 1;
    // A handle_ value of 2 keeps the program from installing a handler of its own.
    String common =
        "symbolize=0:color=never:allocator_may_return_null=1:handle_segv=2:handle_sigbus=2"
            + ":handle_sigfpe=2:handle_sigill=2:handle_sigtrap=2:handle_abort=2:abort_on_error=0"
            + (":max_allocation_size_mb=" + ceilingMegabytes + ":log_path=" + Run.REPORT);
    String leakCheck = ":detect_leaks=" + (leaks ? 1 : 0);
    return Map.of(
        "ASAN_OPTIONS",
            common + leakCheck + ":detect_stack_use_after_return=1:detect_odr_violation=0",
        "LSAN_OPTIONS", common + leakCheck,
        "MSAN_OPTIONS", common,
        "TSAN_OPTIONS", common + ":halt_on_error=1",
        "UBSAN_OPTIONS", common + ":print_stacktrace=1");
  }

  static Optional<Report> read(Run run, Symbolizer symbolizer) throws IOException {
    for (Pattern headline : HEADLINES) {
      Matcher found = headline.matcher(run.report());
      if (found.find()) {
        String rest = run.report().substring(found.start());
        Symptom symptom = afterRefusal(symptom(found.group(1), rest, run.output()), run.report());
        return Optional.of(report(symptom, rest, run.report(), symbolizer));
      }
    }
    return Optional.empty();
  }

  /** A report whose stack is the first in {@code rest}, and whose text is {@code whole}. */
  static Report report(Symptom symptom, String rest, String whole, Symbolizer symbolizer)
      throws IOException {
    List<Frame> stack = new ArrayList<>();
    for (String line :
        rest.lines()
            .dropWhile(FRAME.asMatchPredicate().negate())
            .takeWhile(FRAME.asMatchPredicate())
            .toList()) {
      stack.addAll(frames(line, symbolizer));
    }
    StringBuilder text = new StringBuilder();
    for (String line : whole.lines().takeWhile(line -> !line.startsWith("SUMMARY:")).toList()) {
      List<Frame> frames = frames(line, symbolizer);
      for (Frame frame : frames) {
        text.append("    ")
            .append(line.strip().split(" ", 2)[0])
            .append(' ')
            .append(frame.describe())
            .append('\n');
      }
      if (frames.isEmpty()) {
        text.append(line).append('\n');
      }
    }
    return new Report(symptom, stack, text.toString().strip());
  }

  private static List<Frame> frames(String line, Symbolizer symbolizer) throws IOException {
    Matcher frame = FRAME.matcher(line);
    return frame.matches() && frame.group(1) != null
        ? symbolizer.frames(frame.group(1), frame.group(2))
        : List.of();
  }

  private static Symptom symptom(String headline, String report, String output) {
    String name = headline.replaceFirst("^attempting ", "").split("[ :]", 2)[0];
    return switch (name) {
      case "heap-buffer-overflow", "container-overflow" ->
          access(Kind.HEAP_BUFFER_OVERFLOW, report);
      case "stack-buffer-overflow", "stack-buffer-underflow", "dynamic-stack-buffer-overflow" ->
          access(Kind.STACK_BUFFER_OVERFLOW, report);
      case "global-buffer-overflow" -> access(Kind.GLOBAL_BUFFER_OVERFLOW, report);
      case "heap-use-after-free" -> access(Kind.HEAP_USE_AFTER_FREE, report);
      case "stack-use-after-return" -> access(Kind.STACK_USE_AFTER_RETURN, report);
      case "stack-use-after-scope" -> access(Kind.STACK_USE_AFTER_SCOPE, report);
      case "unknown-crash" -> access(overflowOf(report), report);
      case "use-after-poison", "intra-object-overflow" -> access(Kind.INVALID_ACCESS, report);
      case "SEGV", "BUS" -> badAddress(report);
      case "double-free" -> new Symptom(Kind.DOUBLE_FREE, "");
      case "free", "bad-free" -> new Symptom(Kind.INVALID_FREE, "");
      case "alloc-dealloc-mismatch", "new-delete-type-mismatch" ->
          new Symptom(Kind.MISMATCHED_FREE, name);
      case "negative-size-param" -> new Symptom(Kind.NEGATIVE_SIZE, headline);
      case "stack-overflow" -> new Symptom(Kind.STACK_OVERFLOW, "");
      case "use-of-uninitialized-value" -> new Symptom(Kind.UNINITIALISED_VALUE, "");
      case "FPE" -> new Symptom(Kind.DIVIDE_BY_ZERO, "");
      case "ILL", "TRAP" -> new Symptom(Kind.ILLEGAL_INSTRUCTION, "");
      case "ABRT" -> Symptom.ofAbort(output);
      case "data" -> new Symptom(Kind.DATA_RACE, "");
      case "requested", "allocator", "out", "specified" ->
          new Symptom(Kind.MEMORY_EXHAUSTION, headline.replaceFirst(" \\(.*", ""));
      case "Direct", "Indirect" ->
          new Symptom(Kind.MEMORY_LEAK, headline.toLowerCase(Locale.ROOT) + "s");
      default ->
          name.endsWith("-param-overlap")
              ? new Symptom(Kind.OVERLAPPING_COPY, name)
              : new Symptom(Kind.UNDEFINED_BEHAVIOUR, headline);
    };
  }

  /** An access that starts inside an object and ends outside it gets no name of its own. */
  private static Kind overflowOf(String report) {
    if (report.contains("is located in stack")) {
      return Kind.STACK_BUFFER_OVERFLOW;
    }
    return find(BLOCK, report)
        .map(block ->
            block.group(2) != null ? Kind.HEAP_BUFFER_OVERFLOW : Kind.GLOBAL_BUFFER_OVERFLOW)
        .orElse(Kind.INVALID_ACCESS);
  }

  private static Symptom access(Kind kind, String report) {
    List<String> parts = new ArrayList<>();
    find(ACCESS, report)
        .map(access -> access.group(1).toLowerCase(Locale.ROOT) + " of size " + access.group(2))
        .ifPresent(parts::add);
    find(BLOCK, report)
        .map(block ->
            block.group(1)
                + (block.group(2) == null
                    ? " " + block.group(3)
                    : " a " + block.group(2) + " block"))
        .or(() -> find(VARIABLE, report).map(variable -> "at variable " + variable.group(1)))
        .ifPresent(parts::add);
    return new Symptom(kind, direction(report), String.join(", ", parts));
  }

  private static Symptom badAddress(String report) {
    // For an address that is not canonical the processor reports none, which reads as 0.
    return find(ADDRESS, report)
        .filter(_ -> !report.contains("high value address"))
        .map(address ->
            Symptom.ofBadAddress(Long.parseUnsignedLong(address.group(1), 16), direction(report)))
        // Checking a wild address faults first, so a bad read may be the sanitizer's own.
        .filter(
            symptom -> symptom.kind() == Kind.NULL_DEREFERENCE || symptom.access() == Access.WRITE)
        .orElse(new Symptom(Kind.INVALID_ACCESS, ""));
  }

  private static Access direction(String report) {
    return find(ACCESS, report)
        .map(access -> Access.valueOf(access.group(1)))
        .orElse(Access.UNKNOWN);
  }

  /** Using the null that a refused allocation returned, or giving up over it, is its effect. */
  private static Symptom afterRefusal(Symptom symptom, String report) {
    return switch (symptom.kind()) {
      case NULL_DEREFERENCE, INVALID_ACCESS, ABORT, ASSERTION_FAILURE, UNCAUGHT_EXCEPTION ->
          find(REFUSAL, report)
              .map(size ->
                  symptom.kind().label()
                      + " after a request for "
                      + size.group(1)
                      + " bytes failed")
              .map(detail -> new Symptom(Kind.MEMORY_EXHAUSTION, detail))
              .orElse(symptom);
      default -> symptom;
    };
  }

  private static Optional<MatchResult> find(Pattern pattern, String text) {
    return pattern.matcher(text).results().findFirst();
  }
}
