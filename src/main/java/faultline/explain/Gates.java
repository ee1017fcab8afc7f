package faultline.explain;

import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.trace.History;
import faultline.trace.Step;
import faultline.trace.Step.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The branches that a run had to pass to come to a step, and those that it left a function by. */
final class Gates {
  private static final int MOST_CONTROLS = 2000;
  private static final int MOST_GATES = 8;
  private static final int STEPS_SEARCHED = 2_000_000;

  private Gates() {}

  /** The latest of each, the nearest first. */
  static List<Step> before(Step step) {
    List<Step> gates = new ArrayList<>();
    Set<Instruction> seen = new HashSet<>();
    Step at = step.control();
    for (int i = 0; at != null && i < MOST_CONTROLS && gates.size() < MOST_GATES; i++) {
      if (at.role() == Role.DECISION && seen.add(at.instruction())) {
        gates.add(at);
      }
      at = at.control();
    }
    return gates;
  }

  /** The first step of the case or branch that holds {@code step}, unless that is a loop's body. */
  static Optional<Step> startOfBranch(Step step) {
    Step gate = step.control();
    if (gate == null || gate.role() != Role.DECISION || isLoop(gate.instruction())) {
      return Optional.empty();
    }
    History history = step.history();
    for (int time = gate.time() + 1; time <= step.time(); time++) {
      Step at = history.step(time);
      if (at.instruction().line() > gate.instruction().line()
          && Objects.equals(at.caller(), step.caller())) {
        return Optional.of(at);
      }
    }
    return Optional.of(step);
  }

  /** A loop's test decides whether it runs again itself. */
  private static boolean isLoop(Instruction branch) {
    return branch.procedure().flow().controllers(branch.block()).contains(branch.block());
  }

  /** The last decision, after {@code step}, of the activation that it is in. */
  static Optional<Step> wayOut(Step step) {
    History history = step.history();
    Step last = null;
    for (int time = step.time();
        time < Math.min(history.size(), step.time() + STEPS_SEARCHED);
        time++) {
      Step at = history.step(time);
      if (Objects.equals(at.caller(), step.caller())) {
        if (at.ran(Opcode.RETURN)) {
          break;
        }
        last = at.role() == Role.DECISION && at.instruction().line() > 0 ? at : last;
      }
    }
    return Optional.ofNullable(last);
  }
}
