package faultline.instrument;

import faultline.llvm.Block;
import faultline.llvm.IrModule;
import faultline.llvm.Value;
import faultline.llvm.Value.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives edges a one-byte counter each, in a section that the linker joins, so none collide.
 *
 * <pre>
 *     incb  counter(%rip)
 *     jz    carry              carry: movb $128, counter(%rip)     out of line
 *   back:                             subq $128, fuel(%rip)
 *                                     jns  back
 *                                     ud2
 * </pre>
 *
 * A counter thus stays in the top bucket instead of wrapping, and the rare carry is where a run
 * that has used up its fuel is stopped. The usual path is one instruction and one untaken branch.
 */
final class EdgeCounters {
  private static final String COUNTERS = ".Lfaultline_counters";
  private static final String FLAGS = "~{flags}";
  private static final String INCREMENT =
      """
      incb %1$s
      jz 8702f
      8701:
      .subsection 1
      8702: movb $$128, %1$s
      subq $$128, __faultline_fuel(%%rip)
      jns 8701b
      ud2
      .subsection 0
      """;

  /** Copying 32 bytes counts as one edge. A size of gigabytes is about to crash, and wraps. */
  private static final String CHARGE =
      """
      movl ${1:k}, ${0:k}
      andl $$0x3ffffff, ${0:k}
      shrl $$5, ${0:k}
      subq $0, __faultline_fuel(%rip)
      """;

  private final IrModule module;
  private final boolean eachCase;
  private int count;

  private EdgeCounters(IrModule module, boolean eachCase) {
    this.module = module;
    this.eachCase = eachCase;
  }

  /**
   * Counts each way out of each branch, and of each choice that the optimiser made branchless.
   *
   * @param eachCase whether to tell apart the cases of a switch that share their code
   */
  static void insert(IrModule module, boolean eachCase) {
    module.runPasses("function(break-crit-edges)");
    EdgeCounters counters = new EdgeCounters(module, eachCase);
    for (List<Block> blocks : module.bodies()) {
      counters.countBranches(blocks);
      blocks.forEach(block -> block.instructions().forEach(counters::countWithinBlock));
    }
    counters.allocate();
  }

  /** Every other block's count follows from these. */
  private void countBranches(List<Block> blocks) {
    Set<Block> counted = new HashSet<>();
    if (targets(blocks.getFirst()).isEmpty()) {
      increment(blocks.getFirst(), count++);
    }
    for (Block block : blocks) {
      if (loopsForever(block) && counted.add(block)) {
        increment(block, count++);
      }
      // Cases of a switch that share their code were split apart, and are to share a counter.
      Map<Block, Integer> byDestination = new HashMap<>();
      for (Block target : targets(block)) {
        if (counted.add(target)) {
          List<Block> next = target.successors();
          boolean onlyJumps = next.size() == 1 && target.start().equals(target.terminator());
          Block destination =
              !eachCase && onlyJumps && feedsNoPhi(next.getFirst()) ? next.getFirst() : target;
          increment(target, byDestination.computeIfAbsent(destination, _ -> count++));
        }
      }
    }
  }

  /** A loop with no way out has no branch to count, and would never run out of fuel. */
  private static boolean loopsForever(Block block) {
    Set<Block> seen = new HashSet<>();
    Block at = block;
    while (at.successors().size() == 1 && seen.add(at)) {
      at = at.successors().getFirst();
    }
    return at.equals(block) && !seen.isEmpty();
  }

  private static boolean feedsNoPhi(Block block) {
    return !block.instructions().getFirst().is(Kind.PHI);
  }

  /** The successors between which the block chooses. A call that returns is no choice. */
  private static List<Block> targets(Block block) {
    List<Block> successors = block.successors();
    if (block.terminator().is(Kind.INVOKE)) {
      return successors.subList(1, 2);
    }
    return successors.size() > 1 ? successors : List.of();
  }

  private void countWithinBlock(Value instruction) {
    if (instruction.is(Kind.SELECT) && instruction.operand(0).bits() == 1) {
      module.assembly(
          instruction,
          "leaq " + address(count) + ", $0\n" + INCREMENT.formatted("($0,$1)"),
          "=&r,r," + FLAGS,
          module.widen(instruction, instruction.operand(0)));
      count += 2;
    } else if (instruction.is(Kind.BULK_MEMORY) && !instruction.operand(2).is(Kind.INTEGER)) {
      module.assembly(
          instruction, CHARGE, "=r,r," + FLAGS, module.widen(instruction, instruction.operand(2)));
    }
  }

  private void increment(Block block, int counter) {
    module.assembly(block.start(), INCREMENT.formatted(address(counter)), FLAGS);
  }

  private static String address(int counter) {
    return COUNTERS + "+" + counter + "(%rip)";
  }

  private void allocate() {
    module.appendAssembly(
        """
        .pushsection faultline_counters, "aw", @progbits
        %s: .zero %d
        .popsection
        """
            .formatted(COUNTERS, count));
  }
}
