package faultline.campaign;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The user's requests to end: one stops the search, and the next the work after it. Thread-safe.
 */
final class Ending {
  private final Runnable stopSearch;
  private final Progress progress;
  private final AtomicBoolean searchOver = new AtomicBoolean();
  private final CompletableFuture<Boolean> hurry = new CompletableFuture<>();

  Ending(Runnable stopSearch, Progress progress) {
    this.stopSearch = stopSearch;
    this.progress = progress;
  }

  void request() {
    if (!searchOver.getAndSet(true)) {
      stopSearch.run();
      progress.note("Ending the search. Ctrl-C again cuts minimising and explaining short.");
    } else if (!isHurried()) {
      progress.note("Cutting it short. The same command with -V 1 minimises and explains it all.");
      hurry.complete(true);
    }
  }

  void searchIsOver() {
    searchOver.set(true);
  }

  boolean isHurried() {
    return hurry.isDone();
  }

  /**
   * Waits for {@code work} until the user loses patience. It is then left to end with the JVM: it
   * may be deep in the solver or a compiler, where nothing can stop it.
   */
  void doUnlessHurried(Task work) throws IOException {
    if (isHurried()) {
      return;
    }
    Runnable unchecked =
        () -> {
          try {
            work.run();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    try {
      CompletableFuture.anyOf(
              hurry, CompletableFuture.runAsync(unchecked, Thread.ofPlatform().daemon()::start))
          .join();
    } catch (CompletionException e) {
      switch (e.getCause()) {
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw e;
      }
    }
  }
}
