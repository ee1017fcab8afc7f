package faultline.fuzz;

import java.util.random.RandomGenerator;

/** One kind of random edit. It must cope with any length, 0 included, if only by doing nothing. */
@FunctionalInterface
public interface Mutator {
  /** What an edit can draw on besides the input. */
  interface Supplies {
    RandomGenerator random();

    /** A constant that the program compares with; empty if none is known. */
    byte[] token();

    /** Another input of the corpus. */
    byte[] donor();
  }

  void mutate(Mutant mutant, Supplies supplies);
}
