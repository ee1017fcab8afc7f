package faultline.coverage;

import faultline.coverage.Outline.Line;
import faultline.coverage.Outline.Routine;
import faultline.coverage.Outline.Stretch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stretches of a whole program, numbered, and joined by branches and direct calls. */
final class FlowGraph {
  /**
   * One stretch.
   *
   * @param key of its unit
   * @param edges first its successors in order, then the entries of the functions that it mentions
   * @param lines their numbers in the program
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Node(int key, int cell, Outline.@Nullable Fork fork, int ways, int[] edges, int[] lines) {}

  final List<Node> nodes = new ArrayList<>();

  FlowGraph(List<Outline> outlines) {
    // The linker keeps the first of several copies of an inline function.
    Map<String, Integer> exported = new HashMap<>();
    List<Map<String, Integer>> locals = new ArrayList<>();
    int count = 0;
    for (Outline unit : outlines) {
      locals.add(new HashMap<>());
      for (Routine routine : unit.routines()) {
        (routine.local() ? locals.getLast() : exported).putIfAbsent(routine.symbol(), count);
        count += routine.stretches().size();
      }
    }
    Object2IntOpenHashMap<Line> numbers = new Object2IntOpenHashMap<>();
    for (int i = 0; i < outlines.size(); i++) {
      for (Routine routine : outlines.get(i).routines()) {
        int entry = nodes.size();
        for (Stretch stretch : routine.stretches()) {
          IntArrayList edges = new IntArrayList();
          stretch.next().forEach(next -> edges.add(entry + next));
          for (String name : stretch.mentions()) {
            Integer callee = locals.get(i).getOrDefault(name, exported.get(name));
            if (callee != null) {
              edges.add(callee.intValue());
            }
          }
          int[] lines =
              stretch.lines().stream()
                  .mapToInt(line -> numbers.computeIfAbsent(line, _ -> numbers.size()))
                  .toArray();
          nodes.add(
              new Node(
                  outlines.get(i).key(),
                  stretch.cell(),
                  stretch.fork(),
                  stretch.next().size(),
                  edges.toIntArray(),
                  lines));
        }
      }
    }
  }
}
