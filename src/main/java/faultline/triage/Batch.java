package faultline.triage;

import static java.util.Comparator.comparingLong;

import faultline.model.Arguments;
import faultline.model.Fault;
import faultline.model.Finding;
import faultline.model.TestCase;
import faultline.store.AtomicFiles;
import faultline.store.Cache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/**
 * Turns a pile of input files into findings, on every core. It never changes those files.
 *
 * @param minimised the folder for minimised copies
 * @param minimisingTime for each finding
 * @param replayCommand the command that replays a given file
 */
public record Batch(
    Triage triage,
    Arguments arguments,
    Path minimised,
    Duration minimisingTime,
    Function<Path, String> replayCommand) {

  /** Findings in the order of their first input, and the inputs on which nothing went wrong. */
  public record Result(List<Finding> findings, List<Path> notReproduced) {}

  private record Confirmed(Path file, long size, Fault fault) {}

  public Result run(List<Path> files) {
    List<Optional<Confirmed>> verdicts = onEveryCore(files, this::confirm);
    Map<String, List<Confirmed>> groups = new LinkedHashMap<>();
    List<Path> notReproduced = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i);
      verdicts
          .get(i)
          .ifPresentOrElse(
              one -> groups.computeIfAbsent(one.fault().group(), _ -> new ArrayList<>()).add(one),
              () -> notReproduced.add(file));
    }
    return new Result(onEveryCore(groups.values(), this::finding), notReproduced);
  }

  private Optional<Confirmed> confirm(Path file) throws IOException {
    TestCase input = read(file);
    return triage.confirm(input).map(fault -> new Confirmed(file, input.bytes().length, fault));
  }

  private Finding finding(List<Confirmed> group) throws IOException {
    Confirmed smallest = Collections.min(group, comparingLong(Confirmed::size));
    Fault fault = smallest.fault();
    Path file = smallest.file();
    TestCase original = read(file);
    TestCase smaller = triage.minimise(original, fault, minimisingTime);
    if (!smaller.equals(original)) {
      // Sizes and addresses in the report are to be those of the input that the user is given.
      String id = fault.group();
      fault = triage.confirm(smaller).filter(again -> again.group().equals(id)).orElse(fault);
      // Named by content, so that it replaces nothing that an earlier run has pointed to.
      String content = Cache.key(ByteBuffer.wrap(smaller.bytes())).substring(0, 8);
      file =
          Files.createDirectories(minimised)
              .resolve(fault.kind().label() + "-" + id + "-" + content);
      AtomicFiles.write(file, smaller.bytes());
    }
    List<Path> files = group.stream().map(Confirmed::file).toList();
    return new Finding(fault, file, arguments, files, null, replayCommand.apply(file));
  }

  private TestCase read(Path file) throws IOException {
    return new TestCase(arguments, Files.readAllBytes(file));
  }

  private interface Step<T, R> {
    R apply(T item) throws IOException;
  }

  private static <T, R> List<R> onEveryCore(Collection<T> items, Step<T, R> step) {
    try (ExecutorService cores =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors())) {
      List<Future<R>> results =
          items.stream().map(item -> cores.submit(() -> step.apply(item))).toList();
      try {
        List<R> done = new ArrayList<>();
        for (Future<R> result : results) {
          done.add(result.get());
        }
        return done;
      } catch (ExecutionException e) {
        throw switch (e.getCause()) {
          case RuntimeException cause -> cause;
          case IOException cause -> new UncheckedIOException(cause);
          case null, default -> new IllegalStateException(e);
        };
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException(e);
      } finally {
        cores.shutdownNow();
      }
    }
  }
}
