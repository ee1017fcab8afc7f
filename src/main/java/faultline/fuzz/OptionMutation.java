package faultline.fuzz;

import faultline.commandline.Combiner;
import faultline.commandline.Combiner.Proposal;
import faultline.commandline.CommandLine;
import faultline.commandline.OptionPlan;
import faultline.commandline.Part.Use;
import faultline.exec.Execution;
import faultline.exec.Execution.Route;
import faultline.exec.Outcome.Stopped;
import faultline.model.Draw;
import faultline.model.Option;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** Mutates the command line, with the file fixed. */
final class OptionMutation {
  private static final int TRIALS_PER_TURN = 4;
  private static final int ENTRIES_COMPARED = 4;
  private static final int TURNS_PER_VOCABULARY = 16;

  /** What a run is charged for reaching the time limit, which is a second unless -t is given. */
  private static final long TIME_OUT = 1000 * Costs.MILLISECOND;

  private final OptionPlan plan;
  private final Combiner combiner;
  private final Trials trials;
  private final Optional<DryRuns> dryRuns;
  private final Vocabulary vocabulary;
  private final List<Option> wordy;
  private final Corpus corpus;
  private final RandomGenerator random;

  /** Without {@code dryRuns} it learns no rules and no words. */
  OptionMutation(
      OptionPlan plan,
      Trials trials,
      Optional<DryRuns> dryRuns,
      Vocabulary vocabulary,
      Corpus corpus,
      RandomGenerator random) {
    this.plan = plan;
    this.trials = trials;
    this.dryRuns = dryRuns;
    this.vocabulary = vocabulary;
    this.corpus = corpus;
    this.random = random;
    wordy = plan.rules().usable().stream().filter(Vocabulary::takesWords).toList();
    combiner = plan.combiner(random);
  }

  void turn() throws IOException {
    Entry file = random.nextBoolean() ? corpus.any(random) : farReaching();
    Entry owner = random.nextInt(4) == 0 ? corpus.any(random) : file;
    CommandLine parent = plan.space().parse(owner.input().arguments());
    if (dryRuns.isPresent() && !wordy.isEmpty() && random.nextInt(TURNS_PER_VOCABULARY) == 0) {
      tryNewWords(Draw.from(wordy, random), parent, file);
    }
    for (int i = 0; i < TRIALS_PER_TURN; i++) {
      attempt(combiner.propose(parent), file);
    }
  }

  /** A value may be looked at only under other options, or be compared with names in the file. */
  private void tryNewWords(Option option, CommandLine line, Entry file) throws IOException {
    Function<Use, CommandLine> around = use -> plan.rules().set(use, line);
    for (String word : vocabulary.learn(option, around, file)) {
      trials.run(file, around.apply(Use.of(option, word)));
    }
  }

  /** Most options act only once the input has passed its checks. */
  private Entry farReaching() {
    Entry best = corpus.any(random);
    for (int i = 1; i < ENTRIES_COMPARED; i++) {
      Entry other = corpus.any(random);
      best = other.trace().size() > best.trace().size() ? other : best;
    }
    return best;
  }

  private void attempt(Proposal proposal, Entry file) throws IOException {
    Runner runner = trials.runner();
    int found = runner.foundEdges();
    Execution run = trials.run(file, proposal.line());
    long cost = Costs.START_UP + Costs.of(run);
    if (run.outcome() == Stopped.OUT_OF_TIME) {
      runner.meter().add(TIME_OUT - cost);
      cost = TIME_OUT;
    }
    combiner.account(proposal, cost, runner.foundEdges() > found);
    if (dryRuns.isPresent() && run.route() == Route.UNTOUCHED) {
      dryRuns.get().findConflicts(proposal.changed(), proposal.line().uses());
    }
  }
}
