package faultline.options.impact;

import faultline.model.Options.Group;
import faultline.options.code.Cell;
import faultline.program.BasicBlock;
import faultline.program.ControlFlow;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Procedure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the statements at which the impacts of several variables meet: in the values that they use,
 * in the conditions that they stand under, and in those under which their procedure is called. Any
 * option that sets a variable will do for it, so the groups are the Cartesian product.
 */
final class Meetings {
  /** As many as CarpetFuzz combines. */
  private static final int MOST_VARIABLES = 6;

  private static final int MOST_COMBINATIONS = 64;
  private static final int MOST_GROUPS = 1000;
  private static final int MOST_CONTEXTS = 8;

  /** A procedure that is called from more others is a utility, which no option is there for. */
  private static final int MOST_CALLERS = 8;

  /** A procedure, under the variables that decide whether it is called. */
  private record Visit(Procedure procedure, List<Integer> context) {}

  private record Test(Instruction branch, int source) {}

  private final Uses uses;

  /** A <i>source</i> stands for all variables that are set by the same options. */
  private final List<List<String>> sources = new ArrayList<>();

  private final Map<Instruction, Set<Integer>> sourcesOf = new HashMap<>();
  private final Map<Test, BasicBlock> ways = new HashMap<>();
  private final Map<Set<Integer>, Integer> weights = new LinkedHashMap<>();
  private final Map<Procedure, Set<Set<Integer>>> contexts = new HashMap<>();
  private final Deque<Visit> work = new ArrayDeque<>();
  private final Set<Procedure> affected = new HashSet<>();
  private final Set<Procedure> utilities = new HashSet<>();

  Meetings(Uses uses) {
    this.uses = uses;
  }

  /**
   * Notes the instructions that depend on a variable which any of {@code setters} sets.
   *
   * @param flag the variable, if all of them make it other than zero; else null
   */
  void add(List<String> setters, @Nullable Cell flag, Collection<Instruction> dependents) {
    if (!sources.contains(setters)) {
      sources.add(setters);
    }
    int source = sources.indexOf(setters);
    for (Instruction dependent : dependents) {
      sourcesOf.computeIfAbsent(dependent, _ -> new LinkedHashSet<>()).add(source);
      affected.add(dependent.procedure());
      if (flag != null) {
        Ways.ifSet(dependent, flag, uses.cells())
            .ifPresent(way -> ways.put(new Test(dependent, source), way));
      }
    }
  }

  List<Group> groups() {
    for (Procedure procedure : uses.procedures()) {
      long callers =
          uses.callers(procedure).stream()
              .map(Instruction::procedure)
              .filter(it -> !it.equals(procedure))
              .distinct()
              .count();
      if (callers == 0 || callers > MOST_CALLERS) {
        utilities.add(procedure);
        work.add(new Visit(procedure, List.of()));
      }
    }
    while (!work.isEmpty()) {
      visit(work.remove());
    }
    Map<Set<String>, Double> groups = new LinkedHashMap<>();
    weights.forEach((meeting, weight) -> {
      Set<Set<String>> product = product(meeting);
      // Each choice takes only some of the ways through the code.
      product.forEach(group -> groups.merge(group, (double) weight / product.size(), Double::sum));
    });
    return groups.entrySet().stream()
        .filter(group -> group.getKey().size() > 1)
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(MOST_GROUPS)
        .map(group -> new Group(List.copyOf(group.getKey()), (int) Math.ceil(group.getValue())))
        .toList();
  }

  private void visit(Visit visit) {
    boolean hasOwn = affected.contains(visit.procedure);
    Set<List<Object>> counted = new HashSet<>();
    for (BasicBlock block : visit.procedure.blocks()) {
      List<Integer> guards = joined(hasOwn ? guards(block) : List.of(), visit.context);
      for (Instruction instruction : block.instructions()) {
        boolean calls = instruction.is(Opcode.CALL) && !Uses.isMarker(instruction);
        if (!calls && !instruction.is(Opcode.STORE) && !instruction.decides()) {
          continue;
        }
        Set<Integer> meeting =
            Set.copyOf(joined(sourcesOf.getOrDefault(instruction, Set.of()), guards));
        if (meeting.size() > 1
            && (instruction.decides() || counted.add(List.of(instruction.line(), meeting)))) {
          weights.merge(meeting, 1, Integer::sum);
        }
        if (calls) {
          uses.runBy(instruction).forEach(callee -> enter(callee, guards));
        }
      }
    }
  }

  private void enter(Procedure callee, List<Integer> guards) {
    Set<Set<Integer>> known = contexts.computeIfAbsent(callee, _ -> new HashSet<>());
    if (!utilities.contains(callee)
        && known.size() < MOST_CONTEXTS
        && known.add(Set.copyOf(guards))) {
      work.add(new Visit(callee, guards));
    }
  }

  /** The sources of the conditions that a block stands under, the innermost first. */
  private Set<Integer> guards(BasicBlock block) {
    ControlFlow flow = uses.flow(block.procedure());
    Set<Integer> found = new LinkedHashSet<>();
    Set<BasicBlock> seen = new HashSet<>();
    Deque<BasicBlock> outer = new ArrayDeque<>(List.of(block));
    while (!outer.isEmpty()) {
      BasicBlock inner = outer.remove();
      for (BasicBlock controller : flow.controllers(inner)) {
        // A later test decides only on the next round of a loop.
        if (controller.index() < inner.index() && seen.add(controller)) {
          for (int source : sourcesOf.getOrDefault(controller.terminator(), Set.of())) {
            BasicBlock way = ways.get(new Test(controller.terminator(), source));
            if (way == null || surelyReaches(way, inner, flow)) {
              found.add(source);
            }
          }
          outer.add(controller);
        }
      }
    }
    return found;
  }

  private static boolean surelyReaches(BasicBlock from, BasicBlock to, ControlFlow flow) {
    BasicBlock at = from;
    while (at != null && !at.equals(to)) {
      at = flow.join(at);
    }
    return at != null;
  }

  /** Of too many, keeps the nearest, and the outermost, without which the code does not run. */
  private static List<Integer> joined(Collection<Integer> near, List<Integer> far) {
    if (near.isEmpty()) {
      return far;
    }
    Set<Integer> all = new LinkedHashSet<>(near);
    all.addAll(far);
    List<Integer> kept = new ArrayList<>(all);
    if (kept.size() > MOST_VARIABLES) {
      kept.subList(MOST_VARIABLES / 2, kept.size() - MOST_VARIABLES / 2).clear();
    }
    return kept;
  }

  /** One option for each source. One that is already there for another source serves again. */
  private Set<Set<String>> product(Set<Integer> meeting) {
    Set<Set<String>> groups = Set.of(Set.of());
    List<List<String>> choices =
        meeting.stream()
            .sorted()
            .map(sources::get)
            .sorted(Comparator.comparingInt(List::size))
            .toList();
    for (List<String> setters : choices) {
      Set<Set<String>> longer = new LinkedHashSet<>();
      for (String setter : setters) {
        for (Set<String> group : groups) {
          Set<String> extended = new TreeSet<>(group);
          if (setters.stream().noneMatch(group::contains)) {
            extended.add(setter);
          }
          if (longer.size() < MOST_COMBINATIONS) {
            longer.add(extended);
          }
        }
      }
      groups = longer;
    }
    return groups;
  }
}
