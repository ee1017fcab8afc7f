package faultline.fuzz;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** When the search ends: after a time, after a number of runs, or when told to. Thread-safe. */
public final class Budget {
  private final long nanos;
  private final long maxRuns;
  private final AtomicLong runs = new AtomicLong();
  private volatile long start = System.nanoTime();
  private volatile boolean stopped;

  /** The time counts from now. */
  public Budget(Duration time, long maxRuns) {
    this.nanos = time.toNanos();
    this.maxRuns = maxRuns;
  }

  /** Counts the time from now instead. */
  public void start() {
    start = System.nanoTime();
  }

  public void stop() {
    stopped = true;
  }

  public boolean isSpent() {
    return stopped || runs.get() >= maxRuns || System.nanoTime() - start >= nanos;
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  public long runs() {
    return runs.get();
  }

  boolean hasTimeFor(Duration work) {
    return elapsed().plus(work).toNanos() < nanos;
  }

  long runsLeft() {
    return Math.max(0, maxRuns - runs.get());
  }

  void count(int more) {
    runs.addAndGet(more);
  }
}
