package faultline.options.code;

import faultline.program.BasicBlock;
import faultline.program.Instruction;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which blocks of a procedure can follow which. */
public final class Reach {
  private final Map<BasicBlock, BitSet> known = new HashMap<>();

  /** The numbers of the blocks that can run later; its own only if it is in a loop. */
  public BitSet after(BasicBlock block) {
    return known.computeIfAbsent(block, Reach::search);
  }

  /** Of two instructions of one procedure. */
  public boolean canFollow(Instruction earlier, Instruction later) {
    return (earlier.block().equals(later.block()) && earlier.index() < later.index())
        || after(earlier.block()).get(later.block().index());
  }

  private static BitSet search(BasicBlock start) {
    BitSet seen = new BitSet();
    Deque<BasicBlock> work = new ArrayDeque<>(List.of(start));
    while (!work.isEmpty()) {
      for (BasicBlock next : DeadEnds.waysOn(work.pop())) {
        if (!seen.get(next.index())) {
          seen.set(next.index());
          work.push(next);
        }
      }
    }
    return seen;
  }
}
