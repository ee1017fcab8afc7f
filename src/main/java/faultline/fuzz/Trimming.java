package faultline.fuzz;

import faultline.fuzz.Entry.Shape;
import faultline.model.TestCase;
import java.io.IOException;

/**
 * Removes blocks that make no difference to an entry's path, so that later edits hit what matters.
 * The saved file stays as it was found.
 */
record Trimming(Runner runner) implements Stage {
  private static final int SMALLEST_BLOCK = 2;
  private static final int MOST_BLOCKS = 32;

  @Override
  public void perform(Entry entry) throws IOException {
    Origin.Mutation origin = new Origin.Mutation(entry, "trim");
    Mutant mutant = new Mutant(entry.shape());
    for (int block = Integer.highestOneBit(lengthOf(entry)) / 2;
        block >= Math.max(SMALLEST_BLOCK, lengthOf(entry) / MOST_BLOCKS);
        block /= 2) {
      for (int at = lengthOf(entry) - block; at > 0; at -= block) {
        Shape shape = entry.shape();
        if (at + block > shape.input().bytes().length) {
          continue;
        }
        mutant.reset(shape).remove(at, block);
        TestCase shorter = mutant.toTestCase();
        if (runner.keepsPath(shorter, origin)) {
          entry.reshape(Inheritance.afterRemoval(shape, shorter, at));
        }
      }
    }
  }

  private static int lengthOf(Entry entry) {
    return entry.input().bytes().length;
  }
}
