package faultline.explain;

/**
 * How far to go for one crash.
 *
 * @param work as a multiple of the usual, which takes a few seconds
 * @param mostEvents the size limit of a trace; of a longer run, the end is used
 */
public record Effort(double work, long mostEvents) {
  /** The limit is about 100 million instructions, whose history takes 1.7 GB. */
  public static final Effort USUAL = new Effort(1, 56_000_000);
}
