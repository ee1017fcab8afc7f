package faultline.cli;

import faultline.campaign.Progress;
import faultline.terminal.Terminal;
import java.io.PrintWriter;
import java.util.Optional;

/** Shows progress on standard error. Close it before printing anything else. */
interface ProgressDisplay extends Progress, AutoCloseable {
  /** A live view at a terminal, and plain lines otherwise. */
  static ProgressDisplay on(PrintWriter err) {
    // Scripts that start several instances at one terminal set this.
    boolean unwanted = !System.getenv().getOrDefault("AFL_NO_UI", "0").matches("0?");
    Optional<Terminal> terminal = unwanted ? Optional.empty() : Terminal.ofStandardError();
    return terminal.isPresent() ? new ProgressView(err, terminal.get()) : new ProgressLines(err);
  }

  @Override
  void close();
}
