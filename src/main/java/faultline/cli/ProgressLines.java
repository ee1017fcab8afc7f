package faultline.cli;

import faultline.model.Cause;
import faultline.model.Fault;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Progress as plain lines, for a log. */
final class ProgressLines implements ProgressDisplay {
  private static final Duration INTERVAL = Duration.ofSeconds(5);

  private final PrintWriter err;
  private final Set<String> advised = new HashSet<>();
  private long intervals;

  ProgressLines(PrintWriter err) {
    this.err = err;
  }

  @Override
  public void note(String message) {
    err.println(FindingsText.printable(message));
  }

  @Override
  public void found(Fault fault) {
    note("Found " + FindingsText.headline(fault));
  }

  @Override
  public void foundBefore(Fault fault) {} // It is in that run's log, and in this one's summary.

  @Override
  public void suspected(Fault fault, Cause cause) {
    note("Likely cause of %s: %s".formatted(fault.group(), FindingsText.describe(cause.place())));
  }

  @Override
  public synchronized void status(Status status, List<Advice> advice) {
    if (status.elapsed().dividedBy(INTERVAL) > intervals) {
      intervals = status.elapsed().dividedBy(INTERVAL);
      note(
          String.format(
              Locale.ROOT,
              "%5d s  %,12d runs  %,8.0f a second  %,7d edges  %,6d inputs  %3d crashes",
              status.elapsed().toSeconds(),
              status.runs(),
              status.runsPerSecond(),
              status.corpus().edges(),
              status.corpus().entries(),
              status.crashes()));
    }
    advice.stream().filter(it -> advised.add(it.topic())).forEach(it -> note(it.text()));
  }

  @Override
  public Step begin(String title, int parts) {
    note(title);
    return beginBrief(title, parts);
  }

  @Override
  public Step beginBrief(String title, int parts) {
    return new Step() {
      private long lastLine = System.nanoTime();
      private int done;
      private boolean speaksForItself;

      @Override
      public synchronized void advance() {
        if (++done < parts
            && !speaksForItself
            && System.nanoTime() - lastLine >= INTERVAL.toNanos()) {
          lastLine = System.nanoTime();
          note("%s: %d of %d".formatted(title, done, parts));
        }
      }

      @Override
      public synchronized void doing(String part) {
        speaksForItself = true;
        note(part);
      }
    };
  }

  @Override
  public void close() {}
}
