package faultline.explain;

/**
 * How far to go for one crash.
 *
 * @param work as a multiple of the usual, which takes a few seconds
 * @param mostEvents the size limit of a trace; of a longer run, the end is used
 */
public record Effort(double work, long mostEvents) {
  /** The limit is some 70 million instructions, whose history takes 1.3 to 1.7 GB. */
  public static final Effort USUAL = new Effort(1, 56_000_000);

  /** An event's steps, and half as much again for the methods' own work. */
  private static final int BYTES_PER_EVENT = 45;

  /** The limit, or less on a machine with little memory. */
  long eventsThatFit() {
    return Math.min(mostEvents, Runtime.getRuntime().maxMemory() / BYTES_PER_EVENT);
  }
}
