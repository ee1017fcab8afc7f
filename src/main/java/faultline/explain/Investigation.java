package faultline.explain;

import static java.util.Objects.requireNonNull;

import faultline.explain.Recorder.Take;
import faultline.model.Explanation;
import faultline.model.TestCase;
import faultline.source.Sources;
import faultline.store.Parallel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Applies the methods to one recorded crash, and ranks what they find.
 *
 * @param missing is added to, from several threads
 */
record Investigation(
    Inquiry inquiry, Crash crash, List<String> missing, Consumer<String> progress) {
  private static final int MOST_PATCHES = 2;
  private static final int LEADING_CAUSES = 5;

  private interface Task {
    List<Clue> clues() throws IOException;
  }

  Diagnosis run(Recorder recorder, Take take) throws IOException {
    List<Clue> clues = new ArrayList<>(attempt(Method.SLICE, () -> Backtracking.clues(crash)));
    if (take.shows() && !inquiry.methods().equals(Set.of(Method.SLICE))) {
      try (Experiments experiments = new Experiments(inquiry, crash, missing::add)) {
        if (experiments.reproduce()) {
          return experiment(experiments, clues, recorder, take);
        }
      }
      missing.add("The crash does not repeat reliably, so no experiments were made.");
    }
    return conclude(Ranking.order(Ranking.suspects(clues)), List.of(), List.of(crash.input()));
  }

  private Diagnosis experiment(
      Experiments experiments, List<Clue> clues, Recorder recorder, Take take) throws IOException {
    progress.accept("Altering values, and trying neighbouring inputs");
    List<Task> tasks =
        List.of(
            () -> attempt(Method.MUTATION, experiments::mutation),
            () -> {
              experiments.explore();
              return attempt(Method.STATISTICS, () -> experiments.statistics(recorder, take));
            },
            () -> attempt(Method.SYMBOLIC, () -> SymbolicReplay.clues(crash, missing::add)));
    Parallel.map(tasks, Task::clues).forEach(clues::addAll);

    progress.accept("Testing guards");
    List<Suspect> suspects =
        new ArrayList<>(
            Ranking.order(experiments.withGuards(Ranking.order(Ranking.suspects(clues)))));
    Patches patches = new Patches(crash, inquiry.target(), new Sources(crash.code().program()));
    List<Suspect> guarded =
        suspects.stream()
            .limit(LEADING_CAUSES)
            .filter(it -> it.trial() != null && it.trial().valid().stopped() == 0)
            .limit(Math.clamp(Math.round(MOST_PATCHES * inquiry.effort().work()), 1, MOST_PATCHES))
            .toList();
    List<Optional<Path>> files =
        Parallel.map(guarded, it -> patches.of(requireNonNull(it.trial())));
    for (int i = 0; i < guarded.size(); i++) {
      suspects.set(
          suspects.indexOf(guarded.get(i)), guarded.get(i).with(files.get(i).orElse(null)));
    }
    return conclude(suspects, experiments.neededOptions(), experiments.variants());
  }

  /** The other methods' clues stand if one fails. */
  private List<Clue> attempt(Method method, Task task) throws IOException {
    try {
      return inquiry.methods().contains(method) ? task.clues() : List.of();
    } catch (RuntimeException | OutOfMemoryError e) {
      missing.add(
          "The %s method failed, which is a fault of faultline's: %s".formatted(method.label(), e));
      return List.of();
    }
  }

  private Diagnosis conclude(
      List<Suspect> suspects, List<String> options, List<TestCase> variants) {
    Explanation explanation = new Narration(crash).of(suspects, options, missing);
    return CommonCauses.diagnosis(explanation, crash, suspects, variants);
  }
}
