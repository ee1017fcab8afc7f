package faultline.program;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One procedure's post-dominators (by the method of Cooper, Harvey and Kennedy) and control
 * dependences. Unwinding is no way out here: all that follows any C++ call would depend on it.
 */
public final class ControlFlow {
  private static final int UNSET = -1;

  private final List<BasicBlock> blocks;
  private final Predicate<BasicBlock> ignored;
  private final List<List<BasicBlock>> predecessors;
  private final List<List<BasicBlock>> controllers;

  /** Stands for leaving the procedure, after the last block. */
  private final int exit;

  private final int[] joins;

  /**
   * @param ignored blocks that are no way out of a branch which has another, such as those that
   *     only report an error and exit
   */
  public ControlFlow(List<BasicBlock> blocks, Predicate<BasicBlock> ignored) {
    this.blocks = blocks;
    this.ignored = ignored;
    exit = blocks.size();
    predecessors = lists(exit + 1);
    controllers = lists(exit);
    for (BasicBlock block : blocks) {
      waysOut(block).forEach(next -> predecessors.get(next).add(block));
    }
    joins = postDominators();
    for (BasicBlock block : blocks) {
      for (int next : waysOut(block)) {
        for (int at = next; at != joins[block.index()] && at != exit; at = joins[at]) {
          controllers.get(at).add(block);
        }
      }
    }
  }

  public List<BasicBlock> predecessors(BasicBlock block) {
    return predecessors.get(block.index());
  }

  /** The nearest block that every way on from {@code block} passes; null if there is none. */
  public @Nullable BasicBlock join(BasicBlock block) {
    int join = joins[block.index()];
    return join == exit ? null : blocks.get(join);
  }

  /** The blocks whose branch directly decides whether {@code block} runs. */
  public List<BasicBlock> controllers(BasicBlock block) {
    return controllers.get(block.index());
  }

  private List<Integer> waysOut(BasicBlock block) {
    List<BasicBlock> next = block.successors();
    if (next.isEmpty()) {
      return List.of(exit);
    }
    int ways = block.terminator().is(Opcode.CALL) ? 1 : next.size();
    boolean allIgnored = next.stream().limit(ways).allMatch(ignored);
    return next.stream()
        .limit(ways)
        .filter(way -> allIgnored || !ignored.test(way))
        .map(BasicBlock::index)
        .distinct()
        .toList();
  }

  private int[] postDominators() {
    List<Integer> order = backwardPostorder();
    int[] rank = new int[exit + 1];
    for (int i = 0; i < order.size(); i++) {
      rank[order.get(i)] = i;
    }
    int[] parent = new int[exit + 1];
    Arrays.fill(parent, UNSET);
    parent[exit] = exit;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int block : order.reversed().subList(1, order.size())) {
        int meet = UNSET;
        for (int next : waysOut(blocks.get(block))) {
          if (parent[next] != UNSET) {
            meet = meet == UNSET ? next : commonAncestor(meet, next, parent, rank);
          }
        }
        changed |= parent[block] != meet;
        parent[block] = meet;
      }
    }
    // What is left lies in an endless loop.
    return Arrays.stream(parent).map(block -> block == UNSET ? exit : block).toArray();
  }

  private static int commonAncestor(int a, int b, int[] parent, int[] rank) {
    while (a != b) {
      if (rank[a] < rank[b]) {
        a = parent[a];
      } else {
        b = parent[b];
      }
    }
    return a;
  }

  private List<Integer> backwardPostorder() {
    List<Integer> order = new ArrayList<>();
    boolean[] seen = new boolean[exit];
    Deque<Map.Entry<Integer, Iterator<BasicBlock>>> path = new ArrayDeque<>();
    path.push(Map.entry(exit, predecessors.get(exit).iterator()));
    while (!path.isEmpty()) {
      Iterator<BasicBlock> rest = path.element().getValue();
      if (!rest.hasNext()) {
        order.add(path.pop().getKey());
        continue;
      }
      int block = rest.next().index();
      if (!seen[block]) {
        seen[block] = true;
        path.push(Map.entry(block, predecessors.get(block).iterator()));
      }
    }
    return order;
  }

  private static List<List<BasicBlock>> lists(int count) {
    return Stream.<List<BasicBlock>>generate(() -> new ArrayList<>(2)).limit(count).toList();
  }
}
