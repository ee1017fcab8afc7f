package faultline.fuzz;

import faultline.exec.Trace;
import java.util.Arrays;

/** AFL's rule: a run is new if it takes a new edge, or a known one a new number of times. */
public final class EdgeFeedback implements Feedback {
  private byte[] buckets = new byte[0];

  @Override
  public Novelty observe(Trace trace) {
    int edges = 0;
    int hitCounts = 0;
    for (int i = 0; i < trace.size(); i++) {
      int edge = trace.edge(i);
      if (edge >= buckets.length) {
        buckets = Arrays.copyOf(buckets, 2 * edge + 1);
      }
      if (buckets[edge] == 0) {
        edges++;
      } else if ((buckets[edge] & trace.bucket(i)) == 0) {
        hitCounts++;
      }
      buckets[edge] |= trace.bucket(i);
    }
    return new Novelty(edges, hitCounts);
  }
}
