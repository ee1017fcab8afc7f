package faultline.direction;

import faultline.coverage.Census;
import faultline.coverage.Outline.Line;
import faultline.direction.Atlas.Block;
import faultline.direction.Atlas.Function;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Tally;
import faultline.exec.Target;
import faultline.model.Arguments;
import faultline.model.TestCase;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows inputs through the atlas, by running them on the counted variant. The fast variant's
 * counters would not do: the optimiser merges and moves lines, so they cannot prove that one ran.
 * For one thread at a time.
 */
public final class Tracker implements AutoCloseable {
  /**
   * Where one input went.
   *
   * @param blocks those that it ran, after the program's start-up
   * @param arrivals the targets that no input had reached before
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Trail(int[] blocks, List<Line> arrivals) {}

  private final Atlas atlas;
  private final Set<Line> unreached;
  private final Map<Integer, List<Line>> targetsAt = new HashMap<>();
  private final Tally tally;
  private final Executor counted;

  /** The tally only ever adds up, so a run's blocks are those whose counts have risen. */
  private final long[] counts;

  private @Nullable Arguments started;

  public Tracker(Target target, Course course) throws IOException {
    atlas = course.atlas();
    unreached = new HashSet<>(course.targets());
    for (Line line : unreached) {
      atlas
          .blocksAt(line)
          .forEach(at -> targetsAt.computeIfAbsent(at, _ -> new ArrayList<>()).add(line));
    }
    tally = new Tally(atlas.cells);
    counted = Census.counted(target, tally);
    counts = new long[atlas.size()];
  }

  public Trail follow(TestCase input) throws IOException {
    List<Line> arrivals = new ArrayList<>();
    if (!input.arguments().equals(started)) {
      // The first run also does the start-up, which is no merit of that input.
      started = input.arguments();
      arrive(run(input), arrivals);
    }
    int[] blocks = run(input);
    arrive(blocks, arrivals);
    return new Trail(blocks, arrivals);
  }

  private void arrive(int[] blocks, List<Line> arrivals) {
    for (int block : blocks) {
      for (Line line : targetsAt.getOrDefault(block, List.of())) {
        if (unreached.remove(line)) {
          arrivals.add(line);
        }
      }
    }
  }

  public boolean hasReachedAll() {
    return unreached.isEmpty();
  }

  private int[] run(TestCase input) throws IOException {
    counted.run(input, Executor.UNLIMITED_FUEL, Tracing.NEVER);
    IntArrayList risen = new IntArrayList();
    for (Function function : atlas.functions) {
      // One that was entered before the snapshot goes on without being entered again.
      int end = countAt(function.entry()) > 0 ? function.end() : function.entry();
      for (int at = function.entry(); at < end; at++) {
        long count = countAt(at);
        if (count != counts[at]) {
          counts[at] = count;
          risen.add(at);
        }
      }
    }
    return risen.toIntArray();
  }

  private long countAt(int index) {
    Block block = atlas.blocks.get(index);
    return tally.count(block.key(), block.cell());
  }

  @Override
  public void close() throws IOException {
    counted.close();
    tally.close();
  }
}
