package faultline.explain;

import faultline.model.Place;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Parameter;
import faultline.program.Procedure;
import faultline.program.UnitCode;
import faultline.trace.Dependence;
import faultline.trace.Piece;
import faultline.trace.Slice;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Knows when a function only does as it is told. A fault in {@code xmalloc}, {@code crc32} or
 * {@code read_u16} is nearly always its caller's.
 */
final class Helpers {
  private static final int DEEPEST = 12;
  private static final int SLICE_LIMIT = 20_000;
  private static final int TINY_LINES = 4;
  private static final int SMALL_LINES = 30;
  private static final int MANY_CALLERS = 3;

  private final Map<String, Integer> callSites = new HashMap<>();
  private final Map<Procedure, Long> lines = new ConcurrentHashMap<>();

  /** For the units that hold these instructions. */
  Helpers(Collection<Instruction> executed) {
    executed.stream()
        .map(instruction -> instruction.procedure().unit())
        .distinct()
        .map(UnitCode::instructions)
        .flatMap(List::stream)
        .flatMap(instruction -> instruction.callee().stream())
        .forEach(callee -> callSites.merge(callee.name(), 1, Integer::sum));
  }

  int callSites(Procedure procedure) {
    return callSites.getOrDefault(procedure.name(), 0);
  }

  /** Those that hold code. */
  long lines(Procedure procedure) {
    return lines.computeIfAbsent(
        procedure,
        it ->
            it.instructions()
                .mapToInt(Instruction::line)
                .filter(line -> line > 0)
                .distinct()
                .count());
  }

  /** Whether it is an accessor or the like, or not the project's own. */
  boolean isTiny(Procedure procedure) {
    return !procedure.place().isOwnLine() || lines(procedure) <= TINY_LINES;
  }

  /** Whether it is too general to know what a right value is. */
  boolean isGeneral(Procedure procedure) {
    return isTiny(procedure)
        || (lines(procedure) <= SMALL_LINES && callSites(procedure) >= MANY_CALLERS);
  }

  /** The step itself or, if it is inside general functions, the call of the outermost. */
  Step outsideGeneral(Step step) {
    for (Step at : step.stack(DEEPEST)) {
      if (!isGeneral(at.instruction().procedure())) {
        return at;
      }
    }
    return step;
  }

  /** The step itself or, if it is in a system header, the project's call that led there. */
  static Step inProject(Step step) {
    return step.stack(4 * DEEPEST).stream()
        .filter(at -> !at.instruction().procedure().place().isInSystemSource())
        .findFirst()
        .orElse(step);
  }

  /** The line of the project's own that stands for a step. */
  static Place ownPlace(Step step) {
    return inProject(step).instruction().place();
  }

  /**
   * The step, then each caller for as long as {@code values} are made from parameters alone. The
   * last is the first that had a say in them.
   */
  List<Step> handedDown(Step step, List<Step> values) {
    List<Step> chain = new ArrayList<>(List.of(step));
    for (Step call = step.caller(); call != null && chain.size() < DEEPEST; call = call.caller()) {
      Procedure procedure = chain.getLast().instruction().procedure();
      // The function that faults is bound to work out an address; that gives it no say yet.
      boolean mayCompute = chain.size() == 1 || isGeneral(procedure);
      values = parametersBehind(values, call, mayCompute);
      boolean dispatched = call.target() != null && !isGeneral(procedure);
      if ((values.isEmpty() || dispatched) && !procedure.place().isInSystemSource()) {
        break;
      }
      chain.add(call);
    }
    return chain;
  }

  /** The chain up to the activation that {@code other} happened in too, which knows of both. */
  static List<Step> apartFrom(Step other, List<Step> chain) {
    List<Step> shared = other.stack(8 * DEEPEST);
    return chain.subList(
        0, 1 + (int) chain.stream().skip(1).takeWhile(call -> !shared.contains(call)).count());
  }

  /** Empty if anything but the call's arguments and constants went into the values. */
  private static List<Step> parametersBehind(List<Step> values, Step call, boolean mayCompute) {
    Slice.Metric inside =
        (from, dependence) ->
            dependence.kind() == Dependence.Kind.VALUE && from.compareTo(call) > 0
                ? 1
                : Double.POSITIVE_INFINITY;
    List<Step> arguments = new ArrayList<>();
    for (Slice.Member member :
        new Slice(values.stream().map(Piece::of).toList(), inside, SLICE_LIMIT).members()) {
      Step step = member.step();
      if (step.compareTo(call) < 0) {
        arguments.add(step);
      } else if (bringsOwnValue(step) || (!mayCompute && computes(step))) {
        return List.of();
      }
    }
    return List.copyOf(arguments);
  }

  /** Taking a member's address is no computing. */
  private static boolean computes(Step step) {
    Instruction instruction = step.instruction();
    return instruction.opcode().isArithmetic()
        || step.ran(Opcode.CALL)
        || (instruction.detail() instanceof Detail.Offset offset && offset.over().isEmpty());
  }

  private static boolean bringsOwnValue(Step step) {
    return step.ran(Opcode.LOAD)
        ? !isLocal(step.instruction().address())
        : step.ran(Opcode.ALLOCA)
            || step.allocates()
            || step.role() == Step.Role.INPUT
            || step.constantAddress().isPresent();
  }

  private static boolean isLocal(Operand address) {
    return switch (address) {
      case Instruction it ->
          it.is(Opcode.ALLOCA) || (it.is(Opcode.OFFSET) && isLocal(it.operand(0)));
      case Parameter it -> it.copiedBytes() > 0;
      default -> false;
    };
  }
}
