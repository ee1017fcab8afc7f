package faultline.minimise;

import faultline.exec.Trace;
import java.util.Arrays;

/** What counts as coverage. */
public enum Granularity {
  /** Which edges a run takes. */
  EDGES,
  /** Those, and AFL's bucket for how often it takes each. */
  HIT_COUNTS;

  /** One number for each thing that the run covered, in ascending order. */
  int[] features(Trace trace) {
    int[] features = new int[trace.size()];
    Arrays.setAll(features, i -> trace.edge(i) * Byte.SIZE + bucketNumber(trace.bucket(i)));
    return features;
  }

  static int edgeOf(int feature) {
    return feature / Byte.SIZE;
  }

  private int bucketNumber(byte bucket) {
    return this == EDGES ? 0 : Integer.numberOfTrailingZeros(bucket) % Byte.SIZE;
  }
}
