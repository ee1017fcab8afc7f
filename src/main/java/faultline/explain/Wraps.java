package faultline.explain;

import faultline.exec.Watch;
import faultline.explain.Hazard.Ingredient;
import faultline.explain.Hazard.Part;
import faultline.model.Place;
import faultline.program.Constant;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.symbolic.Answer;
import faultline.symbolic.Solver;
import faultline.symbolic.SymbolicPath;
import faultline.symbolic.Term;
import faultline.symbolic.Unknowns;
import faultline.trace.Piece;
import faultline.trace.Slice;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the integer overflows that feed a fault. Programs wrap all the time on purpose, so the
 * search back from the fault ends wherever bits are mixed or masked.
 *
 * @param path over what the hazard takes from the input
 */
record Wraps(Crash crash, Hazard hazard, SymbolicPath path, Solver solver) {
  private static final int SLICE_LIMIT = 5000;
  private static final int MOST_WRAPS = 4;
  private static final int MOST_NAMES = 3;

  /** An instruction that wraps more often than this on the way to one value is a hash. */
  private static final int MOST_REPEATS = 2;

  /** Also those that made one of the {@code checks} pass. */
  List<Clue> clues(List<Step> checks) {
    List<Ingredient> ingredients = new ArrayList<>(hazard.ingredients());
    checks.forEach(check -> ingredients.add(new Ingredient(Part.CHECK, check)));
    List<Clue> clues = new ArrayList<>();
    Set<Place> lines = new HashSet<>();
    for (Ingredient ingredient : ingredients) {
      for (Wrap wrap : behind(ingredient.value())) {
        if (clues.size() < MOST_WRAPS && lines.add(wrap.step().instruction().place())) {
          clues.add(clue(wrap, ingredient.part()));
        }
      }
    }
    return clues;
  }

  /** The earliest first: later ones often only pass its damage on. */
  private List<Wrap> behind(Step value) {
    Slice.Metric numbers =
        (from, dependence) ->
            mixes(from) ? Double.POSITIVE_INFINITY : Unknowns.MODELLED.cost(from, dependence);
    Map<Instruction, List<Wrap>> wraps = new LinkedHashMap<>();
    new Slice(List.of(Piece.of(value)), numbers, SLICE_LIMIT)
        .steps()
        .filter(Wraps::mayHaveWrapped)
        .sorted()
        .flatMap(step -> Wrap.at(step, crash.expressions()).stream())
        .filter(Wrap::happened)
        .forEach(wrap ->
            wraps.computeIfAbsent(wrap.step().instruction(), _ -> new ArrayList<>()).add(wrap));
    return wraps.values().stream()
        .filter(all -> all.size() <= MOST_REPEATS)
        .map(List::getFirst)
        .toList();
  }

  /** Naming a store's variable is slow, and only one with its top bit set can change sign. */
  private static boolean mayHaveWrapped(Step step) {
    return !step.ran(Opcode.STORE)
        || step.instruction().operand(0).shape().extend(step.value(), true) < 0;
  }

  /** Rounding down to a multiple, as by {@code & ~7}, keeps a number what it is. */
  private static boolean mixes(Step step) {
    Instruction it = step.instruction();
    return switch (it.opcode()) {
      case XOR, OR, REMAINDER_SIGNED, REMAINDER_UNSIGNED -> true;
      case AND -> !(it.operand(1) instanceof Constant.Int(long mask, _) && mask < 0);
      default -> false;
    };
  }

  private Clue clue(Wrap wrap, Part part) {
    Step step = wrap.step();
    Step at = crash.helpers().outsideGeneral(step);
    double strength = strength(wrap, part) * (wrap.sort() == Wrap.Sort.SIGN_CHANGE ? 0.8 : 1);
    return new Clue(
        Method.SYMBOLIC,
        at,
        strength,
        evidence(wrap),
        at.equals(step) ? wrap.condition(crash).orElse(null) : null);
  }

  /** It explains the fault if no input could come this way and fail without it. */
  private double strength(Wrap wrap, Part part) {
    if (part == Part.SIZE) {
      // One that a later sum undoes, as in n - 1 + 2, has made no block too small.
      return isUndone(wrap) ? 0.3 : 1;
    }
    List<Term> operands =
        IntStream.range(0, wrap.operands()).mapToObj(i -> path.operand(wrap.step(), i)).toList();
    Term wraps = wrap.test().apply(operands);
    if (wraps.isFixed()) {
      return part == Part.CHECK ? 0.3 : 0.6;
    }
    Term without = hazard.violated().apply(path).and(wraps.not());
    return switch (solver.given(path.condition(hazard.end())).ask(without)) {
      case Answer.Impossible() -> 1;
      case Answer.Undecided() -> 0.7;
      case Answer.Possible _ -> part == Part.CHECK ? 0.3 : 0.6;
    };
  }

  /** Whether it went below 0, which a size can only survive by coming back. */
  private static boolean isUndone(Wrap wrap) {
    Step step = wrap.step();
    Instruction it = step.instruction();
    boolean subtracts =
        it.is(Opcode.SUBTRACT)
            || (it.is(Opcode.ADD) && it.operand(1) instanceof Constant.Int(long n, _) && n < 0);
    return subtracts && it.users().stream().anyMatch(user -> user.is(Opcode.ADD));
  }

  private String evidence(Wrap wrap) {
    Step step = wrap.step();
    Instruction it = step.instruction();
    String values =
        leaves(wrap.sort() == Wrap.Sort.OVERFLOW ? step : step.forwarded())
            .map(this::binding)
            .distinct()
            .limit(MOST_NAMES)
            .collect(Collectors.joining(", "));
    String what =
        switch (wrap.sort()) {
          case OVERFLOW -> crash.expressions().of(it) + " wraps";
          case TRUNCATION ->
              "%s does not fit in %d bits"
                  .formatted(crash.expressions().of(it.operand(0)), it.shape().bits());
          case SIGN_CHANGE ->
              "%s changes sign in %s"
                  .formatted(
                      crash.expressions().of(it.operand(0)), crash.expressions().accessed(it));
        };
    return values.isEmpty() ? what : what + " (" + values + ")";
  }

  /** The variables and calls in an expression. */
  private static Stream<Step> leaves(@Nullable Step step) {
    if (step == null || step.role() != Step.Role.RESULT) {
      return Stream.empty();
    }
    Instruction it = step.instruction();
    return it.opcode().isArithmetic() || it.opcode().isCast()
        ? IntStream.range(0, it.operands().size()).boxed().flatMap(i -> leaves(step.operand(i)))
        : Stream.ofNullable(WhatIf.watchable(step));
  }

  private String binding(Step value) {
    Watch watch = crash.watch(value);
    return crash.name(value) + " = " + watch.format(watch.key(value.value()));
  }
}
