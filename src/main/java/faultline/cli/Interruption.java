package faultline.cli;

import faultline.terminal.Signals;
import faultline.toolchain.Tools;
import java.time.Duration;
import java.util.List;

/** Lets a command finish its work after Ctrl-C or {@code kill}, and exit with its own status. */
final class Interruption {
  /**
   * {@code timeout} sends its signal twice, to the process and to its group. That is one request.
   */
  private static final Duration ECHO = Duration.ofMillis(100);

  private static final int PATIENT_REQUESTS = 2;

  /** As a shell reports a process that Ctrl-C has ended. */
  static final int INTERRUPTED = 130;

  private final Runnable stop;
  private long last = System.nanoTime() - ECHO.toNanos();
  private int requests;

  private Interruption(Runnable stop) {
    this.stop = stop;
  }

  /**
   * From now on the first two signals each run {@code stop}, and a third ends faultline at once.
   */
  static void handleWith(Runnable stop) {
    handleWith(List.of("INT", "TERM", "HUP"), stop);
  }

  static void handleWith(List<String> signals, Runnable stop) {
    Interruption interruption = new Interruption(stop);
    for (String signal : signals) {
      Signals.handle(signal, () -> interruption.signalled(signal));
    }
  }

  private void signalled(String signal) {
    int request = count(System.nanoTime());
    if (request > PATIENT_REQUESTS) {
      System.exit(INTERRUPTED);
    } else if (request > 0) {
      stop.run();
      if (signal.equals("INT")) {
        Tools.interruptAll();
      }
    }
  }

  /** Which request this is, or 0 for an echo. */
  private synchronized int count(long now) {
    if (now - last < ECHO.toNanos()) {
      return 0;
    }
    last = now;
    return ++requests;
  }
}
