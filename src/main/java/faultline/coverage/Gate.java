package faultline.coverage;

import java.util.List;

/**
 * A fork that the inputs reach, with ways that none of them takes.
 *
 * @param key of its unit
 * @param closed those successors that lead to unreached code, by their numbers
 * @param lines how many unreached ones it is credited with
 * @param witness the number of an input that comes to it; -1 if only the start-up does
 */
record Gate(int key, Outline.Fork fork, List<Integer> closed, int lines, long visits, int witness) {
  /** Of its instruction. */
  long site() {
    return (long) key << Integer.SIZE | fork.instruction();
  }

  Gate withLines(int fewer) {
    return new Gate(key, fork, closed, fewer, visits, witness);
  }
}
