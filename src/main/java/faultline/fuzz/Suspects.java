package faultline.fuzz;

import faultline.exec.Outcome;
import faultline.model.TestCase;
import java.io.IOException;
import java.time.Duration;

/** Takes the inputs that seem to show a bug. Called by every worker. */
public interface Suspects {
  /**
   * An input, and when it first misbehaved.
   *
   * @param outcome what a server made of it
   * @param runs how many runs the search had made by then
   */
  record Suspect(TestCase input, Origin origin, Outcome outcome, Duration elapsed, long runs) {}

  /** Tries it in a fresh process, and records what that shows. True if it showed anything. */
  boolean examine(Suspect suspect) throws IOException;
}
