package faultline.fuzz;

import faultline.exec.Comparison;
import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.fuzz.Entry.Shape;
import faultline.model.TestCase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Gets past magic values, tags and keywords (REDQUEEN): logs what a run compares, finds one operand
 * in the input, and writes the other in its place.
 *
 * <p>Entries mostly repeat each other's comparisons. So attempts are counted for each site and
 * wanted value across the campaign, and an entry's limited runs go to the least tried first.
 */
final class InputToState implements Stage {
  private static final int MOST_RUNS = 512;
  private static final int MOST_KEPT = 64;
  private static final int ROOM = 32;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Goal(Comparison comparison, byte[] seen, byte[] wanted, int slot, int attempts) {}

  private final Executor comparing;
  private final Runner runner;
  private final Inspector inspector;
  private final Dictionary dictionary;
  private final RandomGenerator random;
  private final int[] attempts = new int[1 << 18];

  InputToState(
      Executor comparing,
      Runner runner,
      Inspector inspector,
      Dictionary dictionary,
      RandomGenerator random) {
    this.comparing = comparing;
    this.runner = runner;
    this.inspector = inspector;
    this.dictionary = dictionary;
    this.random = random;
  }

  @Override
  public void perform(Entry entry) throws IOException {
    Origin.Mutation origin = new Origin.Mutation(entry, "cmp");
    Shape shape = withRoomAtTheEnd(entry.shape(), origin);
    Colouring colouring = Colouring.of(shape.input(), origin, runner, random);
    Meter meter = runner.meter();
    List<Comparison> log =
        meter
            .run(comparing, List.of(colouring.input()), 4 * runner.fuelFor(entry), Tracing.NEVER)
            .getFirst()
            .comparisons();
    meter.add(Costs.ofLogging(entry.cost(), log.size()));

    Operands operands = new Operands(colouring.input().bytes(), shape.changed(), random);
    List<Replacement> edits = new ArrayList<>();
    for (Goal goal : goals(log)) {
      // A goal that has been tried n times is tried again with a chance of about 2 in n.
      if (edits.size() < Costs.copiesToHold(shape.input(), MOST_RUNS)
          && random.nextInt(attempts[goal.slot] + 1) < 2) {
        List<Replacement> found = operands.edits(goal.comparison.kind(), goal.seen, goal.wanted);
        attempts[goal.slot] += found.isEmpty() ? 0 : 1;
        edits.addAll(found);
        learnToken(goal, !found.isEmpty());
      }
    }

    Mutant mutant = new Mutant(shape);
    List<TestCase> inputs = new ArrayList<>();
    for (Replacement edit : edits) {
      edit.applyTo(mutant.reset(shape));
      inputs.add(mutant.toTestCase());
    }
    Collections.shuffle(edits, random);
    List<Replacement> kept = List.copyOf(edits.subList(0, Math.min(edits.size(), MOST_KEPT)));
    entry.reshape(entry.shape().withInfluential(colouring.influential()).withReplacements(kept));
    List<Execution> runs = runner.run(inputs, origin, Tracing.IF_NEW);
    inspector.aimed(runs, origin);
  }

  /** What the program compares may lie past the end of the input, where it cannot be replaced. */
  private Shape withRoomAtTheEnd(Shape shape, Origin.Mutation origin) throws IOException {
    byte[] bytes = shape.input().bytes();
    if (bytes.length + ROOM > TestCase.MAX_BYTES) {
      return shape;
    }
    TestCase longer = shape.input().withBytes(Arrays.copyOf(bytes, bytes.length + ROOM));
    return runner.keepsPath(longer, origin) ? shape.withInput(longer) : shape;
  }

  private List<Goal> goals(List<Comparison> log) {
    List<Goal> goals = new ArrayList<>();
    for (Comparison comparison : log) {
      if (!Arrays.equals(comparison.left(), comparison.right())) {
        goals.add(goal(comparison, comparison.left(), comparison.right()));
        if (!comparison.rightIsConstant()) {
          goals.add(goal(comparison, comparison.right(), comparison.left()));
        }
      }
    }
    // Among equals, the last first: the comparison that ended the run is near the end of the log.
    Collections.reverse(goals);
    goals.sort(Comparator.comparingInt(Goal::attempts));
    return goals;
  }

  private Goal goal(Comparison comparison, byte[] seen, byte[] wanted) {
    // A bound that is computed differs in each entry, and is still the same goal.
    boolean computedBound =
        comparison.kind() == Comparison.Kind.ORDER && !comparison.rightIsConstant();
    int hash = comparison.site() * 0x9e3779b1 + (computedBound ? 0 : Arrays.hashCode(wanted));
    int slot = Math.floorMod(hash ^ hash >>> 15, attempts.length);
    return new Goal(comparison, seen, wanted, slot, attempts[slot]);
  }

  private void learnToken(Goal goal, boolean seenInInput) {
    Comparison comparison = goal.comparison;
    if (comparison.kind() == Comparison.Kind.BYTES) {
      if (comparison.rightIsConstant() || (seenInInput && goal.attempts > 0)) {
        dictionary.addSeen(goal.wanted);
      }
    } else if (comparison.kind() == Comparison.Kind.EQUALITY && comparison.rightIsConstant()) {
      long value = Operands.signed(goal.wanted);
      int width = Operands.fits(value, 1) ? 1 : Operands.fits(value, 2) ? 2 : goal.wanted.length;
      if (seenInInput) {
        dictionary.addSeen(Integers.encode(value, width, false));
        dictionary.addSeen(Integers.encode(value, width, true));
      }
    }
  }
}
