package faultline.fuzz;

import faultline.model.TestCase;
import java.util.List;

/** The fuzzer's mutators, for a search that makes its own choices of input and place. */
public final class Edits {
  private Edits() {}

  /**
   * The input after a few random edits.
   *
   * @param focus the offsets that most of them are to touch
   */
  public static TestCase apply(
      TestCase input, int[] focus, int count, boolean resizing, Mutator.Supplies supplies) {
    Mutant mutant = new Mutant(new Entry.Shape(input, new int[0], focus, List.of(), List.of()));
    List<Mutator> mutators = resizing ? Mutators.RESIZING : Mutators.IN_PLACE;
    for (int i = 0; i < count; i++) {
      mutators.get(supplies.random().nextInt(mutators.size())).mutate(mutant, supplies);
    }
    return mutant.toTestCase();
  }
}
