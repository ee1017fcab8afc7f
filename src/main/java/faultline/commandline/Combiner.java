package faultline.commandline;

import faultline.commandline.Part.Use;
import java.util.List;

/** Makes up command lines to try. Each worker has its own. */
public interface Combiner {
  /** A command line, and those of its options that are new or have a new value. */
  record Proposal(CommandLine line, List<Use> changed) {}

  /** {@code parent} is a command line that has reached new code. */
  Proposal propose(CommandLine parent);

  /** Tells what trying a proposal cost, and whether it reached new code. */
  void account(Proposal proposal, long cost, boolean fruitful);
}
