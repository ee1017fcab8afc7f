package faultline.explain;

import faultline.exec.Executor;
import faultline.exec.Observation;
import faultline.exec.Snapshot;
import faultline.exec.Target;
import faultline.exec.TracedExecutor;
import faultline.exec.TracedExecutor.Trial;
import faultline.model.Explanation;
import faultline.model.Kind;
import faultline.model.TestCase;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.trace.Piece;
import faultline.trace.Slice;
import faultline.trace.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Groups crashes that have one cause. They do if one guard stops the variants of both, changes no
 * valid run, and tests a value that both faults are made from. Without the last two, any early
 * rejection would do, such as one of the record type that both happen to need.
 */
public final class CommonCauses {
  private static final int LEADING_LINES = 5;
  private static final int SLICE_LIMIT = 20_000;
  private static final int MOST_VARIANTS = 30;

  private CommonCauses() {}

  /** Each group starts with the one whose guard stops the others. */
  public static List<List<Diagnosis>> group(Target target, List<Diagnosis> diagnoses)
      throws IOException {
    List<List<Diagnosis>> groups = new ArrayList<>();

    try (TracedExecutor executor =
        target.traced(Kind.ABORT, Snapshot.AT_INPUT, Lab.timeLimit(target))) {
      for (Diagnosis diagnosis : diagnoses) {
        groups.add(new ArrayList<>(List.of(diagnosis)));
        for (int i = groups.size() - 2; i >= 0; i--) {
          List<Diagnosis> older = groups.get(i);
          List<Diagnosis> newest = groups.getLast();
          boolean olderLeads =
              covers(
                  older.getFirst(),
                  Stream.concat(older.stream(), newest.stream()).toList(),
                  executor);
          if (olderLeads
              || covers(
                  newest.getFirst(),
                  Stream.concat(newest.stream(), older.stream()).toList(),
                  executor)) {
            newest.addAll(olderLeads ? 0 : newest.size(), groups.remove(i));
          }
        }
      }
    }
    return groups;
  }

  private static boolean covers(Diagnosis leader, List<Diagnosis> all, TracedExecutor executor)
      throws IOException {
    for (Condition guard : leader.guards) {
      if (all.stream().allMatch(member -> member.carriers.contains(guard.instruction()))) {
        List<Trial> trials =
            all.stream()
                .flatMap(member -> member.variants.stream())
                .map(input -> new Trial(input, guard.guard()))
                .toList();
        if (executor.run(guard.plan(), trials, Executor.UNLIMITED_FUEL).stream()
            .allMatch(Observation::intervened)) {
          return true;
        }
      }
    }
    return false;
  }

  static Diagnosis diagnosis(
      Explanation explanation, Crash crash, List<Suspect> suspects, List<TestCase> variants) {
    Set<Instruction> carriers =
        new Slice(
                faultyValues(crash.violation()).map(Piece::of).toList(),
                Crash.byLines(true),
                SLICE_LIMIT)
            .steps()
            .map(Step::instruction)
            .collect(Collectors.toSet());
    List<Condition> guards =
        suspects.stream()
            .limit(LEADING_LINES)
            .flatMap(suspect -> Stream.ofNullable(suspect.trial()))
            .filter(trial ->
                trial.crashing().share() == 1
                    && trial.valid().runs() > 0
                    && trial.valid().stopped() == 0)
            .map(Guards.Trial::condition)
            .filter(guard -> carriers.contains(guard.instruction()))
            // Every field of a file passes through the function that reads integers.
            .filter(guard -> !crash.helpers().isGeneral(guard.instruction().procedure()))
            .toList();
    return new Diagnosis(
        explanation, guards, carriers, variants.stream().limit(MOST_VARIANTS).toList());
  }

  private static Stream<Step> faultyValues(Violation violation) {
    return switch (violation) {
      case Violation.OutOfBounds it ->
          Stream.of(
                  Extents.of(it).stream(),
                  Extents.sizes(it.object()).stream(),
                  Extents.loop(it).stream())
              .flatMap(some -> some);
      case Violation.Unterminated it -> Extents.sizes(it.object()).stream();
      case Violation.BadPointer it -> Stream.of(it.pointer().steps().getFirst());
      case Violation.Division it -> Stream.of(it.divisor());
      case Violation.Refusal it -> Stream.of(it.step());
      case Violation.Dangling it ->
          Stream.ofNullable(it.object().release())
              .flatMap(release -> Stream.ofNullable(release.control()))
              .filter(control -> !control.instruction().is(Opcode.CALL));
      case Violation.Format _,
          Violation.Leak _,
          Violation.Other _,
          Violation.Recursion _,
          Violation.Uninitialised _ ->
          Stream.empty();
    };
  }
}
