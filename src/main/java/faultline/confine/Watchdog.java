package faultline.confine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import faultline.model.Limits;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Ends a sandbox that holds too much memory. {@code RLIMIT_AS} cannot: sanitizers reserve terabytes
 * of address space. It also counts processes, for where {@code RLIMIT_NPROC} does not bind.
 */
final class Watchdog implements AutoCloseable {
  /** A program fills about 100 MB in this time, which is how far it can pass the limit. */
  private static final long PERIOD_MILLIS = 50;

  /** Looking costs a percent of a core, so a server that keeps answering is looked at seldom. */
  private static final int MOST_SKIPPED = 20;

  /** Bubblewrap and the shells around the program. */
  private static final int OWN_PROCESSES = 4;

  private static final ScheduledExecutorService TIMER =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("sandbox-watchdog").daemon().factory());

  private final Future<?> rounds;
  private volatile boolean exceededMemory;
  private volatile boolean idle;
  private volatile boolean answered;
  private int skipped;

  Watchdog(Process root, Limits limits, Runnable end) {
    Runnable round =
        () -> {
          if (isDue() && root.isAlive() && passesLimit(Proc.family(root.pid()), limits)) {
            end.run();
          }
        };
    rounds = TIMER.scheduleWithFixedDelay(round, PERIOD_MILLIS, PERIOD_MILLIS, MILLISECONDS);
  }

  /** A server that answers in time has finished its runs, and has given their memory back. */
  void expectAnswer(boolean expected) {
    answered |= !expected;
    idle = !expected;
  }

  private boolean isDue() {
    boolean atWork = !idle && !answered;
    answered = false;
    return atWork || ++skipped % MOST_SKIPPED == 0;
  }

  private boolean passesLimit(List<Long> family, Limits limits) {
    exceededMemory |=
        family.stream().mapToLong(Proc::residentBytes).sum() > limits.memoryBytes()
            && family.stream().mapToLong(Proc::proportionalBytes).sum() > limits.memoryBytes();
    return exceededMemory || family.size() > limits.processes() + OWN_PROCESSES;
  }

  boolean exceededMemory() {
    return exceededMemory;
  }

  @Override
  public void close() {
    rounds.cancel(false);
  }
}
