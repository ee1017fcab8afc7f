package faultline.exec;

import faultline.model.TestCase;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * What one run did.
 *
 * @param cost the edges it took; the same in every run of a deterministic program
 * @param freshPages how many pages it had the kernel clear for it
 * @param path equal for runs that took the same edges about equally often
 * @param report its trace or comparisons; empty if it reported none
 */
@SuppressWarnings("ArrayRecordComponent") // Made for every run, and never compared.
public record Execution(
    TestCase input,
    Outcome outcome,
    Route route,
    long cost,
    int freshPages,
    long path,
    byte[] report) {
  /** How it was run. */
  public enum Route {
    /** From the snapshot, in a process that lives on. */
    RESTORED,
    /** In a process of its own. */
    FORKED,
    /** It ended before it looked at its input. */
    UNTOUCHED
  }

  public boolean exited() {
    return outcome instanceof Outcome.Exited;
  }

  /** From the fast variant. */
  public Trace trace() {
    int[] words = new int[report.length / Integer.BYTES];
    reportBuffer().asIntBuffer().get(words);
    return new Trace(words);
  }

  /** From the comparing variant, in the order they were made. */
  public List<Comparison> comparisons() {
    return Comparison.readAll(reportBuffer());
  }

  ByteBuffer reportBuffer() {
    return ByteBuffer.wrap(report).order(ByteOrder.LITTLE_ENDIAN);
  }
}
