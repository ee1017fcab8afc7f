package faultline.coverage;

import faultline.exec.Executor;
import faultline.exec.Tally;
import faultline.exec.Target;
import faultline.model.TestCase;
import faultline.program.Code;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Counts the source lines that a growing set of inputs reaches. Thread-safe. */
public final class LineCounter {
  /** Code with one counter, and the numbers given to its lines. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Counter(int key, int cell, int[] lines) {}

  private final Target target;
  private final Map<Integer, Integer> cells = new HashMap<>();
  private final List<Counter> counters = new ArrayList<>();

  public LineCounter(Target target) throws IOException {
    this.target = target;
    Map<Outline.Line, Integer> numbers = new HashMap<>();
    for (Outline unit : Outline.allOf(new Code(target.variants().program()))) {
      cells.put(unit.key(), unit.cells());
      for (Outline.Routine routine : unit.routines()) {
        for (Outline.Stretch stretch : routine.stretches()) {
          int[] lines =
              Stream.concat(stretch.lines().stream(), routine.opening(stretch).stream())
                  .mapToInt(line -> numbers.computeIfAbsent(line, _ -> numbers.size()))
                  .toArray();
          if (lines.length > 0) {
            counters.add(new Counter(unit.key(), stretch.cell(), lines));
          }
        }
      }
    }
  }

  public Count start() throws IOException {
    return new Count();
  }

  /** One set of inputs. For one thread. */
  public final class Count implements AutoCloseable {
    private final Tally tally = new Tally(cells);
    private final Executor executor = Census.counted(target, tally);
    private final List<Counter> unreached = new ArrayList<>(counters);
    private final BitSet reached = new BitSet();

    private Count() throws IOException {}

    /** Returns the lines that all inputs so far reach. */
    public int add(List<TestCase> inputs, long fuel) throws IOException {
      if (!inputs.isEmpty()) {
        executor.run(inputs, fuel, Executor.Tracing.NEVER);
        unreached.removeIf(this::markIfReached);
      }
      return reached.cardinality();
    }

    private boolean markIfReached(Counter counter) {
      boolean ran = tally.count(counter.key, counter.cell) > 0;
      for (int i = 0; ran && i < counter.lines.length; i++) {
        reached.set(counter.lines[i]);
      }
      return ran;
    }

    @Override
    public void close() throws IOException {
      executor.close();
      tally.close();
    }
  }
}
