package faultline.explain;

import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Observation;
import faultline.exec.TracedExecutor;
import faultline.explain.Lab.Result;
import faultline.model.TestCase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts guards into the running program, and counts the runs that they stop. */
final class Guards {
  private static final int CONDITIONS_OF_A_METHOD = 2;
  private static final int FEWEST_RUNS = 4;
  private static final double GOOD_ENOUGH = 0.97;

  /** How many of some runs a guard ended. */
  record Count(int stopped, List<TestCase> inputs) {
    int runs() {
      return inputs.size();
    }

    double share() {
      return inputs.isEmpty() ? 0 : (double) stopped / runs();
    }
  }

  /**
   * What came of one guard.
   *
   * @param harmless neighbours of the crashing input that pass; nobody has said that they are valid
   */
  record Trial(Condition condition, Count crashing, Count valid, Count harmless) {
    /** From 0 to 1. */
    double quality() {
      return crashing.share() * (valid.stopped > 0 ? 0.25 : 1) * (1 - harmless.share());
    }
  }

  private final Lab lab;
  private final List<TestCase> crashing;
  private final List<TestCase> valid;
  private final List<TestCase> harmless;

  /** With as many variants as {@code work} allows for one guard. All valid inputs are used. */
  Guards(Lab lab, Sample sample, List<TestCase> valid, double work) {
    this.lab = lab;
    this.valid = valid;
    int runs = Math.max(FEWEST_RUNS, lab.runsFor(work));
    crashing = spread(sample.crashing(), runs * 2 / 3);
    List<TestCase> passing = spread(sample.passing(), runs / 3);
    harmless = passing.stream().filter(input -> !valid.contains(input)).toList();
  }

  private static List<TestCase> spread(List<Observation> runs, int most) {
    int count = Math.min(most, runs.size());
    return IntStream.range(0, count)
        .mapToObj(i -> runs.get(i * runs.size() / count).execution())
        .map(Execution::input)
        .toList();
  }

  /**
   * Those that are worth a test. Exact bounds, solved for or bisected, come first and win a tie.
   */
  static List<Condition> conditions(Suspect suspect) {
    return Stream.of(Method.SYMBOLIC, Method.MUTATION, Method.STATISTICS)
        .flatMap(method ->
            suspect.clues().stream()
                .filter(clue -> clue.method() == method && clue.strength() >= Clue.WEAK)
                .map(Clue::condition)
                .filter(Objects::nonNull)
                .limit(CONDITIONS_OF_A_METHOD))
        .distinct()
        .toList();
  }

  /** The best of the conditions that stop the crash itself. */
  Optional<Trial> best(List<Condition> conditions) throws IOException {
    List<Trial> trials = new ArrayList<>();
    for (Condition condition : conditions) {
      if (count(condition, crashing.subList(0, 1)).stopped > 0) {
        Count changed = count(condition, valid);
        // One that lets no valid input through is no guard.
        if (changed.share() < 1) {
          trials.add(
              new Trial(
                  condition, count(condition, crashing), changed, count(condition, harmless)));
        }
      }
      if (!trials.isEmpty() && trials.getLast().quality() >= GOOD_ENOUGH) {
        break;
      }
    }
    return trials.stream().reduce((best, next) -> next.quality() > best.quality() ? next : best);
  }

  private Count count(Condition condition, List<TestCase> inputs) throws IOException {
    List<TracedExecutor.Trial> trials =
        inputs.stream().map(input -> new TracedExecutor.Trial(input, condition.guard())).toList();
    List<Result> results = lab.run(condition.plan(), trials, Executor.UNLIMITED_FUEL);
    return new Count((int) results.stream().filter(it -> it.run().intervened()).count(), inputs);
  }
}
