package faultline.symbolic;

import faultline.instrument.Point;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Relation;
import faultline.program.Shape;
import faultline.trace.Step;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The term of each step, made when first asked for. A term whose value is not the recorded one is
 * wrong, as after a write by code without IR, and the recorded value takes its place.
 */
final class Terms {
  // Past these, a value is taken as it was. Such terms are checksums, which no solver inverts.
  private static final int DEEPEST = 400;
  private static final int MOST_STEPS = 100_000;

  private final Unknowns unknowns;
  private final Influence influence;
  private final MemoryTerms memory;
  private final LibraryTerms library;
  private final Int2ObjectOpenHashMap<Term> made = new Int2ObjectOpenHashMap<>();

  /** In place of recursion, since a value can have come through millions of steps. */
  private final Deque<Step> pending = new ArrayDeque<>();

  Terms(Run run, Unknowns unknowns, Influence influence) {
    this.unknowns = unknowns;
    this.influence = influence;
    memory = new MemoryTerms(run, unknowns.bytes(), this::soFar);
    library = new LibraryTerms(memory, this::soFar);
  }

  MemoryTerms memory() {
    return memory;
  }

  Term of(Step step) {
    soFar(step);
    finish();
    return soFar(step);
  }

  /** Makes the terms that have been asked for and were not ready. */
  void finish() {
    while (!pending.isEmpty()) {
      Step step = pending.element();
      int before = pending.size();
      Term term = made.containsKey(step.time()) ? made.get(step.time()) : checked(step);
      if (pending.size() == before) {
        made.put(pending.pop().time(), term);
      }
    }
  }

  /** If the term is not ready it is put in line, and whoever asked has to ask again. */
  private Term soFar(Step step) {
    Term term = made.get(step.time());
    if (term == null && influence.has(step) && made.size() + pending.size() < MOST_STEPS) {
      pending.push(step);
    }
    return term == null ? recorded(step) : term;
  }

  private Term checked(Step step) {
    Term recorded = recorded(step);
    if (unknowns.steps().contains(step)) {
      return Term.leaf(new Operation.Freed(step.time()), step.value(), recorded.bits());
    }
    Term term = translate(step);
    return term != null
            && term.bits() == recorded.bits()
            && term.value() == recorded.value()
            && term.depth <= DEEPEST
        ? term
        : recorded;
  }

  private @Nullable Term translate(Step step) {
    Instruction instruction = step.instruction();
    Opcode opcode = instruction.opcode();
    if (step.role() != Step.Role.RESULT || opcode == Opcode.STORE || opcode == Opcode.RETURN) {
      return forwarded(step);
    } else if (!instruction.isScalar()) {
      return null;
    } else if (opcode.isArithmetic()) {
      return operand(step, 0).apply(opcode, operand(step, 1));
    } else if (opcode.isCast()) {
      return operand(step, 0).resized(instruction.shape().bits(), opcode == Opcode.SIGN_EXTEND);
    }
    return switch (opcode) {
      case LOAD -> memory.loaded(step);
      case OFFSET -> offset(step, (Detail.Offset) instruction.detail());
      case COMPARE -> operand(step, 0).is((Relation) instruction.detail(), operand(step, 1));
      case SELECT -> operand(step, 0).choose(operand(step, 1), operand(step, 2));
      case CALL -> step.forwarded() == null ? library.result(step) : forwarded(step);
      case PHI -> forwarded(step);
      default -> null;
    };
  }

  private @Nullable Term forwarded(Step step) {
    Step source = step.forwarded();
    return source == null ? null : soFar(source);
  }

  private Term offset(Step step, Detail.Offset offset) {
    Term sum = operand(step, 0).apply(Opcode.ADD, Term.fixed(offset.constant(), Long.SIZE));
    for (int i = 0; i < offset.scales().size(); i++) {
      Term index = operand(step, i + 1).resized(Long.SIZE, true);
      Term scale = Term.fixed(offset.scales().get(i), Long.SIZE);
      sum = sum.apply(Opcode.ADD, index.apply(Opcode.MULTIPLY, scale));
    }
    return sum;
  }

  private Term operand(Step step, int index) {
    int bits = bits(step.instruction().operand(index).shape());
    Step source = step.operand(index);
    // Old C can call a function with arguments of another width than it takes.
    return source == null
        ? Term.fixed(step.operandValue(index), bits)
        : soFar(source).resized(bits, false);
  }

  private static Term recorded(Step step) {
    Instruction instruction = step.instruction();
    Shape shape =
        switch (step.role()) {
          case RESULT ->
              (instruction.is(Opcode.STORE) || instruction.is(Opcode.RETURN))
                      && !instruction.operands().isEmpty()
                  ? instruction.operand(0).shape()
                  : instruction.shape();
          default -> step.point().map(Point::shape).orElse(Shape.POINTER);
        };
    return Term.fixed(step.value(), bits(shape));
  }

  private static int bits(Shape shape) {
    return shape.isInteger() ? shape.bits() : Long.SIZE;
  }
}
