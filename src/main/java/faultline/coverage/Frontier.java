package faultline.coverage;

import faultline.coverage.FlowGraph.Node;
import faultline.coverage.Outline.Fork;
import faultline.exec.Tally;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongToIntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The border between reached and unreached code. Behind a gate lies all that can be got to from it
 * through unreached code. Many gates lead to the same error handler, so each line is credited to
 * one: first to the gate with the most, and so on with the rest.
 */
final class Frontier {
  private record Candidate(Gate gate, Node node) {}

  private final List<Node> nodes;
  private final Tally tally;
  private final LongToIntFunction inputs;

  // Reached, or credited already.
  private final BitSet spentNodes = new BitSet();
  private final BitSet spentLines = new BitSet();

  private Frontier(FlowGraph graph, Tally tally, LongToIntFunction inputs) {
    nodes = graph.nodes;
    this.tally = tally;
    this.inputs = inputs;
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      if (tally.count(node.key(), node.cell()) > 0) {
        spentNodes.set(i);
        IntStream.of(node.lines()).forEach(spentLines::set);
      }
    }
  }

  /**
   * Of the gates that pass a test, those with the most lines, in that order.
   *
   * @param inputs gives the number of the input that a witness stands for
   */
  static List<Gate> gates(
      FlowGraph graph, Tally tally, LongToIntFunction inputs, Predicate<Gate> wanted, int most) {
    return new Frontier(graph, tally, inputs).choose(wanted, most);
  }

  /** A gate's lines only ever get fewer, so only the one at the head needs counting again. */
  private List<Gate> choose(Predicate<Gate> wanted, int most) {
    PriorityQueue<Candidate> queue =
        new PriorityQueue<>(
            Comparator.comparing(
                Candidate::gate,
                Comparator.comparingInt(Gate::lines).reversed().thenComparingLong(Gate::site)));
    for (Node node : nodes) {
      Fork fork = node.fork();
      if (fork != null && tally.count(node.key(), node.cell()) > 0) {
        Gate gate = gate(node, fork);
        if (gate.visits() > 0 && !gate.closed().isEmpty() && wanted.test(gate)) {
          queue.add(new Candidate(gate, node));
        }
      }
    }
    List<Gate> gates = new ArrayList<>();
    while (!queue.isEmpty() && gates.size() < most) {
      Candidate head = queue.remove();
      int lines = explore(head, head.gate.lines());
      if (lines == head.gate.lines()) {
        gates.add(head.gate);
      } else if (lines > 0) {
        queue.add(new Candidate(head.gate.withLines(lines), head.node));
      }
    }
    return gates;
  }

  private Gate gate(Node node, Fork fork) {
    int key = node.key();
    List<Integer> closed =
        IntStream.range(0, node.ways())
            .filter(way -> !spentNodes.get(node.edges()[way]))
            .boxed()
            .toList();
    long visits =
        IntStream.range(0, node.ways()).mapToLong(way -> tally.way(key, fork.cell(), way)).sum();
    int witness = inputs.applyAsInt(tally.witness(key, fork.cell()));
    return new Gate(key, fork, closed, Integer.MAX_VALUE, visits, witness);
  }

  /** Counts the lines behind a gate. If they are as many as {@code expected}, it is given them. */
  private int explore(Candidate candidate, int expected) {
    IntArrayList found = new IntArrayList();
    IntArrayList lines = new IntArrayList();
    candidate.gate.closed().forEach(way -> spend(candidate.node.edges()[way], spentNodes, found));
    for (int i = 0; i < found.size(); i++) {
      Node node = nodes.get(found.getInt(i));
      for (int next : node.edges()) {
        spend(next, spentNodes, found);
      }
      for (int line : node.lines()) {
        spend(line, spentLines, lines);
      }
    }
    if (lines.size() != expected) {
      found.intStream().forEach(spentNodes::clear);
      lines.intStream().forEach(spentLines::clear);
    }
    return lines.size();
  }

  private static void spend(int item, BitSet spent, IntArrayList fresh) {
    if (!spent.get(item)) {
      spent.set(item);
      fresh.add(item);
    }
  }
}
