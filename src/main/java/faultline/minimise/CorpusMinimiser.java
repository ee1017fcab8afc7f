package faultline.minimise;

import static java.util.Comparator.comparingLong;

import faultline.exec.Executor;
import faultline.exec.Outcome;
import faultline.exec.Target;
import faultline.model.TestCase;
import faultline.store.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Picks a part of a corpus that covers all that the whole does.
 *
 * <p>Inputs run smallest first, and a trace is kept only if it shows something new. So the
 * candidates are the smallest input for each feature, and memory does not grow with the corpus.
 *
 * @param notes is told when the program is slower to run than it might be
 */
public record CorpusMinimiser(Target target, Granularity granularity, Consumer<String> notes) {
  private static final int LARGEST_BATCH = 256;
  private static final long BATCH_BYTES = 4L * TestCase.MAX_BYTES;

  /** Fewer are run sooner than another sandbox starts. */
  private static final int INPUTS_PER_WORKER = 500;

  private static final Comparator<Input> SMALLEST_FIRST =
      comparingLong(Input::size).thenComparing(Input::file);

  /**
   * What became of the inputs. Those in no list add nothing.
   *
   * @param tooLarge cannot be run, so what they cover is unknown
   * @param stopped passed the time or memory limit
   */
  public record Result(
      List<Path> chosen, List<Path> tooLarge, List<Path> crashed, List<Path> stopped, long edges) {}

  private record Input(Path file, long size) {}

  /** With no features unless it was the first in its worker to show one. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Measured(Input input, Outcome outcome, int[] features) {}

  public Result minimise(List<Path> files) throws IOException {
    List<Input> runnable = new ArrayList<>();
    List<Path> tooLarge = new ArrayList<>();
    for (Path file : files) {
      long size = Files.size(file);
      if (size > TestCase.MAX_BYTES) {
        tooLarge.add(file);
      } else {
        runnable.add(new Input(file, size));
      }
    }
    runnable.sort(SMALLEST_FIRST);
    List<Measured> runs = measureOnAllCores(runnable);
    List<Measured> chosen = SetCover.choose(runs, Measured::features);
    return new Result(
        filesOf(chosen, _ -> true),
        tooLarge,
        filesOf(runs, outcome -> outcome instanceof Outcome.Crashed),
        filesOf(runs, outcome -> outcome instanceof Outcome.Stopped),
        Gauge.edgesIn(chosen.stream().flatMapToInt(run -> Arrays.stream(run.features))));
  }

  private List<Measured> measureOnAllCores(List<Input> inputs) throws IOException {
    int cores = Runtime.getRuntime().availableProcessors();
    int workers = Math.clamp(inputs.size() / INPUTS_PER_WORKER, 1, cores);
    List<List<Measured>> shares =
        Parallel.map(
            IntStream.range(0, workers).boxed().toList(),
            worker ->
                measure(
                    IntStream.iterate(worker, i -> i < inputs.size(), i -> i + workers)
                        .mapToObj(inputs::get)
                        .toList(),
                    worker == 0 ? notes : _ -> {}));
    return IntStream.range(0, inputs.size())
        .mapToObj(i -> shares.get(i % workers).get(i / workers))
        .toList();
  }

  private List<Measured> measure(List<Input> inputs, Consumer<String> told) throws IOException {
    List<Measured> runs = new ArrayList<>();
    BitSet seen = new BitSet();
    try (Gauge gauge = Gauge.fromSnapshots(target, granularity, told)) {
      while (runs.size() < inputs.size()) {
        for (Gauge.Reading it :
            gauge.read(batchFrom(inputs, runs.size()), Executor.UNLIMITED_FUEL)) {
          int[] features = SetCover.add(it.features(), seen) ? it.features() : new int[0];
          runs.add(new Measured(inputs.get(runs.size()), it.outcome(), features));
        }
      }
    }
    return runs;
  }

  /** Small at first, since the snapshot is audited only between batches. */
  private List<TestCase> batchFrom(List<Input> inputs, int first) throws IOException {
    int end = Math.min(inputs.size(), first + Math.clamp(first / 4, 1, LARGEST_BATCH));
    List<TestCase> batch = new ArrayList<>();
    long bytes = 0;
    for (int i = first; i < end && bytes < BATCH_BYTES; i++) {
      batch.add(new TestCase(target.arguments(), Files.readAllBytes(inputs.get(i).file)));
      bytes += inputs.get(i).size;
    }
    return batch;
  }

  private static List<Path> filesOf(List<Measured> runs, Predicate<Outcome> wanted) {
    return runs.stream()
        .filter(run -> wanted.test(run.outcome))
        .map(run -> run.input.file)
        .toList();
  }
}
