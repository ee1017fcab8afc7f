package faultline.coverage;

import faultline.exec.Target;
import faultline.model.TestCase;
import faultline.symbolic.Steering;
import faultline.trace.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The bytes that turn one input into closed ways.
 *
 * @param tried the gates that the input came to, as far as the effort allowed
 * @param beyondInput those of them that no byte of it goes into
 * @param work in nanoseconds, by estimate
 */
record Detours(List<TestCase> answers, List<Gate> tried, List<Gate> beyondInput, long work) {
  private static final int MOST_WAYS = 16;

  /** Recording costs the most, so the one run serves all the gates that it comes to, in order. */
  static Detours of(Target target, TestCase input, List<Gate> gates) throws IOException {
    try (Steering steering = new Steering(target, input)) {
      Set<Long> sites = gates.stream().map(Gate::site).collect(Collectors.toSet());
      Map<Long, List<Step>> visits =
          steering
              .history()
              .stepsOf(instruction -> sites.contains(instruction.site()))
              .collect(Collectors.groupingBy(step -> step.instruction().site()));
      Set<TestCase> answers = new LinkedHashSet<>();
      List<Gate> tried = new ArrayList<>();
      List<Gate> beyondInput = new ArrayList<>();
      for (Gate gate : gates) {
        List<Step> all = visits.getOrDefault(gate.site(), List.of());
        if (!all.isEmpty() && !steering.isSpent()) {
          List<List<TestCase>> turned =
              Stream.of(all.getFirst(), all.getLast())
                  .distinct()
                  .flatMap(decision -> steering.turn(decision, closedWays(gate, decision)).stream())
                  .toList();
          turned.forEach(answers::addAll);
          tried.add(gate);
          if (turned.isEmpty()) {
            beyondInput.add(gate);
          }
        }
      }
      return new Detours(List.copyOf(answers), tried, beyondInput, steering.work());
    }
  }

  private static List<Steering.Goal> closedWays(Gate gate, Step decision) {
    return gate.closed().stream()
        .map(decision.instruction().block().successors()::get)
        .distinct()
        .limit(MOST_WAYS)
        .<Steering.Goal>map(way -> path -> path.leadsTo(decision, way))
        .toList();
  }
}
