package faultline.fuzz;

import static java.util.Comparator.comparing;

import faultline.commandline.CommandLine;
import faultline.commandline.OptionPlan;
import faultline.commandline.Part.Use;
import faultline.commandline.Rules;
import faultline.commandline.Rules.Verdict;
import faultline.commandline.Rules.Verdict.Accepted;
import faultline.exec.Execution;
import faultline.exec.Execution.Route;
import faultline.exec.Outcome;
import faultline.model.Option;
import faultline.model.Option.Argument;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Learns the {@link Rules} by running options on one good input. The program <em>accepts</em> a
 * command line if it reads that input, and then succeeds or ends as it does with the user's.
 */
final class DryRuns {
  private static final Outcome SUCCESS = new Outcome.Exited(0);
  private static final int MOST_GROUPS = 64;

  /** Dearer runs are not spent on what the search will come to by itself. */
  private static final long CHEAP = 2 * Costs.MILLISECOND;

  /** For all refused options together: a program may have hundreds, and as many partners. */
  private static final long FOR_PREREQUISITES = 500 * Costs.MILLISECOND;

  private final OptionPlan plan;
  private final Rules rules;
  private final Trials trials;
  private final Vocabulary vocabulary;
  private final Entry sample;
  private final CommandLine base;
  private final Execution usual;

  DryRuns(OptionPlan plan, Trials trials, Vocabulary vocabulary, Entry sample) throws IOException {
    this.plan = plan;
    this.trials = trials;
    this.vocabulary = vocabulary;
    this.sample = sample;
    rules = plan.rules();
    base = plan.space().parse(sample.input().arguments());
    usual = trials.run(sample, base);
  }

  /** Tries each option alone, then the refused ones in company, then the best groups. */
  void survey() throws IOException {
    List<Option> refused = new ArrayList<>();
    for (Option option : plan.space().options()) {
      if (!settleAlone(option)) {
        refused.add(option);
      }
    }
    List<Accepted> partners =
        plan.space().options().stream().flatMap(it -> rules.accepted(it).stream()).toList();
    for (Option option : refused) {
      Use use = plan.values().firstTries(option).getFirst();
      if (!settleInPlaceOfAnother(use)) {
        settleWithOneOf(partners, use, FOR_PREREQUISITES / refused.size());
      }
    }
    int groups = isCheap(usual) ? MOST_GROUPS : 0;
    for (List<Option> group : plan.space().groups().stream().limit(groups).toList()) {
      List<Use> uses =
          group.stream().flatMap(it -> rules.accepted(it).stream()).map(Accepted::use).toList();
      if (!accepts(trials.run(sample, baseWith(uses)))) {
        findConflicts(uses, uses);
      }
    }
  }

  /** Records a verdict. False if it is worth trying whether other options change that. */
  private boolean settleAlone(Option option) throws IOException {
    List<Execution> runs = new ArrayList<>();
    CommandLine others = base.without(option);
    for (int gap : base.gaps()) {
      vocabulary.learn(option, use -> others.with(use, gap), sample);
      Optional<Use> first = Optional.empty();
      for (Use use : plan.values().firstTries(option)) {
        // Further values are run only for the code that they reach.
        if (first.isPresent() && !isCheap(runs.getLast())) {
          break;
        }
        runs.add(trials.run(sample, others.with(use, gap)));
        if (first.isEmpty() && accepts(runs.getLast())) {
          first = Optional.of(use);
        }
      }
      // Where runs are forked, nothing tells whether they read the input.
      if (first.isPresent() && !(option.onlyExits() && noneIsRestored(runs))) {
        first.get().value().ifPresent(value -> plan.values().remember(option, value));
        rules.record(option, new Accepted(first.get(), gap, Optional.empty()));
        return true;
      }
      if (runs.stream().allMatch(it -> it.outcome().equals(SUCCESS))) {
        rules.record(option, new Verdict.OnlyExits());
        return true;
      }
    }
    boolean hopeless =
        (option.argument() == Argument.NONE || option.onlyExits())
            && runs.stream().allMatch(it -> it.route() == Route.UNTOUCHED);
    rules.record(option, hopeless ? new Verdict.OnlyExits() : new Verdict.Unclear());
    return (hopeless && option.onlyExits()) || !isCheap(runs.getFirst());
  }

  private static boolean isCheap(Execution run) {
    return Costs.of(run) < CHEAP;
  }

  private static boolean noneIsRestored(List<Execution> runs) {
    return runs.stream().noneMatch(it -> it.route() == Route.RESTORED);
  }

  /** It may conflict with an option that the user gave. */
  private boolean settleInPlaceOfAnother(Use use) throws IOException {
    for (Use given : base.uses()) {
      if (!given.name().equals(use.name())
          && accepts(trials.run(sample, base.without(given).with(use, 0)))) {
        rules.recordPair(use.option(), given.option(), /* conflict= */ true);
        rules.record(use.option(), new Accepted(use, 0, Optional.empty()));
        return true;
      }
    }
    return false;
  }

  /** The options that it shares a group with come first. */
  private void settleWithOneOf(List<Accepted> partners, Use use, long allowed) throws IOException {
    Set<Option> mates = new HashSet<>();
    plan.space().groups().stream().filter(it -> it.contains(use.option())).forEach(mates::addAll);
    Meter meter = trials.runner().meter();
    long end = meter.cost() + allowed;
    for (Accepted partner :
        partners.stream().sorted(comparing(it -> !mates.contains(it.use().option()))).toList()) {
      if (meter.cost() > end) {
        return;
      }
      CommandLine line = rules.set(partner.use(), base.with(use, partner.gap()));
      if (!partner.use().name().equals(use.name()) && accepts(trials.run(sample, line))) {
        rules.record(use.option(), new Accepted(use, partner.gap(), Optional.of(partner)));
        return;
      }
    }
  }

  /**
   * For a command line that was refused: tries each option that is new in it with each other one.
   * All pairs in advance would take too long where there are many options or a slow start.
   */
  void findConflicts(List<Use> suspects, List<Use> all) throws IOException {
    for (Use suspect : suspects) {
      for (Use other : all) {
        if (!suspect.name().equals(other.name())
            && !rules.knowsPair(suspect.option(), other.option())) {
          tryPair(suspect.option(), other.option());
        }
      }
    }
  }

  private void tryPair(Option a, Option b) throws IOException {
    Optional<Accepted> first = rules.accepted(a);
    Optional<Accepted> second = rules.accepted(b);
    if (first.isPresent() && second.isPresent()) {
      List<Use> pair = List.of(first.get().use(), second.get().use());
      // A parser that only wants them in another order is no sign of a conflict.
      boolean conflict = refuses(baseWith(pair)) && refuses(baseWith(pair.reversed()));
      rules.recordPair(a, b, conflict);
    }
  }

  private CommandLine baseWith(List<Use> uses) {
    CommandLine line = base;
    for (Use use : uses) {
      line = rules.set(use, line);
    }
    return line;
  }

  /** A pair that crashes or hangs is a find, and must not be avoided. */
  private boolean refuses(CommandLine line) throws IOException {
    Execution run = trials.run(sample, line);
    return run.exited() && !accepts(run);
  }

  private boolean accepts(Execution run) {
    return run.route() != Route.UNTOUCHED
        && (run.outcome().equals(SUCCESS) || run.outcome().equals(usual.outcome()));
  }
}
