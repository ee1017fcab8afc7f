package faultline.commandline;

import faultline.commandline.Part.Use;
import faultline.model.Draw;
import faultline.model.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** The baseline for experiments: a few options at random, with typed values. It learns nothing. */
record RandomCombiner(
    CommandLine start, List<Option> options, Values values, RandomGenerator random)
    implements Combiner {
  /** The strength of CarpetFuzz's combinations. */
  private static final int MOST_OPTIONS = 6;

  @Override
  public Proposal propose(CommandLine parent) {
    CommandLine line = start;
    List<Use> added = new ArrayList<>();
    for (int left = random.nextInt(MOST_OPTIONS); left >= 0; left--) {
      added.add(values.draw(Draw.from(options, random), random));
      line = line.with(added.getLast(), 0, random::nextInt);
    }
    return new Proposal(line, added);
  }

  @Override
  public void account(Proposal proposal, long cost, boolean fruitful) {}
}
