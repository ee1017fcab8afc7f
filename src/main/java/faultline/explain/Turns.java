package faultline.explain;

import faultline.exec.Watch;
import faultline.instrument.Point;
import faultline.symbolic.Answer;
import faultline.symbolic.Run;
import faultline.symbolic.Solver;
import faultline.symbolic.SymbolicPath;
import faultline.symbolic.Unknowns;
import faultline.trace.Step;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds where another input would have turned away from a step, such as a free or a use. */
record Turns(Crash crash, Run run, Solver solver) {
  private static final int MOST_CONTROLS = 12;

  /**
   * The nearest decision that controls {@code step} and that an input could come to and leave the
   * other way.
   *
   * @param what happens at the step, such as "the block is freed"
   */
  Optional<Clue> nearest(Step step, double strength, String what) {
    List<Step> controls =
        Stream.iterate(step.control(), it -> it != null, Step::control)
            .limit(MOST_CONTROLS)
            .filter(it -> it.role() == Step.Role.DECISION && it.instruction().line() > 0)
            .toList();
    List<Unknowns> unknowns = controls.stream().map(Unknowns::behind).toList();
    Unknowns all = unknowns.stream().reduce(Unknowns.of(List.of()), Unknowns::and);
    if (all.isEmpty()) {
      return Optional.empty();
    }
    SymbolicPath whole = new SymbolicPath(run, all, step);
    for (int i = 0; i < controls.size(); i++) {
      Step decision = controls.get(i);
      SymbolicPath path = whole.narrowed(unknowns.get(i));
      if (solver.given(path.condition(decision)).ask(path.taken(decision).not())
          instanceof Answer.Possible) {
        return decision.point().map(point -> clue(decision, point, strength, what));
      }
    }
    return Optional.empty();
  }

  private Clue clue(Step decision, Point point, double strength, String what) {
    Watch watch = crash.watch(point);
    Condition condition = Condition.exactly(watch, watch.key(decision.value()));
    String evidence =
        "%s only because %s, which the input decides"
            .formatted(what, condition.text(crash.expressions()));
    return new Clue(Method.SYMBOLIC, decision, strength, evidence, condition);
  }
}
