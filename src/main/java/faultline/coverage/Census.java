package faultline.coverage;

import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Outcome;
import faultline.exec.Tally;
import faultline.exec.Target;
import faultline.model.Arguments;
import faultline.model.TestCase;
import faultline.program.Code;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Runs inputs on the counted variant, and keeps the sum of what they reach. For one thread. */
public final class Census implements AutoCloseable {
  /** The variant is unoptimised, and makes a call for each block. */
  private static final int SLOWDOWN = 10;

  private final FlowGraph graph;
  private final Tally tally;
  private final Executor executor;
  private final Long2IntOpenHashMap witnesses = new Long2IntOpenHashMap();
  private int inputs;
  private int crashed;
  private int stopped;

  Census(Target target, List<Outline> outlines) throws IOException {
    graph = new FlowGraph(outlines);
    tally = new Tally(outlines.stream().collect(Collectors.toMap(Outline::key, Outline::cells)));
    executor = counted(target, tally);
    witnesses.defaultReturnValue(-1);
  }

  /** The counted variant, with the time that it needs. */
  public static Executor counted(Target target, Tally tally) {
    return target.counted(tally, target.sandbox().limits().time().multipliedBy(SLOWDOWN));
  }

  /** The coverage of {@code inputs}, each run with its own arguments, and its first blockers. */
  public static SourceCoverage of(Target target, List<TestCase> inputs, int mostBlockers)
      throws IOException {
    Code code = new Code(target.variants().program());
    List<Outline> outlines = Outline.allOf(code);
    try (Census census = new Census(target, outlines)) {
      census.add(inputs);
      List<SourceCoverage.Blocker> blockers =
          census.gates(_ -> true, mostBlockers).stream()
              .map(new BlockerWording(code, census.tally)::of)
              .toList();
      return new SourceCoverage(
          census.inputs,
          census.crashed,
          census.stopped,
          Totals.of(outlines, census.tally),
          blockers);
    }
  }

  /** They are numbered on from the earlier ones. Returns the runs, in no particular order. */
  List<Execution> add(List<TestCase> more) throws IOException {
    // Each change of command line takes a new snapshot.
    Map<Arguments, List<TestCase>> groups = new LinkedHashMap<>();
    for (TestCase input : more) {
      witnesses.put(tally.announce(input), inputs++);
      groups.computeIfAbsent(input.arguments(), _ -> new ArrayList<>()).add(input);
    }
    List<Execution> runs = new ArrayList<>();
    for (List<TestCase> group : groups.values()) {
      tally.announce(group.getFirst());
      runs.addAll(executor.run(group, Executor.UNLIMITED_FUEL, Executor.Tracing.NEVER));
    }
    for (Execution run : runs) {
      crashed += run.outcome() instanceof Outcome.Crashed ? 1 : 0;
      stopped += run.outcome() instanceof Outcome.Stopped ? 1 : 0;
    }
    return runs;
  }

  /** The nodes of the flow graph that have run. */
  BitSet reached() {
    BitSet reached = new BitSet();
    for (int i = 0; i < graph.nodes.size(); i++) {
      reached.set(i, tally.count(graph.nodes.get(i).key(), graph.nodes.get(i).cell()) > 0);
    }
    return reached;
  }

  FlowGraph graph() {
    return graph;
  }

  /** Of the gates that pass a test, those that guard the most, in that order. */
  List<Gate> gates(Predicate<Gate> wanted, int most) {
    return Frontier.gates(graph, tally, witnesses::get, wanted, most);
  }

  @Override
  public void close() throws IOException {
    executor.close();
    tally.close();
  }
}
