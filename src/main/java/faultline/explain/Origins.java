package faultline.explain;

import faultline.model.Place;
import faultline.program.Opcode;
import faultline.trace.Piece;
import faultline.trace.Slice;
import faultline.trace.Step;
import faultline.trace.Step.Role;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where some values were read from the input, worked out and checked. */
final class Origins {
  private static final int LIMIT = 50_000;
  private static final int MOST_LINES = 40;

  private final Crash crash;
  private final Slice slice;

  /** Those that carry bits of the input. */
  private final Set<Step> tainted = new HashSet<>();

  Origins(Crash crash, List<Step> values) {
    this.crash = crash;
    slice = new Slice(values.stream().map(Piece::of).toList(), Crash.byLines(true), LIMIT);
    for (Slice.Member input : slice.inputs()) {
      for (Slice.Member at = input; at != null && tainted.add(at.step()); ) {
        at = at.user();
      }
    }
  }

  /** Whether it is a store that the source spells out, unlike that of a parameter. */
  static boolean isAssignment(Step step) {
    return step.instruction().line() > 0 && (step.ran(Opcode.STORE) || step.role() == Role.COPY);
  }

  /** The nearest line of each kind gets about {@code strength}. */
  void tell(Roles roles, double strength, String name) {
    Set<Place> lines = new HashSet<>();
    for (Slice.Member member : slice.members()) {
      Step step = member.step();
      if (lines.size() < MOST_LINES
          && (isAssignment(step) || step.instruction().opcode().isArithmetic())) {
        Step at = crash.helpers().outsideGeneral(step);
        if (lines.add(at.instruction().place())) {
          double share = tainted.contains(step) ? 0.9 : tainted.isEmpty() ? 0.8 : 0.55;
          roles.likely(
              at, strength * share / (1 + 0.15 * (lines.size() - 1)), name + " is worked out here");
        }
      }
    }
    Set<Place> entries = new HashSet<>();
    for (Slice.Member input : slice.inputs()) {
      entry(input)
          .filter(at -> entries.size() < MOST_LINES && entries.add(at.instruction().place()))
          .ifPresent(at ->
              roles.likely(
                  at,
                  strength / (1 + 0.3 * (entries.size() - 1)),
                  name + " takes bytes of the input here"));
    }
    List<Step> checks = Checks.of(crash, tainted, slice.steps());
    for (int i = 0; i < checks.size(); i++) {
      String made = "what " + name + " is made from";
      roles.likely(
          checks.get(i), 0.75 * strength / (1 + 0.25 * i), "this check lets through " + made);
      Checks.complaint(checks.get(i))
          .ifPresent(call ->
              roles.certain(
                  call,
                  Math.min(1.15, 2 * strength),
                  "the program complains here about " + made + ", and goes on"));
    }
  }

  /** Where bytes of the input are first taken as a value. */
  private Optional<Step> entry(Slice.Member input) {
    return input.path().stream()
        .map(Slice.Member::step)
        .dropWhile(step -> step.role() == Role.INPUT || step.role() == Role.COPY)
        .filter(step -> step.instruction().line() > 0)
        .findFirst()
        .map(crash.helpers()::outsideGeneral);
  }
}
