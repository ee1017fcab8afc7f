package faultline.explain;

import faultline.explain.Violation.OutOfBounds;
import faultline.libc.Effect;
import faultline.model.Place;
import faultline.program.Constant;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The integers that decide whether an access stays inside its object. */
final class Extents {
  private static final int MOST_CONTROLS = 30;
  private static final int MOST_CALLS = 2;
  private static final int LONGEST_FIXED = 8;

  private Extents() {}

  /** The call's lengths, and each index that was added to the pointer. */
  static List<Step> of(OutOfBounds violation) {
    List<Step> extents = new ArrayList<>(violation.lengths());
    Set<Instruction> seen = new HashSet<>();
    for (Step step : violation.pointer().steps()) {
      if (step.ran(Opcode.OFFSET) && seen.add(step.instruction())) {
        for (int i = 1; i < step.instruction().operands().size(); i++) {
          Optional.ofNullable(step.operand(i)).ifPresent(extents::add);
        }
      }
    }
    return extents;
  }

  /**
   * For an index straight into an array of fixed size: that it is at least as far out as in the
   * crash. A run that passes all the same has jumped the redzone.
   */
  static Optional<Condition> beyondFixedArray(Crash crash) {
    if (!(crash.violation() instanceof OutOfBounds it) || it.object().onHeap()) {
      return Optional.empty();
    }
    List<Step> steps = it.pointer().steps();
    List<Step> indices = of(it);
    if (indices.size() != 1
        || !it.lengths().isEmpty()
        || !steps.subList(0, steps.size() - 1).stream().allMatch(step -> step.ran(Opcode.OFFSET))) {
      return Optional.empty();
    }
    Step index = indices.getFirst();
    while (index.point().isEmpty() && index.forwarded() != null) {
      index = index.forwarded();
    }
    long value = index.value();
    return index
        .point()
        .map(crash::watch)
        .map(watch ->
            it.address() < it.object().address()
                ? Condition.atMost(watch, watch.key(value))
                : Condition.atLeast(watch, watch.key(value)));
  }

  /** Whether the access lies a constant way from a pointer, and has a constant length. */
  static boolean areFixed(OutOfBounds violation) {
    Step pointer = violation.pointer().steps().getFirst();
    Stream<Step> nearby =
        violation.pointer().steps().stream()
            .takeWhile(step -> step.instruction().line() == pointer.instruction().line());
    return violation.lengths().stream()
            .allMatch(length -> length.point().orElseThrow().subject() instanceof Constant)
        && violation.step().model().stream()
            .allMatch(model -> model.notes().isEmpty() && !model.has(Effect.Format.class))
        && nearby.noneMatch(
            step -> step.ran(Opcode.OFFSET) && step.instruction().operands().size() > 1)
        && !isCursor(violation);
  }

  /** Whether the access itself moves its pointer on, as in {@code *out++ = c}. */
  private static boolean isCursor(OutOfBounds violation) {
    Place line = violation.step().instruction().place();
    return violation.pointer().steps().stream()
            .anyMatch(step -> step.ran(Opcode.STORE) && step.instruction().place().equals(line))
        || (violation.step().ran(Opcode.STORE)
            && violation.pointer().steps().stream().filter(step -> step.ran(Opcode.OFFSET)).count()
                > LONGEST_FIXED);
  }

  /** What a heap block's size was made from. */
  static List<Step> sizes(MemoryObject object) {
    return object.origin().allocates() ? integers(object.origin().arguments()) : List.of();
  }

  static List<Step> integers(List<Step> arguments) {
    return arguments.stream()
        .filter(it -> it.point().filter(point -> point.shape().isInteger()).isPresent())
        .toList();
  }

  /** The latest decision of the innermost loop round the access that has gone round. */
  static Optional<Step> loop(OutOfBounds violation) {
    List<Step> controls = new ArrayList<>();
    int calls = 0;
    for (Step at = violation.step().control();
        at != null && controls.size() < MOST_CONTROLS;
        at = at.control()) {
      Instruction branch = at.instruction();
      Optional<Step> later =
          controls.stream().filter(it -> it.instruction().equals(branch)).findFirst();
      if (later.isPresent()
          && at.role() == Step.Role.DECISION
          && Objects.equals(at.caller(), later.get().caller())) {
        return later;
      }
      if (at.role() == Step.Role.CALL && ++calls > MOST_CALLS) {
        break;
      }
      controls.add(at);
    }
    return Optional.empty();
  }
}
