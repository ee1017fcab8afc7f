package faultline.fuzz;

import faultline.exec.Execution;
import faultline.exec.Executor.Tracing;
import faultline.fuzz.Entry.Shape;
import faultline.model.TestCase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * Stacks random edits on an entry, for about the same cost in every turn.
 *
 * <p>How many edits to stack, and whether they may move bytes, depends on the format: an insertion
 * ruins an ELF file and is the making of a JSON one. So each style is played in proportion to what
 * it has lately found for its cost.
 */
final class Havoc implements Stage, Mutator.Supplies {
  private static final long TURN_COST = Costs.MILLISECOND;
  private static final int LEAST_RUNS = 8;
  private static final int DONORS = 8;

  /** A style's record halves after this much work in it. */
  private static final double HALF_LIFE = 300.0 * Costs.MILLISECOND;

  private static final class Style {
    final List<Mutator> mutators;
    final int mostEdits;
    final Yield yield = new Yield(HALF_LIFE);

    Style(List<Mutator> mutators, int mostEdits) {
      this.mutators = mutators;
      this.mostEdits = mostEdits;
    }

    double promise() {
      return yield.rate() * yield.rate();
    }
  }

  private final Corpus corpus;
  private final Runner runner;
  private final Inspector inspector;
  private final Dictionary dictionary;
  private final RandomGenerator random;
  private final List<Style> styles = new ArrayList<>();
  private final byte[][] donors = new byte[DONORS][];

  Havoc(
      Corpus corpus,
      Runner runner,
      Inspector inspector,
      Dictionary dictionary,
      RandomGenerator random) {
    this.corpus = corpus;
    this.runner = runner;
    this.inspector = inspector;
    this.dictionary = dictionary;
    this.random = random;
    List<Mutator> mixed =
        Stream.concat(Mutators.IN_PLACE.stream(), Mutators.RESIZING.stream()).toList();
    for (int edits : new int[] {2, 6, 16, 48}) {
      styles.add(new Style(Mutators.IN_PLACE, edits));
      styles.add(new Style(mixed, edits));
    }
    styles.add(new Style(Mutators.RESIZING, 2));
  }

  @Override
  public void perform(Entry entry) throws IOException {
    for (int i = 0; i < DONORS; i++) {
      donors[i] = corpus.any(random).input().bytes();
    }
    Style style = draw();
    Shape shape = entry.shape();
    Mutant mutant = new Mutant(shape);
    List<TestCase> inputs = new ArrayList<>();
    for (long left = Math.max(LEAST_RUNS, TURN_COST / entry.cost()); left > 0; left--) {
      inputs.add(mutate(mutant.reset(shape), style));
    }
    long costBefore = runner.meter().cost();
    int foundBefore = found();
    Origin.Mutation origin = new Origin.Mutation(entry, "havoc");
    List<Execution> runs = runner.run(inputs, origin, Tracing.IF_NEW);
    style.yield.record(found() - foundBefore, runner.meter().cost() - costBefore);
    inspector.inspect(runs, origin);
  }

  private TestCase mutate(Mutant mutant, Style style) {
    if (random.nextInt(4) == 0) {
      mutant.stopRepairing();
    }
    for (int edits = 1 + random.nextInt(style.mostEdits); edits > 0; edits--) {
      style.mutators.get(random.nextInt(style.mutators.size())).mutate(mutant, this);
    }
    return mutant.toTestCase();
  }

  private int found() {
    return runner.foundEntries() + runner.foundEdges();
  }

  private Style draw() {
    double total = 0;
    for (Style style : styles) {
      total += style.promise();
    }
    // One turn in eight ignores the record, which may be out of date.
    if (random.nextInt(8) > 0) {
      double left = total * random.nextDouble();
      for (Style style : styles) {
        left -= style.promise();
        if (left < 0) {
          return style;
        }
      }
    }
    return styles.get(random.nextInt(styles.size()));
  }

  @Override
  public RandomGenerator random() {
    return random;
  }

  @Override
  public byte[] token() {
    return dictionary.pick(random);
  }

  @Override
  public byte[] donor() {
    return donors[random.nextInt(DONORS)];
  }
}
