package faultline.fuzz;

import faultline.commandline.CommandLine;
import faultline.commandline.OptionPlan;
import faultline.commandline.OptionPlan.Combining;
import faultline.commandline.Part.Use;
import faultline.exec.Execution;
import faultline.exec.Execution.Route;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Outcome;
import faultline.model.Arguments;
import faultline.model.Option;
import faultline.model.TestCase;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;

/**
 * One worker's search over command lines and files, after OSmart (CCS 2024): it mutates the one
 * while the other is fixed.
 *
 * <p>Files are mutated in <em>stints</em>. The scheduler draws an entry, and the turns that follow
 * go to entries with the same command line until its snapshot has paid for itself. Option mutation
 * and {@link Crossing} each get time in proportion to how their yield of new edges compares with
 * that of the stints.
 */
public final class OptionSearch {
  /** The variants that start each run at main. */
  public record FromMain(Executor fast, Executor comparing, Executor checked)
      implements AutoCloseable {
    @Override
    public void close() {
      List.of(fast, comparing, checked).forEach(Executor::close);
    }
  }

  /** A stint lasts this many times what its snapshot costs. */
  private static final int STINT = 12;

  private static final double HALF_LIFE = 1000.0 * Costs.MILLISECOND;

  /** A sideline's time, as a multiple of that of the stints. */
  private static final double LEAST_SHARE = 0.04;

  private static final double MOST_SHARE = 1;

  private interface Work {
    /** False if there is no more for now. */
    boolean step() throws IOException;
  }

  /** Work beside the stints. */
  private final class Sideline {
    private final Yield yield = new Yield(HALF_LIFE);
    private double credit;

    void follow(long stintCost, Work work) throws IOException {
      credit += stintCost * Math.clamp(yield.rate() / stints.rate(), LEAST_SHARE, MOST_SHARE);
      credit -= measure(yield, (long) credit, work);
      credit = Math.min(credit, (double) stintCost);
    }
  }

  private final OptionPlan plan;
  private final Executor fromMain;
  private final Tolled fast;
  private final Corpus corpus;
  private final Runner runner;
  private final Trials trials;
  private final Vocabulary vocabulary;
  private final RandomGenerator random;
  private final Yield stints = new Yield(HALF_LIFE);
  private final Set<Arguments> resumed = new HashSet<>();

  OptionSearch(
      OptionPlan plan,
      FromMain variants,
      Tolled fast,
      Corpus corpus,
      Runner runner,
      Inspector inspector,
      RandomGenerator random) {
    this.plan = plan;
    this.fromMain = variants.fast;
    this.fast = fast;
    this.corpus = corpus;
    this.runner = runner;
    this.random = random;
    trials = new Trials(fromMain, fast, corpus, inspector, runner.meter());
    vocabulary = new Vocabulary(variants.comparing, plan.values(), trials.runner());
  }

  /**
   * Runs a starting input. The code that parses a saved command line needs to be seen only once.
   */
  Execution seed(TestCase input, Origin origin) throws IOException {
    if (origin instanceof Origin.Seed || resumed.add(input.arguments())) {
      Execution whole = trials.runner().runSeed(input, origin);
      for (Use use : plan.space().parse(input.arguments()).uses()) {
        use.value().ifPresent(value -> plan.values().remember(use.option(), value));
      }
      if (!whole.exited() || whole.route() == Route.UNTOUCHED) {
        return whole;
      }
      if (resumed.size() == 1) { // There may be no seed to tell what the start-up costs.
        trials.runner().suitFuelTo(whole);
      }
    }
    return runner.runSeed(input, origin);
  }

  /** For a program that does nothing without an option: a command line on which it reads. */
  Optional<Arguments> findStart(byte[] bytes) throws IOException {
    CommandLine start = plan.space().parse(plan.space().start());
    Optional<Arguments> failing = Optional.empty();
    for (Option option : plan.rules().usable()) {
      Arguments line = start.with(plan.values().firstTries(option).getFirst(), 0).arguments();
      List<TestCase> input = List.of(new TestCase(line, bytes));
      Execution run = runner.meter().run(fromMain, input, Meter.NO_LIMIT, Tracing.NEVER).getFirst();
      if (run.outcome() instanceof Outcome.Exited(int status) && run.route() != Route.UNTOUCHED) {
        if (status == 0) {
          return Optional.of(line);
        }
        failing = failing.or(() -> Optional.of(line));
      }
    }
    return failing;
  }

  void survey() throws IOException {
    Optional<DryRuns> dryRuns = dryRuns();
    if (dryRuns.isPresent()) {
      dryRuns.get().survey();
    }
  }

  private Optional<DryRuns> dryRuns() throws IOException {
    return plan.combining() == Combining.GUIDED
        ? Optional.of(new DryRuns(plan, trials, vocabulary, corpus.richestSeed()))
        : Optional.empty();
  }

  void calibrateLike(OptionSearch seeded) {
    trials.runner().copyFuelFrom(seeded.trials.runner());
  }

  boolean hasOptions() {
    return !plan.rules().usable().isEmpty();
  }

  /** Goes on until the budget is spent. {@code files} gives an entry its turn at file mutation. */
  void search(Stage files) throws IOException {
    OptionMutation mutation =
        new OptionMutation(plan, trials, dryRuns(), vocabulary, corpus, random);
    Crossing crossing = new Crossing(corpus, runner);
    Sideline mutating = new Sideline();
    Sideline crossingOver = new Sideline();
    while (true) {
      Entry first = corpus.next(random);
      long cost = measure(stints, 1, endless(() -> files.perform(first)));
      long rest = STINT * fast.toll() - cost;
      cost += measure(stints, rest, endless(() -> files.perform(corpus.nextLike(first, random))));
      crossingOver.follow(cost, () -> crossing.turn(first));
      mutating.follow(cost, endless(mutation::turn));
    }
  }

  private interface Turn {
    void take() throws IOException;
  }

  private static Work endless(Turn turn) {
    return () -> {
      turn.take();
      return true;
    };
  }

  /** Works until {@code allowed} is spent, and returns what it did cost. */
  private long measure(Yield yield, long allowed, Work work) throws IOException {
    Meter meter = runner.meter();
    long start = meter.cost();
    int found = foundEdges();
    boolean more = true;
    while (more && meter.cost() - start < allowed) {
      more = work.step();
    }
    yield.record(foundEdges() - found, meter.cost() - start);
    return meter.cost() - start;
  }

  private int foundEdges() {
    return runner.foundEdges() + trials.runner().foundEdges();
  }
}
