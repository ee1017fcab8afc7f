package faultline.fuzz;

import faultline.exec.CustomMutators;
import faultline.exec.Executor.Tracing;
import faultline.model.TestCase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * Mutates with a libFuzzer harness's own functions, for half of all work. libFuzzer would use them
 * alone; the other stages keep the rest, since they also try what a format's mutator never writes.
 */
final class CustomMutation implements Stage, Mutator.Supplies {
  private static final double SHARE = 0.5;
  private static final int INPUTS_PER_TURN = 64;

  /** As libFuzzer's {@code -mutate_depth} and its default {@code -max_len}. */
  private static final int DEPTH = 5;

  private static final int LEAST_ROOM = 4096;

  private static final int CROSSOVER_RARITY = 4;
  private static final long FAILURE_COST = 100 * Costs.MILLISECOND;

  private final CustomMutators mutators;
  private final Corpus corpus;
  private final Runner runner;
  private final Inspector inspector;
  private final Dictionary dictionary;
  private final RandomGenerator random;
  private final Allowance allowance;

  CustomMutation(
      CustomMutators mutators,
      Corpus corpus,
      Runner runner,
      Inspector inspector,
      Dictionary dictionary,
      RandomGenerator random) {
    this.mutators = mutators;
    this.corpus = corpus;
    this.runner = runner;
    this.inspector = inspector;
    this.dictionary = dictionary;
    this.random = random;
    allowance = runner.meter().allowance(SHARE, 20 * Costs.MILLISECOND);
  }

  @Override
  public void perform(Entry entry) throws IOException {
    if (!allowance.isOpen()) {
      return;
    }
    long costBefore = runner.meter().cost();
    List<TestCase> inputs = new ArrayList<>();
    try {
      TestCase input = entry.input();
      for (int i = 0; i < Costs.copiesToHold(entry.input(), INPUTS_PER_TURN); i++) {
        Optional<TestCase> next = mutate(i % DEPTH == 0 ? entry.input() : input);
        next.ifPresent(inputs::add);
        input = next.orElse(entry.input());
      }
    } catch (CustomMutators.Failure _) {
      runner.meter().add(FAILURE_COST);
    }
    Origin.Mutation origin = new Origin.Mutation(entry, "custom");
    inspector.inspect(runner.run(inputs, origin, Tracing.IF_NEW), origin);
    allowance.spend(runner.meter().cost() - costBefore);
  }

  private Optional<TestCase> mutate(TestCase input) throws IOException, CustomMutators.Failure {
    Optional<byte[]> other =
        random.nextInt(CROSSOVER_RARITY) == 0 ? Optional.of(donor()) : Optional.empty();
    int sizes = input.bytes().length + other.map(bytes -> bytes.length).orElse(0);
    int room = Math.clamp(2L * sizes, LEAST_ROOM, TestCase.MAX_BYTES);
    runner.meter().add(Costs.HAND_OVER);
    return mutators
        .apply(input.bytes(), other, room, random.nextInt(), bytes -> help(input.withBytes(bytes)))
        .map(input::withBytes);
  }

  private byte[] help(TestCase part) {
    runner.meter().add(Costs.HAND_OVER);
    return Edits.apply(part, new int[0], 1, !random.nextBoolean(), this).bytes();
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
    return corpus.any(random).input().bytes();
  }
}
