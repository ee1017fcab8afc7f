package faultline.commandline;

import faultline.commandline.Part.Use;
import faultline.model.Draw;
import faultline.model.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * Edits a command line that has paid off: adds an option or a group, changes a value, removes or
 * repeats an option. It keeps to the {@link Rules}.
 *
 * <p>Each option has an account of the work spent on it in vain, and is drawn the more often the
 * smaller that is. So one that makes the program slow gets no more time than the others.
 */
final class GuidedCombiner implements Combiner {
  private static final int MOST_EDITS = 3;

  /** A longer command line is slower, and its options mostly override each other. */
  private static final int MOST_USES = 16;

  /** Every account starts with this, in edges: about fifty runs. */
  private static final double HEAD_START = 5e6;

  private final List<Option> options;
  private final List<List<Option>> groups;
  private final Rules rules;
  private final Values values;
  private final RandomGenerator random;
  private final Map<String, Integer> indices = new HashMap<>();
  private final Map<String, List<List<Option>>> groupsWith = new HashMap<>();
  private final double[] effort;

  GuidedCombiner(OptionSpace space, Rules rules, Values values, RandomGenerator random) {
    this.rules = rules;
    this.values = values;
    this.random = random;
    options = rules.usable();
    options.forEach(option -> indices.put(option.name(), indices.size()));
    effort = new double[options.size()];
    Arrays.fill(effort, HEAD_START);
    groups =
        space.groups().stream()
            .map(group -> group.stream().filter(it -> indices.containsKey(it.name())).toList())
            .filter(group -> group.size() > 1)
            .toList();
    for (List<Option> group : groups) {
      group.forEach(it -> groupsWith.computeIfAbsent(it.name(), _ -> new ArrayList<>()).add(group));
    }
  }

  @Override
  public Proposal propose(CommandLine parent) {
    List<Use> changed = new ArrayList<>();
    CommandLine line = parent;
    for (int edits = random.nextInt(MOST_EDITS); edits >= 0; edits--) {
      line = edit(line, changed);
    }
    while (line.uses().size() > MOST_USES) {
      line = line.without(Draw.from(line.uses(), random));
    }
    changed.retainAll(line.uses());
    return new Proposal(line, changed);
  }

  private CommandLine edit(CommandLine line, List<Use> changed) {
    List<Use> uses = line.uses();
    int choice = random.nextInt(16);
    if (choice < 2 && !groups.isEmpty()) {
      CommandLine longer = line;
      for (Option member : ranked(groups)) {
        longer = random.nextInt(4) == 0 ? longer : add(member, longer, changed);
      }
      return longer;
    }
    if (choice < 7 || uses.isEmpty()) {
      return add(neglected(), line, changed);
    }
    Use use = Draw.from(uses, random);
    if (choice < 9) {
      List<List<Option>> own = groupsWith.getOrDefault(use.name(), List.of());
      return add(own.isEmpty() ? neglected() : Draw.from(ranked(own), random), line, changed);
    }
    if (choice < 12) {
      return line.without(use);
    }
    changed.add(values.vary(use, random));
    // For an option without a value this repeats it, as in -v -v.
    return choice < 15 && use.value().isPresent()
        ? line.replacing(use, changed.getLast())
        : rules.add(changed.getLast(), line, random::nextInt);
  }

  private CommandLine add(Option option, CommandLine line, List<Use> changed) {
    Use use = values.draw(option, random);
    changed.add(use);
    CommandLine others = line.without(option);
    // Rules come from one input and one value each, so now and then they are put to the test.
    return random.nextInt(16) == 0
        ? others.with(use, Draw.from(line.gaps(), random), random::nextInt)
        : rules.add(use, others, random::nextInt);
  }

  /** Each tenfold of ranks is as likely as the next. */
  private List<Option> ranked(List<List<Option>> best) {
    return best.get((int) Math.pow(best.size() + 1, random.nextDouble()) - 1);
  }

  private Option neglected() {
    double[] weights = Arrays.stream(effort).map(spent -> 1 / spent).toArray();
    return options.get(Draw.weighted(weights, weights.length, random));
  }

  @Override
  public void account(Proposal proposal, long cost, boolean fruitful) {
    for (Use use : proposal.changed()) {
      Integer index = indices.get(use.name());
      if (index != null) {
        effort[index] = fruitful ? (effort[index] + HEAD_START) / 2 : effort[index] + cost;
      }
      if (fruitful) {
        use.value().ifPresent(value -> values.remember(use.option(), value));
      }
    }
  }
}
