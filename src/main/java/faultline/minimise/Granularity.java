package faultline.minimise;

/** What counts as coverage. */
public enum Granularity {
  /** Which edges a run takes. */
  EDGES,
  /** Those, and AFL's bucket for how often it takes each. */
  HIT_COUNTS
}
