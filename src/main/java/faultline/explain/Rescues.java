package faultline.explain;

import faultline.exec.Observation;
import faultline.exec.Plan;
import faultline.exec.Watch;
import faultline.instrument.Point;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.trace.Step;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells a true rescue from a run that only failed to crash: one that skipped the faulting
 * instruction, or whose access jumped the redzone into another object.
 */
final class Rescues {
  private final Violation violation;

  /** Sees the faulting instruction, with its address if it has one. */
  private final @Nullable Watch site;

  /** Sees the address of the object that was overrun. */
  private final @Nullable Watch origin;

  /** When the faulting instruction ran. */
  private final int[] visits;

  Rescues(Crash crash) {
    violation = crash.violation();
    Step step = violation.step();
    Instruction instruction = step.instruction();
    site = sitePoint(step).map(point -> new Watch(point, true)).orElse(null);
    origin =
        violation instanceof Violation.OutOfBounds it && !instruction.is(Opcode.CALL)
            ? it.object().origin().point().map(point -> new Watch(point, true)).orElse(null)
            : null;
    visits =
        crash
            .history()
            .stepsOf(instruction::equals)
            .filter(it -> it.role() == step.role())
            .mapToInt(Step::time)
            .toArray();
  }

  private static Optional<Point> sitePoint(Step step) {
    Instruction instruction = step.instruction();
    return switch (instruction.opcode()) {
      case LOAD, STORE ->
          Optional.of(new Point(instruction, instruction.operands().size() - 1))
              .filter(_ -> step.address() != null);
      case CALL -> Optional.of(new Point(instruction, Point.CALL));
      default ->
          instruction.opcode().isDivision() ? Optional.of(new Point(instruction, 1)) : step.point();
    };
  }

  /** Its watches, with the step of the crashing run at which each is to be marked. */
  Map<Watch, Step> watches() {
    Map<Watch, Step> watches = new LinkedHashMap<>();
    if (site != null) {
      watches.put(site, violation.step());
    }
    if (origin != null && violation instanceof Violation.OutOfBounds it) {
      watches.put(origin, it.object().origin());
    }
    return watches;
  }

  /** For a run that passed once {@code altered} had been altered. */
  boolean accepts(Step altered, Observation run, Observation crash, Plan plan) {
    if (site == null) {
      return true;
    }
    int watch = plan.number(site);
    if (violation instanceof Violation.Recursion) {
      return run.count(watch) > 0;
    }
    int found = Arrays.binarySearch(visits, altered.time());
    int later = visits.length - (found < 0 ? -found - 1 : found + 1);
    int earlier = crash.count(watch) - later;
    return run.count(watch) > Math.min(earlier, crash.count(watch) - 1)
        && !jumped(run, crash, plan);
  }

  private boolean jumped(Observation run, Observation crash, Plan plan) {
    int watch = plan.number(site);
    if (origin == null
        || !(violation instanceof Violation.OutOfBounds it)
        || run.count(watch) < crash.count(watch)
        || run.then(plan.number(origin)) != crash.then(plan.number(origin))) {
      return false;
    }
    // Addresses differ from the recorded run's, but offsets do not.
    long offset = it.pointer().steps().getFirst().value() - it.object().address();
    long now = offset + run.then(watch) - crash.then(watch);
    return now != offset && (now < 0 || now >= it.object().size());
  }
}
