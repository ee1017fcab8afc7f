package faultline.cli;

import faultline.campaign.Progress;
import faultline.model.Steps;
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

  /** For a command that prints between its steps: each has a display of its own while it lasts. */
  static Steps forEachStep(PrintWriter err) {
    return (title, parts) -> {
      ProgressDisplay display = on(err);
      Step step = display.begin(title, parts);
      return new Step() {
        @Override
        public void advance() {
          step.advance();
        }

        @Override
        public void doing(String part) {
          step.doing(part);
        }

        @Override
        public void close() {
          display.close();
        }
      };
    };
  }

  @Override
  void close();
}
