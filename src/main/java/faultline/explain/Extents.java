package faultline.explain;

import faultline.explain.Violation.OutOfBounds;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The integers that decide whether an access stays inside its object. */
final class Extents {
  private static final int MOST_CONTROLS = 30;
  private static final int MOST_CALLS = 2;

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
    while (index.point().isEmpty() && index.forwarded() instanceof Step earlier) {
      index = earlier;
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
