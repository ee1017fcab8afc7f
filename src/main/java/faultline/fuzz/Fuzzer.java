package faultline.fuzz;

import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.model.TestCase;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** One worker: takes entries from the shared corpus in turn, and puts each through the stages. */
public final class Fuzzer {
  /** The variants that a worker has to itself, and the time after which a run is a hang. */
  public record Executors(
      Executor fast,
      Executor comparing,
      Executor checked,
      Executor checkedThoroughly,
      Optional<Executor> initialised,
      Duration timeLimit)
      implements AutoCloseable {
    @Override
    public void close() {
      List.of(fast, comparing, checked, checkedThoroughly).forEach(Executor::close);
      initialised.ifPresent(Executor::close);
    }
  }

  private final Corpus corpus;
  private final RandomGenerator random;
  private final Inspector inspector;
  private final Runner runner;
  private final List<Stage> stages;

  public Fuzzer(
      Executors executors,
      Corpus corpus,
      List<byte[]> tokens,
      Suspects suspects,
      Budget budget,
      RandomGenerator random) {
    this.corpus = corpus;
    this.random = random;
    Meter meter = new Meter(budget);
    inspector = new Inspector(executors, suspects, budget, meter);
    runner = new Runner(executors.fast(), corpus, inspector, meter);
    Dictionary dictionary = new Dictionary(tokens);
    Stage inputToState =
        new InputToState(executors.comparing(), runner, inspector, dictionary, random);
    stages =
        List.of(
            new OncePerEntry(new Trimming(runner), 0.05, corpus, runner),
            new OncePerEntry(inputToState, 0.25, corpus, runner),
            new OncePerEntry(new LengthInference(runner), 0.04, corpus, runner),
            new Havoc(corpus, runner, inspector, dictionary, random));
  }

  /** Runs a starting input. Empty if the budget is already spent. */
  public Optional<Execution> seed(TestCase input, Origin origin) throws IOException {
    try {
      return Optional.of(runner.runSeed(input, origin));
    } catch (Meter.BudgetSpent _) {
      return Optional.empty();
    }
  }

  /** Takes over the time-out that {@code seeded} worked out from the seeds. */
  public void calibrateLike(Fuzzer seeded) {
    runner.copyFuelFrom(seeded.runner);
  }

  /** Fuzzes until the budget is spent. The corpus must not be empty. */
  public void search() throws IOException {
    try {
      while (true) {
        Entry entry = corpus.next(random);
        long costBefore = runner.meter().cost();
        int edgesBefore = runner.foundEdges();
        for (Stage stage : stages) {
          stage.perform(entry);
        }
        corpus.account(
            entry, runner.meter().cost() - costBefore, runner.foundEdges() - edgesBefore);
      }
    } catch (Meter.BudgetSpent _) {
      // The only way out of the loop.
    }
  }

  /** Confirms the suspects that are waiting, after up to {@code time} of further checks. */
  public void finish(Duration time) throws IOException {
    inspector.finish(time);
  }
}
