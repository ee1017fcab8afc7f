package faultline.coverage;

import static java.util.stream.Collectors.toCollection;

import faultline.exec.Target;
import faultline.model.Place;
import faultline.model.TestCase;
import faultline.program.Code;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * How far into a program a line lies, in branches that have to go the right way. Paths are those of
 * the flow graph, so each number is a lower bound. It is null if no direct call leads there.
 *
 * @param depth from the start of {@code main}
 * @param distance from code that some inputs run; 0 if they run the line itself
 */
public record Remoteness(@Nullable Integer depth, @Nullable Integer distance) {
  private static final int UNREACHED = Integer.MAX_VALUE;
  private static final Set<String> ENTRIES = Set.of("main", "LLVMFuzzerTestOneInput");

  /** For each place. A line without code stands for the next that has some. */
  public static List<Remoteness> of(Target target, List<TestCase> inputs, List<Place> places)
      throws IOException {
    List<Outline> outlines = Outline.allOf(new Code(target.variants().program()));
    BitSet ran;
    FlowGraph graph;
    try (Census census = new Census(target, outlines)) {
      census.add(inputs);
      ran = census.reached();
      graph = census.graph();
    }
    BitSet entries = new BitSet();
    Map<String, TreeMap<Integer, List<Integer>>> nodesAt = new HashMap<>();
    int node = 0;
    for (Outline.Routine routine :
        outlines.stream().flatMap(it -> it.routines().stream()).toList()) {
      entries.set(node, ENTRIES.contains(routine.symbol()));
      for (Outline.Stretch stretch : routine.stretches()) {
        for (Outline.Line line : stretch.lines()) {
          nodesAt
              .computeIfAbsent(line.file(), _ -> new TreeMap<>())
              .computeIfAbsent(line.number(), _ -> new ArrayList<>())
              .add(node);
        }
        node++;
      }
    }

    int[] depths = branchesFrom(entries, graph);
    int[] distances = branchesFrom(ran, graph);
    return places.stream()
        .map(place ->
            Optional.ofNullable(nodesAt.get(place.file()))
                .map(lines -> lines.ceilingEntry(place.line()))
                .map(Map.Entry::getValue)
                .orElse(List.of()))
        .map(nodes ->
            new Remoteness(
                least(nodes, it -> depths[it]),
                least(nodes, it -> ran.get(it) ? 0 : Math.max(1, distances[it]))))
        .toList();
  }

  private static @Nullable Integer least(List<Integer> nodes, ToIntFunction<Integer> measure) {
    int least = nodes.stream().mapToInt(measure).min().orElse(UNREACHED);
    return least == UNREACHED ? null : least;
  }

  /** A breadth-first search in which only a fork's ways cost a step. */
  private static int[] branchesFrom(BitSet starts, FlowGraph graph) {
    int[] branches = new int[graph.nodes.size()];
    Arrays.setAll(branches, node -> starts.get(node) ? 0 : UNREACHED);
    Deque<Integer> queue = starts.stream().boxed().collect(toCollection(ArrayDeque::new));
    while (!queue.isEmpty()) {
      int from = queue.removeFirst();
      FlowGraph.Node node = graph.nodes.get(from);
      for (int i = 0; i < node.edges().length; i++) {
        int to = node.edges()[i];
        int step = node.fork() != null && i < node.ways() ? 1 : 0;
        if (branches[from] + step < branches[to]) {
          branches[to] = branches[from] + step;
          if (step == 0) {
            queue.addFirst(to);
          } else {
            queue.addLast(to);
          }
        }
      }
    }
    return branches;
  }
}
