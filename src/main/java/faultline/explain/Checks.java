package faultline.explain;

import faultline.model.Place;
import faultline.program.BasicBlock;
import faultline.program.Constant;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.trace.Dependence;
import faultline.trace.History;
import faultline.trace.Piece;
import faultline.trace.Step;
import faultline.trace.Step.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the decisions that looked at a faulty value and let it through. They need not be in the
 * backward slice, since a check that changes nothing controls nothing.
 */
final class Checks {
  private static final int STEPS_SEARCHED = 1_000_000;
  private static final int MOST_LINES = 30;
  private static final int MOST_NAMES = 200;
  private static final int TRIES_OF_A_BRANCH = 50;
  private static final int MOST_ASSIGNMENTS = 1;
  private static final int DEEPEST = 16;
  private static final Pattern SENTENCE = Pattern.compile("[A-Za-z]+:? [A-Za-z]+ [A-Za-z]+");

  private final Crash crash;
  private final Set<Step> carriers;
  private final Set<String> variables;
  private final Map<Instruction, String> names = new HashMap<>();

  private Checks(Crash crash, Set<Step> carriers, Stream<Step> flow) {
    this.crash = crash;
    this.carriers = carriers;
    variables =
        flow.filter(step -> step.ran(Opcode.LOAD) && step.address() != null)
            .limit(carriers.isEmpty() ? MOST_NAMES : 0)
            .map(this::variable)
            .collect(Collectors.toSet());
  }

  /**
   * The latest on each line, the latest first.
   *
   * @param carriers the steps that carry the value from the input
   * @param flow if there are none: the steps that it came through, whose variables then stand for
   *     it
   */
  static List<Step> of(Crash crash, Set<Step> carriers, Stream<Step> flow) {
    return new Checks(crash, carriers, flow).find();
  }

  /** The last call of a branch that only prints a message, and then goes on as if all were well. */
  static Optional<Step> complaint(Step check) {
    BasicBlock block = check.instruction().block();
    BasicBlock join = block.procedure().flow().join(block);
    if (check.role() != Role.DECISION || !check.instruction().is(Opcode.BRANCH) || join == null) {
      return Optional.empty();
    }
    int way = check.value() != 0 ? 0 : 1;
    BasicBlock arm = block.successors().get(way);
    if (!join.equals(block.successors().get(1 - way))
        || !arm.successors().equals(List.of(join))
        || arm.instructions().stream().anyMatch(it -> it.is(Opcode.STORE))
        || arm.instructions().stream()
            .flatMap(it -> it.operands().stream())
            .noneMatch(Checks::isMessage)) {
      return Optional.empty();
    }
    Instruction call =
        arm.instructions().reversed().stream()
            .filter(it -> it.is(Opcode.CALL))
            .findFirst()
            .orElse(null);
    return check
        .history()
        .stepsOf(it -> it.equals(call))
        .filter(step -> step.compareTo(check) > 0)
        .findFirst();
  }

  /** A sentence, unlike a label or a format for output. */
  private static boolean isMessage(Operand operand) {
    return operand instanceof Constant.Address address
        && address.text().filter(SENTENCE.asPredicate()).isPresent();
  }

  private List<Step> find() {
    History history = crash.history();
    List<Step> checks = new ArrayList<>();
    Set<Place> lines = new HashSet<>();
    Map<Instruction, Integer> tries = new HashMap<>();
    int end = crash.violation().step().time();
    for (int time = end;
        time > Math.max(0, end - STEPS_SEARCHED) && checks.size() < MOST_LINES;
        time--) {
      Step step = history.step(time);
      if (step.role() == Role.DECISION
          && tries.merge(step.instruction(), 1, Integer::sum) <= TRIES_OF_A_BRANCH
          && looksAtValue(step, DEEPEST, MOST_ASSIGNMENTS)) {
        Step at = crash.helpers().outsideGeneral(step);
        if (lines.add(at.instruction().place())) {
          checks.add(at);
        }
      }
    }
    return checks;
  }

  private boolean looksAtValue(Step step, int depth, int assignments) {
    if (step.role() == Role.INPUT || step.role() == Role.COPY || depth == 0) {
      return false;
    } else if (carriers.contains(step)) {
      return true;
    } else if (step.ran(Opcode.LOAD)
        && !variables.isEmpty()
        && variables.contains(variable(step))) {
      return true;
    }
    int left = assignments - (Origins.isAssignment(step) ? 1 : 0);
    return left >= 0
        && Dependence.of(Piece.of(step)).stream()
            .filter(it -> it.kind() == Dependence.Kind.VALUE)
            .limit(2)
            .anyMatch(it -> looksAtValue(it.on().step(), depth - 1, left));
  }

  /** An array for any of its elements, and a member in whichever structure. */
  private String variable(Step load) {
    return names.computeIfAbsent(
        load.instruction(),
        it ->
            crash
                .expressions()
                .accessed(it)
                .text()
                .replaceAll("\\[.*\\]", "[]")
                .replaceAll(".*(->|\\.)", "."));
  }
}
