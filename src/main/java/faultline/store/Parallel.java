package faultline.store;

import faultline.model.Steps;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Does work that reads and writes files on several cores. */
public final class Parallel {
  private Parallel() {}

  /** The work for one item. */
  @FunctionalInterface
  public interface Step<T, R> {
    R apply(T item) throws IOException;
  }

  /** The results in the order of the items, using every core. The first failure is thrown. */
  public static <T, R> List<R> map(Collection<T> items, Step<T, R> step) throws IOException {
    return map(Runtime.getRuntime().availableProcessors(), items, step);
  }

  /** The same, advancing {@code progress} with each item. */
  public static <T, R> List<R> map(Collection<T> items, Steps.Step progress, Step<T, R> step)
      throws IOException {
    return map(
        items,
        item -> {
          R result = step.apply(item);
          progress.advance();
          return result;
        });
  }

  public static <T, R> List<R> map(int threads, Collection<T> items, Step<T, R> step)
      throws IOException {
    try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
      List<Future<R>> results =
          items.stream().map(item -> pool.submit(() -> step.apply(item))).toList();
      try {
        List<R> done = new ArrayList<>();
        for (Future<R> result : results) {
          done.add(result.get());
        }
        return done;
      } catch (ExecutionException e) {
        switch (e.getCause()) {
          case IOException cause -> throw cause;
          case RuntimeException cause -> throw cause;
          case null, default -> throw new IllegalStateException(e);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      } finally {
        pool.shutdownNow();
      }
    }
  }
}
