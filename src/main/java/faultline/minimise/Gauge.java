package faultline.minimise;

import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Outcome;
import faultline.exec.Target;
import faultline.exec.Trace;
import faultline.instrument.Variant;
import faultline.model.TestCase;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Measures what inputs cover, on two variants. The fast one has the edges that a search goes by,
 * with a copy for each inlined call. The literal one has the source's own, of which the optimiser
 * turns many into tables and arithmetic. For one thread at a time.
 */
record Gauge(Target target, Granularity granularity, Executor fast, Executor literal)
    implements AutoCloseable {
  private static final int LITERAL_SLOWDOWN = 10;

  // A feature is an edge counted from 1, then a bit for the variant, then the number of a bucket.
  private static final int LITERAL_BIT = Byte.SIZE;
  private static final int FEATURES_PER_EDGE = 2 * Byte.SIZE;

  /** Every run that ends has it, even one that takes no branch after reading its input. */
  private static final int ENDED = LITERAL_BIT;

  /** A run that did not end by itself has no features. The cost is on the fast variant. */
  @SuppressWarnings("ArrayRecordComponent") // Compared with isLike.
  record Reading(Outcome outcome, long cost, int[] features) {
    boolean isLike(Reading other) {
      return outcome.equals(other.outcome) && Arrays.equals(features, other.features);
    }
  }

  static Gauge fromSnapshots(Target target, Granularity granularity, Consumer<String> notes) {
    Duration limit = target.sandbox().limits().time();
    return new Gauge(
        target,
        granularity,
        target.fast(limit, notes),
        target.audited(Variant.LITERAL, limit.multipliedBy(LITERAL_SLOWDOWN), _ -> {}));
  }

  static Gauge forking(Target target, Granularity granularity) {
    Duration limit = target.sandbox().limits().time();
    return new Gauge(
        target,
        granularity,
        target.forked(Variant.FAST, limit),
        target.forked(Variant.LITERAL, limit.multipliedBy(LITERAL_SLOWDOWN)));
  }

  /** How many edges of the fast variant there are among these features. */
  static long edgesIn(IntStream features) {
    BitSet edges = new BitSet();
    features.filter(it -> (it & LITERAL_BIT) == 0).forEach(it -> edges.set(it / FEATURES_PER_EDGE));
    return edges.cardinality();
  }

  List<Reading> read(List<TestCase> inputs, long fuel) throws IOException {
    List<Execution> runs = fast.run(inputs, fuel, Tracing.ALWAYS);
    runs.forEach(target::requireInputRead);
    List<TestCase> ending = runs.stream().filter(Execution::exited).map(Execution::input).toList();
    Iterator<Execution> again =
        literal.run(ending, Executor.UNLIMITED_FUEL, Tracing.ALWAYS).iterator();
    List<Reading> readings = new ArrayList<>();
    for (Execution run : runs) {
      int[] features = run.exited() ? features(run.trace(), again.next().trace()) : new int[0];
      readings.add(new Reading(run.outcome(), run.cost(), features));
    }
    return readings;
  }

  private int[] features(Trace optimised, Trace asWritten) {
    int[] features = new int[optimised.size() + asWritten.size() + 1];
    features[features.length - 1] = ENDED;
    for (int i = 0; i < optimised.size(); i++) {
      features[i] = feature(optimised, i);
    }
    for (int i = 0; i < asWritten.size(); i++) {
      features[optimised.size() + i] = feature(asWritten, i) | LITERAL_BIT;
    }
    return features;
  }

  private int feature(Trace trace, int index) {
    int bucket = Integer.numberOfTrailingZeros(trace.bucket(index)) % Byte.SIZE;
    return (trace.edge(index) + 1) * FEATURES_PER_EDGE
        + (granularity == Granularity.EDGES ? 0 : bucket);
  }

  @Override
  public void close() {
    fast.close();
    literal.close();
  }
}
