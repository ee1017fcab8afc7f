package faultline.explain;

import faultline.exec.Watch;
import faultline.instrument.Point;
import faultline.model.Fault;
import faultline.model.TestCase;
import faultline.program.Code;
import faultline.program.Instruction;
import faultline.source.Expression;
import faultline.source.Expressions;
import faultline.trace.Dependence;
import faultline.trace.History;
import faultline.trace.Piece;
import faultline.trace.Slice;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The crashing run, as every method starts from it.
 *
 * @param slice all that the violation depends on, nearest first
 */
record Crash(
    TestCase input,
    Fault fault,
    Code code,
    Expressions expressions,
    Violation violation,
    Slice slice,
    Map<Instruction, Step> latestSteps,
    Helpers helpers) {
  private static final int SLICE_LIMIT = 150_000;

  // What it costs to go one dependence back. A line is the unit.
  private static final double WITHIN_LINE = 0.02;
  private static final double AGAIN = 0.002;
  private static final double THROUGH_ADDRESS = 1.5;
  private static final double THROUGH_CONTROL = 2;

  static Crash of(TestCase input, Fault fault, Code code, Violation violation) {
    List<Piece> roots = new ArrayList<>(violation.roots());
    roots.add(Piece.of(violation.step()));
    if (violation.step().role() == Step.Role.CALL) {
      violation.step().arguments().forEach(argument -> roots.add(Piece.of(argument)));
    } else if (violation.step().isAccess()) {
      Stream.ofNullable(violation.step().address()).map(Piece::of).forEach(roots::add);
    }
    Slice slice = new Slice(roots, byLines(false), SLICE_LIMIT);
    Map<Instruction, Step> latest = violation.step().history().latestSteps();
    return new Crash(
        input,
        fault,
        code,
        new Expressions(code),
        violation,
        slice,
        latest,
        new Helpers(latest.keySet()));
  }

  History history() {
    return violation.step().history();
  }

  Watch watch(Point point) {
    return new Watch(point, !point.isLength() && expressions.isSigned(point.subject()));
  }

  /** Of a step that has a point. */
  Watch watch(Step step) {
    return watch(step.point().orElseThrow());
  }

  /** What the source calls the value of a step that has a point. */
  String name(Step value) {
    Expression name = expressions.of(value.point().orElseThrow().subject());
    return name.isKnown() ? name.text() : "the value";
  }

  /**
   * Counts the lines between two steps. Earlier rounds of a loop cost next to nothing, so that they
   * do not hide what came before. For one slice only.
   */
  static Slice.Metric byLines(boolean valuesOnly) {
    record Link(Instruction from, Instruction to) {}
    Set<Link> followed = new HashSet<>();
    return (from, dependence) -> {
      if (valuesOnly && dependence.kind() != Dependence.Kind.VALUE) {
        return Double.POSITIVE_INFINITY;
      }
      Instruction to = dependence.on().step().instruction();
      if (!followed.add(new Link(from.instruction(), to))
          && dependence.kind() == Dependence.Kind.VALUE) {
        return AGAIN;
      }
      double way =
          switch (dependence.kind()) {
            case VALUE -> 0;
            case ADDRESS -> THROUGH_ADDRESS;
            case CHOICE, CONTROL -> THROUGH_CONTROL;
          };
      return way + (to.line() == 0 || to.line() == from.instruction().line() ? WITHIN_LINE : 1);
    };
  }
}
