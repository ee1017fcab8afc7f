package faultline.options.machine;

import faultline.options.code.DeadEnds;
import faultline.options.code.Reach;
import faultline.program.BasicBlock;
import faultline.program.Instruction;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Decides branches on values that are not known, such as what {@code isatty} returned. It takes the
 * way with most code behind it, which is the one on which nothing went wrong.
 */
final class Guesses {
  private final DeadEnds deadEnds;
  private final Reach reach = new Reach();
  private final Map<BasicBlock, List<BasicBlock>> ranked = new HashMap<>();

  Guesses(DeadEnds deadEnds) {
    this.deadEnds = deadEnds;
  }

  /**
   * @param earlier how often this call has guessed here; taking the ways in turn ends a loop
   */
  BasicBlock after(BasicBlock block, int earlier) {
    List<BasicBlock> ways = ranked.computeIfAbsent(block, this::rank);
    return ways.get(earlier % ways.size());
  }

  boolean givesUp(BasicBlock from, BasicBlock to) {
    return deadEnds.contains(to) && !deadEnds.contains(from);
  }

  private List<BasicBlock> rank(BasicBlock block) {
    List<BasicBlock> all = block.successors().stream().distinct().toList();
    Map<BasicBlock, Integer> sizes = new HashMap<>();
    all.forEach(way -> sizes.put(way, codeBehind(way)));
    List<BasicBlock> alive = all.stream().filter(way -> !deadEnds.contains(way)).toList();
    List<BasicBlock> ways =
        (alive.isEmpty() ? all : alive)
            .stream().sorted(Comparator.comparingInt(way -> -sizes.getOrDefault(way, 0))).toList();
    // Each word may meet the same test for an error, which must then pass every time.
    boolean isError = ways.size() == 2 && bailsOut(ways.getLast(), block);
    return isError ? ways.subList(0, 1) : ways;
  }

  /** Whether {@code way} is the body of an {@code if} that leaves any loop around it. */
  private boolean bailsOut(BasicBlock way, BasicBlock from) {
    return way.index() == from.index() + 1
        && !reach.after(way).get(from.index())
        && way.instructions().stream().anyMatch(Guesses::isProgramsCall);
  }

  /** Unlike a {@code break}, an error is reported. */
  private static boolean isProgramsCall(Instruction instruction) {
    return instruction.callee().filter(callee -> !callee.name().startsWith("llvm.")).isPresent();
  }

  private int codeBehind(BasicBlock start) {
    List<BasicBlock> blocks = start.procedure().blocks();
    return IntStream.concat(IntStream.of(start.index()), reach.after(start).stream())
        .distinct()
        .mapToObj(blocks::get)
        .filter(block -> !deadEnds.contains(block))
        .mapToInt(block -> block.instructions().size())
        .sum();
  }
}
