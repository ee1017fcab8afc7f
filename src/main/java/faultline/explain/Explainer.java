package faultline.explain;

import faultline.explain.Recorder.Take;
import faultline.model.Explanation;
import faultline.model.Fault;
import faultline.model.Kind;
import faultline.model.TestCase;
import faultline.program.Code;
import faultline.store.Parallel;
import faultline.trace.History;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Explains one program's crashes. */
public final class Explainer {
  /** The most that its progress is told of for one crash. */
  public static final int PHASES = 3;

  private static final int ATTEMPTS = 5;

  private final Inquiry inquiry;
  private final Code code;
  private final Consumer<String> progress;

  public Explainer(Inquiry inquiry, Consumer<String> progress) {
    this.inquiry = inquiry;
    this.progress = progress;
    code = new Code(inquiry.target().variants().program());
  }

  /** A hang, or a run that only wants more memory, breaks no condition to start from. */
  public static boolean explains(Fault fault) {
    return fault.isCrash() || fault.kind() == Kind.MEMORY_LEAK;
  }

  /** The best answer that can be had for a fault which a fresh process has shown. */
  public Explanation explain(TestCase input, Fault fault) throws IOException {
    return diagnose(input, fault).explanation();
  }

  public Diagnosis diagnose(TestCase input, Fault fault) throws IOException {
    if (inquiry.methods().contains(Method.STACK)) {
      return new Diagnosis(Narration.ofStack(code.program(), fault, List.of()));
    }
    List<String> missing = Collections.synchronizedList(new ArrayList<>());
    Recorder recorder = new Recorder(inquiry.target(), fault.kind(), inquiry.effort().mostEvents());
    progress.accept("Recording the run");
    Take take = record(recorder, input, fault, missing);
    try {
      long earliest = recorder.earliest(take);
      long first = recorder.afterStartUp(take);
      take = recorder.from(first, take);
      Violation violation = violation(take, first, fault);
      if (first > earliest && !(violation != null && violation.isTracedToItsStart())) {
        first = earliest;
        take = recorder.from(first, take);
        violation = violation(take, first, fault);
      }
      if (violation == null) {
        List<String> gap = List.of("No code with IR ran, so this is only the stack.");
        return new Diagnosis(Narration.ofStack(code.program(), fault, gap));
      }
      Crash crash = Crash.of(input, fault, code, violation);
      missing.addAll(Gaps.of(take, first, first == earliest, crash));
      return investigate(crash, recorder, take, missing);
    } finally {
      take.close();
    }
  }

  private @Nullable Violation violation(Take take, long first, Fault fault) throws IOException {
    History history = History.replay(take.recording(), code, first);
    if (history.size() == 0) {
      return null;
    }
    Autopsy autopsy = new Autopsy(history, fault, take.run().address(), code);
    boolean shown = take.run().crashed() || fault.kind() == Kind.UNINITIALISED_VALUE;
    return shown ? autopsy.violation() : autopsy.reported();
  }

  private static Take record(Recorder recorder, TestCase input, Fault fault, List<String> missing)
      throws IOException {
    Take take = recorder.record(input);
    int attempts = 1;
    while (!take.run().crashed()
        && fault.kind() != Kind.UNINITIALISED_VALUE
        && attempts < ATTEMPTS) {
      take.close();
      take = recorder.record(input);
      attempts++;
    }
    if (attempts > 1 && take.run().crashed()) {
      missing.add(
          "The input crashes only sometimes, so the counts of runs are less sure than they look.");
    }
    return take;
  }

  private Diagnosis investigate(Crash crash, Recorder recorder, Take take, List<String> missing)
      throws IOException {
    List<Clue> clues = new ArrayList<>();
    if (uses(Method.SLICE)) {
      clues.addAll(Backtracking.clues(crash));
    }
    if (inquiry.methods().equals(Set.of(Method.SLICE))) {
      return conclude(
          crash,
          Ranking.order(Ranking.suspects(clues)),
          List.of(),
          List.of(crash.input()),
          missing);
    }
    try (Experiments experiments =
        new Experiments(inquiry.under(crash.input().arguments()), crash, missing::add)) {
      if (!experiments.reproduce()) {
        missing.add(
            "The traced variant does not show this fault reliably, so no experiments were made.");
        return conclude(
            crash,
            Ranking.order(Ranking.suspects(clues)),
            List.of(),
            List.of(crash.input()),
            missing);
      }
      progress.accept("Altering values, and trying neighbouring inputs");
      List<Parallel.Step<Experiments, List<Clue>>> tasks =
          List.of(
              it -> uses(Method.MUTATION) ? it.mutation() : List.of(),
              it -> {
                it.explore();
                return uses(Method.STATISTICS) ? it.statistics(recorder, take) : List.of();
              },
              _ -> uses(Method.SYMBOLIC) ? SymbolicReplay.clues(crash, missing::add) : List.of());
      Parallel.map(tasks, task -> task.apply(experiments)).forEach(clues::addAll);

      progress.accept("Testing guards");
      List<Suspect> suspects =
          Ranking.order(experiments.withGuards(Ranking.order(Ranking.suspects(clues))));
      return conclude(
          crash, suspects, experiments.neededOptions(), experiments.variants(), missing);
    }
  }

  private Diagnosis conclude(
      Crash crash,
      List<Suspect> suspects,
      List<String> options,
      List<TestCase> variants,
      List<String> missing)
      throws IOException {
    Explanation explanation =
        new Narration(crash).of(suspects, options, missing, inquiry.target().variants().cache());
    return CommonCauses.diagnosis(explanation, crash, suspects, variants);
  }

  private boolean uses(Method method) {
    return inquiry.methods().contains(method);
  }
}
