package faultline.instrument;

import faultline.llvm.Block;
import faultline.llvm.IrModule;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes one unit of fuel in each function and loop: enough to measure a run's work and to stop it.
 * It is a call, because AddressSanitizer does not look for use after return in a function that has
 * inline assembly.
 */
final class FuelTicks {
  private FuelTicks() {}

  static void insert(IrModule module) {
    for (List<Block> blocks : module.bodies()) {
      Set<Block> passed = new HashSet<>();
      Set<Block> ticking = new LinkedHashSet<>(List.of(blocks.getFirst()));
      for (Block block : blocks) {
        passed.add(block);
        block.successors().stream().filter(passed::contains).forEach(ticking::add);
      }
      ticking.forEach(block -> module.call(block.start(), "__faultline_tick"));
    }
  }
}
