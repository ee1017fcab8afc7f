package faultline.exec;

import org.jspecify.annotations.Nullable;

/** What is done to one run of the traced variant. Each watch in it must be in the run's plan. */
public sealed interface Intervention {
  Intervention NONE = new None();

  /** The run is only watched. */
  record None() implements Intervention {}

  /** The watch's point gives {@code value} in place of its own, that one time; the first is 1. */
  record Alteration(Watch watch, int occurrence, long value) implements Intervention {}

  /**
   * The run ends, as if the input were rejected, as soon as a watch sees a key in its range.
   *
   * @param also a second condition, on what another watch saw last
   */
  record Guard(Range range, @Nullable Range also) implements Intervention {}

  /** The keys from {@code least} to {@code most}, both included. */
  record Range(Watch watch, long least, long most) {
    public boolean has(long key) {
      return key >= least && key <= most;
    }
  }
}
