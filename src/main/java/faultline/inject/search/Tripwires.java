package faultline.inject.search;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.program.Procedure;
import faultline.program.Relation;
import faultline.symbolic.Steering;
import faultline.trace.History;
import faultline.trace.Step;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * Asks the solver for inputs that trigger the canaries which fuzzing only reaches. For one thread.
 */
final class Tripwires {
  /** As in {@code runtime/canary/canary.h}. Its arguments are the number and the condition. */
  private static final String CANARY = "faultline_canary";

  /** Deriving the traced variant cannot be cut short, and may take so many times its estimate. */
  private static final int SET_UP_MARGIN = 3;

  /** The solver gets one part in so many of the work. */
  private static final int SHARE = 4;

  /** About what a tick of the checked variant takes, with what goes on around a run. */
  private static final long NANOS_PER_TICK = 25;

  private final Rig rig;
  private boolean begun;
  private boolean failed;
  private long credit;

  Tripwires(Rig rig) {
    this.rig = rig;
  }

  /** Counts work done by fuzzing. */
  void earn(long ticks) {
    credit += ticks * NANOS_PER_TICK / SHARE;
  }

  boolean isAffordable(Allowance allowance) {
    return !failed
        && credit > 0
        && (begun
            || allowance.hasTimeFor(
                Duration.ofNanos(SET_UP_MARGIN * Steering.setUpWork(rig.program()))));
  }

  /** Changed copies of {@code input}, by the canary that each may trigger. */
  Map<Integer, List<TestCase>> trip(byte[] input, IntPredicate wanted) {
    begun = true;
    Map<Integer, List<TestCase>> answers = new LinkedHashMap<>();
    try (Steering steering = rig.steer(input)) {
      conditions(steering.history(), wanted)
          .forEach((canary, visits) -> {
            if (!steering.isSpent()) {
              answers.put(canary, meeting(steering, visits));
            }
          });
      credit -= steering.work();
    } catch (IOException | UncheckedIOException | UserError | LinkageError _) {
      failed = true; // Fuzzing needs none of this, so it outlives a variant that will not start.
    }
    return answers;
  }

  private static Map<Integer, List<Step>> conditions(History history, IntPredicate wanted) {
    return history
        .stepsOf(instruction ->
            instruction.callee().map(Procedure::name).filter(CANARY::equals).isPresent())
        .filter(step -> step.role() == Step.Role.CALL)
        .map(Step::arguments)
        .filter(arguments -> wanted.test((int) arguments.getFirst().value()))
        .collect(
            groupingBy(
                arguments -> (int) arguments.getFirst().value(),
                LinkedHashMap::new,
                mapping(List::getLast, toList())));
  }

  private static List<TestCase> meeting(Steering steering, List<Step> visits) {
    return Stream.of(visits.getFirst(), visits.getLast())
        .distinct()
        .flatMap(condition ->
            steering
                .turn(condition, List.of(path -> path.term(condition).is(Relation.NOT_EQUAL, 0)))
                .stream())
        .flatMap(List::stream)
        .toList();
  }
}
