package faultline.cli;

import faultline.campaign.Progress;
import faultline.model.Cause;
import faultline.model.Fault;
import java.io.PrintWriter;
import java.util.Locale;

/** A campaign's progress as plain lines. */
record ProgressLines(PrintWriter err) implements Progress {
  @Override
  public void note(String message) {
    err.println(message);
  }

  @Override
  public void found(Fault fault) {
    err.println("Found " + FindingsText.headline(fault));
  }

  @Override
  public void suspected(Fault fault, Cause cause) {
    err.printf("Likely cause of %s: %s%n", fault.group(), FindingsText.describe(cause.place()));
  }

  @Override
  public void status(Status status) {
    err.printf(
        Locale.ROOT,
        "%5d s  %,12d runs  %,8.0f a second  %,7d edges  %,6d inputs  %3d crashes%n",
        status.elapsed().toSeconds(),
        status.runs(),
        status.runsPerSecond(),
        status.corpus().edges(),
        status.corpus().entries(),
        status.crashes());
  }
}
