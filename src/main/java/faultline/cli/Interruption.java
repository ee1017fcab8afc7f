package faultline.cli;

import java.util.concurrent.CompletableFuture;

/** Lets a command finish its work after Ctrl-C or {@code kill}, and exit with its own status. */
final class Interruption {
  private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();

  private Interruption() {}

  /** From now on a signal runs {@code stop}, and the JVM waits for {@link #exit}. */
  static void handleWith(Runnable stop) {
    Runnable hook =
        () -> {
          if (!STATUS.isDone()) {
            stop.run();
            Runtime.getRuntime().halt(STATUS.join());
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(hook));
  }

  static void exit(int status) {
    STATUS.complete(status);
    System.exit(status);
  }
}
