package faultline.explain;

import faultline.exec.Watch;
import faultline.instrument.Point;
import faultline.model.Place;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Relation;
import faultline.symbolic.Solver;
import faultline.symbolic.SymbolicPath;
import faultline.symbolic.Unknowns;
import faultline.trace.Slice;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks what would have come of other values on the crashing path: at the checks that let the faulty
 * value through, after ARCUS, and at the expressions that made it, after angelic debugging.
 *
 * @param path whose unknowns go into all the values that are asked about
 */
record WhatIf(Crash crash, Hazard hazard, SymbolicPath path, Solver solver) {
  private static final int MOST_CHECKS = 8;
  private static final int MOST_EXPRESSIONS = 10;
  private static final int SLICE_LIMIT = 5000;

  /** The latest test of each order that the hazard's inputs went through, the latest first. */
  List<Step> checks() {
    Set<Instruction> seen = new HashSet<>();
    return path.decisions().reversed().stream()
        .filter(it -> it.compareTo(hazard.end()) <= 0 && seen.add(it.instruction()))
        .filter(it -> !it.equals(crash.violation().step()))
        .flatMap(it -> Stream.ofNullable(it.forwarded()))
        .filter(it -> it.instruction().detail() instanceof Relation order && !order.isEquality())
        .limit(MOST_CHECKS)
        .toList();
  }

  /** The checks, each with the bound that it ought to have kept. */
  List<Clue> guards(List<Step> checks) {
    List<Clue> clues = new ArrayList<>();
    for (Step check : checks) {
      for (int side = 0; side < 2; side++) {
        Step value = watchable(check.operand(side));
        if (value != null && !path.term(value).isFixed()) {
          Optional<Margin> margin = margin(value, Unknowns.behind(value));
          if (margin.isPresent()) {
            clues.add(guard(check, side, value, margin.get(), clues.size()));
            break;
          }
        }
      }
    }
    return clues;
  }

  private Clue guard(Step check, int side, Step value, Margin margin, int nearer) {
    Relation written = (Relation) check.instruction().detail();
    Relation held = check.value() != 0 ? written : written.negated();
    boolean capsIt = held.holds(side == 0 ? -1 : 1);
    boolean sameSide = capsIt == margin.isUpperBound() && !margin.alone();
    boolean negative = capsIt && held.isSigned() && margin.crashing() < 0 && margin.safe() == 0;
    boolean isLoop = check.equals(hazard.end().forwarded());
    boolean offByOne =
        sameSide
            && capsIt
            && held.holds(0)
            && check.operandValue(0) == check.operandValue(1)
            && Math.abs(margin.crashing() - margin.safe()) == 1;
    // A value that has to be larger is mostly a size, which this check was not meant for.
    double strength = offByOne || negative ? 1 : !sameSide ? 0.4 : isLoop || !capsIt ? 0.5 : 0.8;
    String evidence =
        "%s lets through %s = %s, which must be %s"
            .formatted(
                crash.expressions().condition(check.instruction(), check.value() != 0),
                crash.name(value),
                margin.watch().format(margin.crashing()),
                margin.requirement());
    return new Clue(
        Method.SYMBOLIC, check, strength / (1 + 0.1 * nearer), evidence, margin.condition());
  }

  /** The integers that are assigned or used on the way to a hazard, one a line, nearest first. */
  static List<Step> expressions(Hazard hazard) {
    Set<Place> lines = new HashSet<>();
    List<Step> values = new ArrayList<>();
    for (Slice.Member member :
        new Slice(hazard.roots(), Unknowns.MODELLED, SLICE_LIMIT).members()) {
      Step step = member.step();
      boolean assigns = step.ran(Opcode.STORE) || step.role() == Step.Role.ARGUMENT;
      boolean indexes = step.ran(Opcode.OFFSET) && step.instruction().operands().size() > 1;
      Step value =
          watchable(
              member.user() == null && !step.ran(Opcode.OFFSET) && !assigns
                  ? step
                  : assigns ? step.forwarded() : indexes ? step.operand(1) : null);
      if (value != null
          && step.instruction().line() > 0
          && values.size() < MOST_EXPRESSIONS
          && lines.add(value.instruction().place())) {
        values.add(value);
      }
    }
    return values;
  }

  /** Those that have an angelic value: one with which the run comes the same way, and is safe. */
  List<Clue> angels(List<Step> expressions) {
    List<Clue> clues = new ArrayList<>();
    for (Step value : expressions) {
      // An expression that the input has no say in is seldom what a check is missing for.
      double strength = Unknowns.behind(value).isEmpty() ? 0.35 : 0.55;
      double share = crash.helpers().isGeneral(value.instruction().procedure()) ? 0.7 : 1;
      margin(value, Unknowns.of(List.of(value)))
          .ifPresent(margin ->
              clues.add(
                  new Clue(
                      Method.SYMBOLIC,
                      value,
                      share * strength / (1 + 0.05 * clues.size()),
                      "the same path is safe if %s is %s here (it is %s)"
                          .formatted(
                              crash.name(value),
                              margin.requirement(),
                              margin.watch().format(margin.crashing())),
                      margin.condition())));
    }
    return clues;
  }

  private Optional<Margin> margin(Step value, Unknowns unknowns) {
    Watch watch = crash.watch(value);
    return Margin.of(watch, value, path.narrowed(unknowns), hazard, solver);
  }

  /** The integer itself or, if it is a cast, what it was cast from. Null for a truth value. */
  static @Nullable Step watchable(@Nullable Step value) {
    Step at = value;
    while (at != null && at.point().isEmpty() && at.instruction().opcode().isCast()) {
      at = at.forwarded();
    }
    return at != null
            && at.point()
                .map(Point::shape)
                .filter(it -> it.isInteger() && it.bits() > 1)
                .isPresent()
        ? at
        : null;
  }
}
