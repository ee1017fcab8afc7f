package faultline.campaign;

import faultline.fuzz.Corpus;
import faultline.model.Cause;
import faultline.model.Fault;
import java.time.Duration;

/** Told how a campaign is going, from any thread. */
public interface Progress {
  /**
   * The search so far, in this run of faultline.
   *
   * @param crashes distinct confirmed ones
   */
  record Status(Duration elapsed, long runs, Corpus.Summary corpus, int crashes) {
    public double runsPerSecond() {
      return runs * 1000.0 / Math.max(1, elapsed.toMillis());
    }
  }

  /** Something that the user should know, as a sentence. */
  void note(String message);

  /** A bug that is not one of those found before. */
  void found(Fault fault);

  /** A first look at a bug's cause. The search's result has a more thorough one. */
  void suspected(Fault fault, Cause cause);

  /** Every few seconds. */
  void status(Status status);
}
