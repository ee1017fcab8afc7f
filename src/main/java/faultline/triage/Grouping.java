package faultline.triage;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import faultline.model.Fault;
import faultline.model.Kind;
import faultline.model.Place;
import faultline.store.Cache;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Decides where a fault is, and which faults are one bug.
 *
 * <p>The faulting line alone would merge every misuse of a shared helper, and the whole stack would
 * split one bug by each way to reach it. So a crash is known by its line and the function that
 * called there.
 */
final class Grouping {
  private static final int ID_DIGITS = 10;

  /** A function on the stack this often is part of the recursion, not of the way into it. */
  private static final int RECURRING = 8;

  private Grouping() {}

  static Fault faultOf(Report report) {
    Symptom symptom = report.symptom();
    List<Frame> stack = Frame.ofProject(report.stack());
    List<Frame> cycle = symptom.kind() == Kind.STACK_OVERFLOW ? cycle(stack) : List.of();
    List<Frame> blamed = cycle.isEmpty() ? stack : cycle;
    Stream<String> marks =
        switch (symptom.kind()) {
          // A hang is caught anywhere in its loop; only the way in is the same each time.
          case HANG -> routines(stack.reversed()).limit(2);
          // Allocations often go through a wrapper, which makes one more frame.
          case MEMORY_LEAK, MEMORY_EXHAUSTION -> stack.stream().limit(2).map(Frame::position);
          default ->
              cycle.isEmpty()
                  ? Stream.concat(
                      stack.stream().limit(1).map(Frame::position), routines(stack).limit(2))
                  : routines(cycle);
        };
    String key =
        Cache.key(
            Stream.concat(Stream.of(family(symptom.kind()).name()), marks).toArray(String[]::new));
    return new Fault(
        key.substring(0, ID_DIGITS),
        symptom.kind(),
        symptom.access(),
        blamed.isEmpty() ? Place.UNKNOWN : blamed.getFirst().place(),
        stack.stream().map(Frame::place).toList(),
        symptom.detail(),
        report.text());
  }

  /** One bad index lands beside its own block, beside another or on no memory, by its size. */
  private static Kind family(Kind kind) {
    return kind == Kind.HEAP_BUFFER_OVERFLOW || kind == Kind.GLOBAL_BUFFER_OVERFLOW
        ? Kind.INVALID_ACCESS
        : kind;
  }

  /** The recursive calls, in an order that does not depend on which one met the stack's end. */
  private static List<Frame> cycle(List<Frame> stack) {
    Map<String, Long> calls = stack.stream().collect(groupingBy(Frame::position, counting()));
    return stack.stream()
        .filter(frame -> calls.getOrDefault(frame.position(), 0L) >= RECURRING)
        .sorted(comparing(Frame::routine).thenComparing(Frame::position))
        .toList();
  }

  private static Stream<String> routines(List<Frame> stack) {
    return stack.stream().map(Frame::routine).distinct();
  }
}
