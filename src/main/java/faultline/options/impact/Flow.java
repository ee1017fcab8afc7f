package faultline.options.impact;

import faultline.options.code.Cell;
import faultline.options.impact.ImpactGraph.Dependence;
import faultline.program.BasicBlock;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Parameter;
import faultline.program.Procedure;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/**
 * Follows one variable forwards through a program. Followed far enough, everything depends on
 * everything, so each step through shared memory, a call or a condition has a cost, and the search
 * goes nearest first and ends at a limit.
 */
final class Flow {
  /** What counts as depending on a value. */
  interface Rule {
    /** Whether the result of {@code user} does, given that {@code operand} does. */
    default boolean passes(Instruction user, Operand operand) {
      return true;
    }

    /** Whether an argument is followed into the procedure that it is passed to. */
    default boolean enters(Instruction call, Operand argument) {
      return true;
    }

    /** Whether what is stored under a condition depends on that. */
    default boolean followsControl() {
      return true;
    }
  }

  /** {@code to} depends on {@code from}; each is a {@link Cell} or a branch. */
  record Link(Object from, Object to, Dependence kind) {}

  /** Every data and control dependence. */
  static final Rule ALL = new Rule() {};

  private static final int LIMIT = 3;
  private static final int MOST_INSTRUCTIONS = 5000;

  /**
   * @param from the last named variable or condition on the way
   * @param passedIn whether it came as an argument, so that only that caller may get it back
   */
  private record Step(Instruction value, int cost, Object from, boolean passedIn, int order) {}

  private final Uses uses;
  private final Rule rule;
  private final Queue<Step> queue =
      new PriorityQueue<>(Comparator.comparingInt(Step::cost).thenComparingInt(Step::order));
  private final Set<Instruction> reached = new LinkedHashSet<>();
  private final Set<Object> expanded = new HashSet<>();
  private final Set<Link> links = new LinkedHashSet<>();
  private int steps;

  Flow(Uses uses, Rule rule, Cell source) {
    this.uses = uses;
    this.rule = rule;
    uses.readers(source, null).forEach(reader -> read(reader, source, 0, source, false));
    while (!queue.isEmpty() && reached.size() < MOST_INSTRUCTIONS) {
      Step step = queue.remove();
      if (reached.add(step.value)) {
        step.value.users().forEach(user -> use(user, step.value, step));
      }
    }
  }

  /** The instructions that depend on the variable. */
  Set<Instruction> reached() {
    return reached;
  }

  Set<Link> links() {
    return links;
  }

  private void read(Instruction reader, Cell cell, int cost, Object from, boolean passedIn) {
    Step step = new Step(reader, cost, from, passedIn, steps++);
    if (reader.is(Opcode.LOAD)) {
      queue.add(step);
    } else {
      reader.arguments().stream()
          .filter(argument -> cell.equals(uses.cells().of(argument)))
          .forEach(argument -> use(reader, argument, step));
    }
  }

  private void use(Instruction user, Operand operand, Step step) {
    switch (user.opcode()) {
      case STORE -> {
        if (user.operand(0).equals(operand)) {
          reached.add(user);
          write(user, step, Dependence.DATA);
        }
      }
      case BRANCH, SWITCH -> {
        if (rule.passes(user, operand) && reached.add(user) && rule.followsControl()) {
          links.add(new Link(step.from, user, Dependence.DATA));
          decide(user, step);
        }
      }
      case RETURN -> giveBack(user.procedure(), step);
      default -> {
        if (user.is(Opcode.CALL) && rule.enters(user, operand)) {
          uses.ownCallee(user).ifPresent(callee -> pass(user, callee, operand, step));
        }
        if (rule.passes(user, operand)) {
          // An object that was made with an option's help is mostly made of other things.
          boolean made =
              user.is(Opcode.CALL) && user.shape().isPointer() && uses.ownCallee(user).isPresent();
          next(user, step, made && rule.followsControl() ? LIMIT : 0);
        }
      }
    }
  }

  private void next(Instruction value, Step step, int cost) {
    if (step.cost + cost <= LIMIT && !reached.contains(value)) {
      queue.add(new Step(value, step.cost + cost, step.from, step.passedIn, steps++));
    }
  }

  private void write(Instruction store, Step step, Dependence kind) {
    Cell cell = uses.cells().of(store.address());
    boolean local = cell instanceof Cell.Whole(Instruction _, _, _);
    int cost = step.cost + (local ? 0 : 1);
    if (cell == null || cost > LIMIT || !expanded.add(List.of(cell, store.block()))) {
      return;
    }
    if (!local && !cell.equals(step.from)) {
      links.add(new Link(step.from, cell, kind));
    }
    for (Instruction reader : uses.readers(cell, store)) {
      if (!reached.contains(reader)) {
        read(reader, cell, cost, local ? step.from : cell, local && step.passedIn);
      }
    }
  }

  private void pass(Instruction call, Procedure callee, Operand argument, Step step) {
    int count = Math.min(call.arguments().size(), callee.parameters().size());
    Step inside = new Step(call, step.cost + 1, step.from, true, steps++);
    for (int i = 0; i < count && inside.cost <= LIMIT; i++) {
      Parameter parameter = callee.parameters().get(i);
      if (call.operand(i).equals(argument) && expanded.add(parameter)) {
        uses.users(parameter).forEach(user -> use(user, parameter, inside));
      }
    }
  }

  private void giveBack(Procedure procedure, Step step) {
    if (!step.passedIn && expanded.add(procedure)) {
      uses.callers(procedure).stream()
          .filter(call -> uses.ownCallee(call).filter(procedure::equals).isPresent())
          .forEach(call -> next(call, step, 1));
    }
  }

  /**
   * What is chosen under a condition depends on it: {@code if (all) wide = 1}, or {@code a && b}.
   */
  private void decide(Instruction branch, Step step) {
    Step guarded = new Step(branch, step.cost + 2, branch, step.passedIn, steps++);
    for (BasicBlock block : uses.guardedBy(branch.block())) {
      for (Instruction instruction : block.instructions()) {
        if (instruction.is(Opcode.STORE)) {
          write(instruction, guarded, Dependence.CONTROL);
        }
      }
    }
    BasicBlock join = uses.flow(branch.procedure()).join(branch.block());
    if (join != null) {
      join.instructions().stream()
          .takeWhile(it -> it.is(Opcode.PHI))
          .forEach(phi -> next(phi, step, 0));
    }
  }
}
