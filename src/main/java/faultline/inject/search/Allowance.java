package faultline.inject.search;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** The time and the runs that one part of the search may use, from now on. Thread-safe. */
public final class Allowance {
  private final long start = System.nanoTime();
  private final Duration time;
  private final long runs;
  private final BooleanSupplier interrupted;
  private final AtomicLong used;
  private final long usedBefore;

  public Allowance(Duration time, long runs, BooleanSupplier interrupted) {
    this(time, runs, interrupted, new AtomicLong());
  }

  private Allowance(Duration time, long runs, BooleanSupplier interrupted, AtomicLong used) {
    this.time = time;
    this.runs = runs;
    this.interrupted = interrupted;
    this.used = used;
    usedBefore = used.get();
  }

  /** One of so many equal parts of what is left. What it uses, this one has used too. */
  public Allowance part(int parts) {
    return new Allowance(timeLeft().dividedBy(parts), runsLeft() / parts, interrupted, used);
  }

  public boolean isSpent() {
    return isInterrupted() || runsLeft() <= 0 || !timeLeft().isPositive();
  }

  boolean hasTimeFor(Duration work) {
    return timeLeft().compareTo(work) > 0;
  }

  public boolean isInterrupted() {
    return interrupted.getAsBoolean();
  }

  /** Counts one run, or as much other work. */
  public void spend() {
    used.incrementAndGet();
  }

  private Duration timeLeft() {
    return time.minusNanos(System.nanoTime() - start);
  }

  private long runsLeft() {
    return runs - (used.get() - usedBefore);
  }
}
