package faultline.commandline;

import java.util.random.RandomGenerator;

/** What the workers of a campaign share about options: which to try, how, and what is known. */
public record OptionPlan(OptionSpace space, Combining combining, Rules rules, Values values) {
  /** How options are put together. */
  public enum Combining {
    /** By groups, dry runs and coverage. */
    GUIDED,
    /** By chance alone. */
    RANDOM
  }

  public OptionPlan(OptionSpace space, Combining combining) {
    this(space, combining, new Rules(space.options()), new Values(space.start()));
  }

  /** For after the dry runs. There must be an option that does more than exit. */
  public Combiner combiner(RandomGenerator random) {
    return switch (combining) {
      case GUIDED -> new GuidedCombiner(space, rules, values, random);
      case RANDOM -> new RandomCombiner(space.parse(space.start()), rules.usable(), values, random);
    };
  }
}
