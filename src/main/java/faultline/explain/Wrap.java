package faultline.explain;

import faultline.exec.Watch;
import faultline.program.Constant;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Relation;
import faultline.program.SourceType;
import faultline.source.Expressions;
import faultline.symbolic.Term;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A step whose result may not be the number that its operands make.
 *
 * @param operands how many of them count
 * @param test from the terms of those operands, whether it is not
 */
record Wrap(Step step, Sort sort, int operands, Function<List<Term>, Term> test) {
  enum Sort {
    OVERFLOW,
    TRUNCATION,
    /** A number without sign is stored where it is negative, or the other way round. */
    SIGN_CHANGE
  }

  /** Empty for a step that cannot wrap, or that is plainly meant to. */
  static Optional<Wrap> at(Step step, Expressions expressions) {
    Instruction it = step.instruction();
    if (step.role() != Step.Role.RESULT
        || it.operands().isEmpty()
        || !it.operand(0).shape().isInteger()) {
      return Optional.empty();
    }
    return switch (it.opcode()) {
      case ADD, SUBTRACT, MULTIPLY -> arithmetic(step, expressions);
      case SHIFT_LEFT -> shift(step);
      case TRUNCATE -> truncation(step);
      case STORE -> signChange(step, expressions);
      default -> Optional.empty();
    };
  }

  private static Optional<Wrap> arithmetic(Step step, Expressions expressions) {
    Instruction it = step.instruction();
    boolean declared = it.detail() instanceof Detail.Arithmetic(boolean signed) && signed;
    // An increment of a short has no flag, and a difference of pointers is signed without one.
    boolean signed =
        declared
            || (it.shape().bits() < Integer.SIZE && expressions.isSigned(it.operand(0)))
            || is(it.operand(0), Opcode.REINTERPRET);
    long constant = it.operand(1) instanceof Constant.Int(long value, _) ? value : 0;
    boolean negates =
        it.is(Opcode.SUBTRACT) && it.operand(0) instanceof Constant.Int(long zero, _) && zero == 0;
    boolean scrambles = it.is(Opcode.MULTIPLY) && constant % 2 != 0 && Math.abs(constant) > 1 << 16;
    boolean stepsBack =
        !signed
            && it.is(Opcode.ADD)
            && is(it.operand(1), Opcode.SIGN_EXTEND)
            && step.operandValue(1) < 0;
    if (negates || scrambles || stepsBack) {
      return Optional.empty();
    }
    boolean decrements = it.is(Opcode.ADD) && constant < 0;
    return overflow(
        step,
        of ->
            decrements
                ? of.getFirst()
                    .overflows(Opcode.SUBTRACT, signed, Term.fixed(-constant, it.shape().bits()))
                : of.getFirst().overflows(it.opcode(), signed, of.getLast()));
  }

  /** Only bits that are lost count: a byte shifted into the sign is how words are put together. */
  private static Optional<Wrap> shift(Step step) {
    return overflow(
        step,
        of -> {
          Term shifted = of.getFirst().apply(Opcode.SHIFT_LEFT, of.getLast());
          return differs(shifted.apply(Opcode.SHIFT_RIGHT_UNSIGNED, of.getLast()), of)
              .and(differs(shifted.apply(Opcode.SHIFT_RIGHT_SIGNED, of.getLast()), of));
        });
  }

  private static Optional<Wrap> overflow(Step step, Function<List<Term>, Term> test) {
    return Optional.of(new Wrap(step, Sort.OVERFLOW, 2, test));
  }

  private static Optional<Wrap> truncation(Step step) {
    Operand wide = step.instruction().operand(0);
    int bits = step.instruction().shape().bits();
    boolean unpacks =
        is(wide, Opcode.SHIFT_RIGHT_SIGNED)
            || is(wide, Opcode.SHIFT_RIGHT_UNSIGNED)
            || is(wide, Opcode.AND);
    Function<List<Term>, Term> test =
        of -> {
          Term narrow = of.getFirst().resized(bits, false);
          return differs(narrow.resized(wide.shape().bits(), false), of)
              .and(differs(narrow.resized(wide.shape().bits(), true), of));
        };
    return Optional.of(new Wrap(step, Sort.TRUNCATION, 1, test)).filter(_ -> !unpacks && bits > 1);
  }

