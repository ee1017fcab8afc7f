package faultline.fuzz;

import faultline.exec.Executor.Tracing;
import faultline.model.Arguments;
import faultline.model.TestCase;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Runs files that were found under one command line with another, while its snapshot stands. A
 * record that one option only skips is often decoded by the next.
 */
record Crossing(Corpus corpus, Runner runner) {
  /** Tries one file with the command line of {@code owner}. False if none is left to try. */
  boolean turn(Entry owner) throws IOException {
    Optional<Entry> file = corpus.claimFileFor(owner);
    if (file.isPresent()) {
      Arguments arguments = owner.input().arguments();
      TestCase input = new TestCase(arguments, file.get().input().bytes());
      runner.run(List.of(input), new Origin.Mutation(file.get(), "cross"), Tracing.IF_NEW);
    }
    return file.isPresent();
  }
}
