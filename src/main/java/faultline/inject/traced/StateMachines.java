package faultline.inject.traced;

import faultline.inject.change.Candidate;
import faultline.inject.change.Change;
import faultline.inject.change.Technique;
import faultline.inject.search.Allowance;
import faultline.inject.search.Trace;
import faultline.inject.traced.Probe.Sink;
import faultline.inject.traced.Probe.Stop;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Apocalypse's bugs: a counter advances as conditions on the program's own variables hold one after
 * another along one path, and its last state throws an attack point off.
 */
public final class StateMachines {
  private static final int LEAST_STEPS = 3;
  private static final int MOST_STEPS = 5;
  private static final int CLIMBS = 40;

  /** A transition, and the visit of the witness at which it is made. */
  private record Step(int visit, Condition condition) {}

  /** With its steps in order. */
  private record Machine(List<Step> steps, int sink) {
    boolean fires(Trace trace) {
      if (trace.visitsOf(sink).isEmpty()) {
        return false;
      }
      int at = -1;
      for (Step step : steps) {
        at = step.condition.next(trace, at);
      }
      return trace.visitsOf(sink).getLast() > at;
    }
  }

  private final Evidence evidence;

  private StateMachines(Evidence evidence) {
    this.evidence = evidence;
  }

  public static void derive(Evidence evidence, Allowance allowance) throws IOException {
    evidence.tour(3, allowance, Technique.STATE, new StateMachines(evidence)::attempt);
  }

  private void attempt(byte[] input, Trace trace) throws IOException {
    Optional<Integer> picked = evidence.pickVisit(trace, Sink.class).map(trace::probe);
    if (picked.isEmpty()) {
      return;
    }
    Sink sink = (Sink) evidence.probe(picked.get());
    int last = trace.visitsOf(picked.get()).getLast(); // The deepest.
    int[] earlier =
        IntStream.range(0, last)
            .filter(visit ->
                evidence.probe(trace.probe(visit)) instanceof Stop stop
                    && stop.file().equals(sink.file()))
            .toArray();
    int length = evidence.random.nextInt(LEAST_STEPS, MOST_STEPS + 1);
    Machine best = new Machine(List.of(), picked.get());
    int least = Integer.MAX_VALUE;
    for (int climb = 0; climb < CLIMBS && earlier.length > 0; climb++) {
      Machine next = varied(best, length, trace, earlier[evidence.random.nextInt(earlier.length)]);
      int frequency =
          evidence.sparesSeeds(next::fires) ? evidence.frequency(next::fires) : Integer.MAX_VALUE;
      if (next.steps.size() > best.steps.size() || frequency < least) {
        best = next;
        least = frequency;
      }
    }
    if (best.steps.size() >= LEAST_STEPS && evidence.isRare(best::fires)) {
      evidence.report(candidate(best, sink), input, trace, best::fires);
    }
  }

  /** With a step at this visit, in place of another if it is long enough. */
  private Machine varied(Machine machine, int length, Trace trace, int visit) {
    Optional<Condition> condition =
        Condition.trueAt(trace, visit, (Stop) evidence.probe(trace.probe(visit)), evidence.random);
    if (condition.isEmpty()) {
      return machine;
    }
    List<Step> steps = new ArrayList<>(machine.steps);
    steps.removeIf(step -> step.condition.probe() == trace.probe(visit));
    if (steps.size() == length) {
      steps.remove(evidence.random.nextInt(length));
    }
    steps.add(new Step(visit, condition.get()));
    steps.sort(Comparator.comparingInt(Step::visit));
    return new Machine(steps, machine.sink);
  }

  private Candidate candidate(Machine machine, Sink sink) {
    String name = "stage_" + sink.line();
    Change change = sink.attack(name + " == " + machine.steps.size(), evidence.random);
    for (int i = 0; i < machine.steps.size(); i++) {
      Condition condition = machine.steps.get(i).condition;
      change =
          change.and(
              condition
                  .stop()
                  .inserting(
                      "if (%s == %d && %s) %s = %d;"
                          .formatted(name, i, condition.text(), name, i + 1)));
    }
    change =
        change.and(
            sink.scope()
                .declaring(
                    "static int " + name + ";",
                    machine.steps.stream().map(step -> step.condition.stop().scope())));
    String summary =
        "%d conditions in a row throw %s off".formatted(machine.steps.size(), sink.role().noun);
    return sink.scope()
        .candidate(Technique.STATE, machine.steps.size() + "-steps", summary, change)
        .withCwe(sink.role().cwe);
  }
}
