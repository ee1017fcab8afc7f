package faultline.exec;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One run of the traced variant. Watches go by their number in the {@link Plan}; with a snapshot
 * they see only what follows it.
 */
public final class Observation {
  private static final int LAST_POINT = 0;
  private static final int ADDRESS = 8;
  private static final int THREAD = 16;
  private static final int INTERVENED = 20;
  private static final int ACCOUNT_BYTES = 24;

  private static final int COUNT = 4;
  private static final int NONZERO = 8;
  private static final int LEAST = 16;
  private static final int MOST = 24;
  private static final int THEN = 40;
  private static final int SIGHTING_BYTES = 48;

  private final Execution execution;
  private final ByteBuffer report;
  private final int watchCount;
  private int @Nullable [] offsets;

  Observation(Execution execution, Plan plan) {
    this.execution = execution;
    watchCount = plan.size();
    report =
        execution.report().length < ACCOUNT_BYTES
            ? ByteBuffer.allocate(ACCOUNT_BYTES)
            : execution.reportBuffer();
  }

  public Execution execution() {
    return execution;
  }

  public boolean crashed() {
    return execution.outcome() instanceof Outcome.Crashed;
  }

  /** Whether the alteration was made, or the guard stopped the run. */
  public boolean intervened() {
    return report.getInt(INTERVENED) != 0;
  }

  /** The id of the last point before a crash; 0 if no instruction crashed. */
  public long lastPoint() {
    return report.getLong(LAST_POINT);
  }

  /** The one that a crash was about. */
  public long address() {
    return report.getLong(ADDRESS);
  }

  /** The one that crashed. They are numbered from 1 as they start. */
  public int thread() {
    return report.getInt(THREAD);
  }

  /** How often the watch saw a value. The other getters need this to be above 0. */
  public int count(int watch) {
    return offset(watch) == 0 ? 0 : report.getInt(offset(watch) + COUNT);
  }

  /** How often the value was not 0: for a branch, how often it went the first way. */
  public int nonzero(int watch) {
    return offset(watch) == 0 ? 0 : report.getInt(offset(watch) + NONZERO);
  }

  public long least(int watch) {
    return key(watch, LEAST);
  }

  public long most(int watch) {
    return key(watch, MOST);
  }

  /** The key at the occurrence that the plan marks, if there were that many. */
  public long then(int watch) {
    return key(watch, THEN);
  }

  private long key(int watch, int field) {
    return offset(watch) == 0 ? 0 : report.getLong(offset(watch) + field);
  }

  private int offset(int watch) {
    if (offsets == null) {
      offsets = new int[watchCount + 1];
      for (int at = ACCOUNT_BYTES; at + SIGHTING_BYTES <= report.limit(); at += SIGHTING_BYTES) {
        int number = report.getInt(at);
        if (number > 0 && number <= watchCount) {
          offsets[number] = at;
        }
      }
    }
    return offsets[watch];
  }
}
