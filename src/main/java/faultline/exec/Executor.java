package faultline.exec;

import faultline.model.TestCase;
import java.io.IOException;
import java.util.List;

/** Runs test cases, each as if in a process of its own. For one thread at a time. */
public interface Executor extends AutoCloseable {
  /** For a run that only the time limit is to stop. */
  long UNLIMITED_FUEL = Long.MAX_VALUE / 2;

  /** When a run that exits, or is stopped, reports its edges. */
  enum Tracing {
    NEVER,
    /** When it shows an edge or hit count that this executor has not yet reported. */
    IF_NEW,
    ALWAYS
  }

  /**
   * One execution for each input, in order. Longer lists are cheaper for each run.
   *
   * @param fuel the cost at which a run is stopped
   */
  List<Execution> run(List<TestCase> inputs, long fuel, Tracing tracing) throws IOException;

  default Execution run(TestCase input, long fuel, Tracing tracing) throws IOException {
    return run(List.of(input), fuel, tracing).getFirst();
  }

  /** What the program did before its snapshot, and does again for another command line. */
  long startUpCost();

  @Override
  void close();
}