  private static Optional<Wrap> signChange(Step store, Expressions expressions) {
    Instruction it = store.instruction();
    Operand stored = it.operand(0);
    Operand source =
        stored instanceof Instruction cast && cast.is(Opcode.TRUNCATE) ? cast.operand(0) : stored;
    if (!(expressions.accessed(it).type() instanceof SourceType.Scalar variable)
        || !(source instanceof Instruction maker)
        || store.forwarded() == null
        || it.line() == 0) {
      return Optional.empty();
    }
    Step before = source.equals(stored) ? store.forwarded() : store.forwarded().forwarded();
    // A call's result, or bits put together, has no sign that the IR would tell.
    boolean known =
        is(source, Opcode.LOAD)
            || is(source, Opcode.SIGN_EXTEND)
            || is(source, Opcode.ZERO_EXTEND)
            || maker.detail() instanceof Detail.Arithmetic;
    boolean wasNegative =
        before != null
            && expressions.isSigned(source)
            && source.shape().extend(before.value(), true) < 0;
    return Optional.of(
            new Wrap(store, Sort.SIGN_CHANGE, 1, of -> of.getFirst().is(Relation.LESS, 0)))
        .filter(_ -> known && wasNegative != variable.signed());
  }

  private static Term differs(Term restored, List<Term> operands) {
    return restored.is(Relation.NOT_EQUAL, operands.getFirst());
  }

  private static boolean is(Operand operand, Opcode opcode) {
    return operand instanceof Instruction it && it.is(opcode);
  }

  /** The operands as they were. */
  List<Term> recorded() {
    return IntStream.range(0, operands)
        .mapToObj(
            i -> Term.fixed(step.operandValue(i), step.instruction().operand(i).shape().bits()))
        .toList();
  }

  boolean happened() {
    return test.apply(recorded()).value() != 0;
  }

  /** Under which it wraps, where a guard can test that: on one variable, or on their order. */
  Optional<Condition> condition(Crash crash) {
    List<Integer> variables =
        IntStream.range(0, operands).filter(i -> step.operand(i) != null).boxed().toList();
    List<Watch> watches =
        variables.stream()
            .flatMap(i -> Stream.ofNullable(WhatIf.watchable(step.operand(i))))
            .map(value -> crash.watch(value))
            .toList();
    if (watches.size() == 2
        && step.ran(Opcode.SUBTRACT)
        && !crash.expressions().isSigned(step.instruction())) {
      return Optional.of(Condition.atLeast(watches.getLast().less(watches.getFirst()), 1));
    }
    return variables.size() == 1 && watches.size() == 1
        ? Optional.of(threshold(variables.getFirst(), watches.getFirst()))
        : Optional.empty();
  }

  /** By halving, between the operand's value and one that does not wrap. */
  private Condition threshold(int index, Watch watch) {
    List<Term> values = new ArrayList<>(recorded());
    int bits = values.get(index).bits();
    LongPredicate wraps =
        key -> {
          values.set(index, Term.fixed(watch.value(key), bits));
          return test.apply(values).value() != 0;
        };
    long bad = watch.key(step.operandValue(index));
    long good =
        watch.key(wraps.test(watch.key(0)) ? -1L >>> (1 - watch.point().shape().bits()) : 0);
    boolean upward = good < bad;
    for (long middle = Condition.midway(good, bad);
        middle != good && middle != bad;
        middle = Condition.midway(good, bad)) {
      if (wraps.test(middle)) {
        bad = middle;
      } else {
        good = middle;
      }
    }
    return upward ? Condition.atLeast(watch, bad) : Condition.atMost(watch, bad);
  }
}
