package faultline.direction;

import faultline.coverage.Outline.Line;
import faultline.coverage.Outline.Routine;
import faultline.coverage.Outline.Stretch;
import faultline.direction.Linking.Digest;
import faultline.program.Code;
import faultline.toolchain.Program;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A whole program's blocks, joined by branches and calls. They are those of the unoptimised IR, so
 * each has exact lines, and a counter in the counted variant. One atlas serves any number of
 * targets. Immutable.
 */
public final class Atlas {
  /**
   * Code with one counter: a basic block, or a part of one that follows a call.
   *
   * @param key of its unit, which with {@code cell} names the counter
   * @param next the blocks that can follow it in its function
   * @param direct the functions that it calls or names
   * @param indirect those that it may call through a pointer
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Block(int key, int cell, int function, int[] next, int[] direct, int[] indirect) {
    IntStream callees() {
      return IntStream.concat(IntStream.of(direct), IntStream.of(indirect));
    }
  }

  /** Its blocks are those from {@code entry} up to {@code end}. */
  record Function(String name, int entry, int end) {}

  final List<Block> blocks = new ArrayList<>();
  final List<Function> functions = new ArrayList<>();

  /** The number of cells in a tally, for each unit's key. */
  final Map<Integer, Integer> cells = new HashMap<>();

  /** For each block, those that it can follow; for each function, the blocks that may call it. */
  final int[][] before;

  final int[][] callers;

  private final Map<String, NavigableMap<Integer, IntList>> lines = new HashMap<>();
  private final BitSet live;

  private Atlas(List<Digest> units) {
    Linking linking = new Linking(units);
    for (Digest unit : units) {
      cells.put(unit.outline().key(), unit.outline().cells());
      unit.outline().routines().forEach(routine -> add(routine, unit, linking));
    }
    before = inverted(blocks.size(), block -> IntStream.of(block.next));
    callers = inverted(functions.size(), Block::callees);
    live = reachedFrom(linking.roots());
  }

  /** Reads all of the program's IR. */
  public static Atlas of(Program program) {
    return new Atlas(new Code(program).digest(Digest::of));
  }

  private void add(Routine routine, Digest unit, Linking linking) {
    int entry = blocks.size();
    for (Stretch stretch : routine.stretches()) {
      Set<Line> own = new HashSet<>(stretch.lines());
      routine.opening(stretch).ifPresent(own::add);
      for (Line line : own) {
        lines
            .computeIfAbsent(line.file(), _ -> new TreeMap<>())
            .computeIfAbsent(line.number(), _ -> new IntArrayList(1))
            .add(blocks.size());
      }
      blocks.add(
          new Block(
              unit.outline().key(),
              stretch.cell(),
              functions.size(),
              stretch.next().stream().mapToInt(next -> entry + next).distinct().toArray(),
              linking.direct(unit, stretch.mentions()),
              linking.indirect(unit, stretch.cell())));
    }
    String name = routine.place().function();
    functions.add(new Function(name == null ? routine.symbol() : name, entry, blocks.size()));
  }

  private interface Edges {
    IntStream from(Block block);
  }

  private int[][] inverted(int ends, Edges edges) {
    int[] counts = new int[ends];
    blocks.forEach(block -> edges.from(block).forEach(end -> counts[end]++));
    int[][] sources = IntStream.of(counts).mapToObj(int[]::new).toArray(int[][]::new);
    for (int i = 0; i < blocks.size(); i++) {
      int source = i;
      edges.from(blocks.get(i)).forEach(end -> sources[end][--counts[end]] = source);
    }
    return sources;
  }

  /** Each function that a pointer may lead to is a root, so direct calls are enough. */
  private BitSet reachedFrom(BitSet roots) {
    BitSet reached = new BitSet();
    IntArrayList waiting = new IntArrayList();
    roots.stream().forEach(root -> waiting.add(functions.get(root).entry));
    while (!waiting.isEmpty()) {
      int at = waiting.popInt();
      if (!reached.get(at)) {
        reached.set(at);
        IntStream.of(blocks.get(at).next).forEach(waiting::add);
        IntStream.of(blocks.get(at).direct).forEach(it -> waiting.add(functions.get(it).entry));
      }
    }
    return reached;
  }

  /** The project's own source files that have code, as absolute paths. */
  public Set<String> files() {
    return Collections.unmodifiableSet(lines.keySet());
  }

  /** The numbers of a file's lines that have code. */
  public NavigableSet<Integer> linesOf(String file) {
    return Collections.unmodifiableNavigableSet(linesIn(file).navigableKeySet());
  }

  /** False for a line that no chain of branches and calls leads to, or that has no code. */
  boolean mayReach(Line line) {
    return blocksAt(line).anyMatch(live::get);
  }

  /** The name of the function of a line that has code. */
  String functionAt(Line line) {
    return functions.get(blocks.get(blocksAt(line).findFirst().orElseThrow()).function).name;
  }

  IntStream blocksAt(Line line) {
    return linesIn(line.file()).getOrDefault(line.number(), IntList.of()).intStream();
  }

  private NavigableMap<Integer, IntList> linesIn(String file) {
    return lines.getOrDefault(file, Collections.emptyNavigableMap());
  }

  /** How many blocks there are. They are numbered from 0. */
  public int size() {
    return blocks.size();
  }
}
