package faultline.fuzz;

import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.model.Arguments;
import faultline.model.TestCase;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Charges for the new snapshot that each change of command line takes. */
final class Tolled implements Executor {
  private final Executor executor;
  private final long snapshot;
  private final int slowdown;
  private final Meter meter;
  private @Nullable Arguments current;

  /** {@code slowdown} turns the variant's own count of its start-up into {@link Costs}. */
  Tolled(Executor executor, long snapshot, int slowdown, Meter meter) {
    this.executor = executor;
    this.snapshot = snapshot;
    this.slowdown = slowdown;
    this.meter = meter;
  }

  @Override
  public List<Execution> run(List<TestCase> inputs, long fuel, Tracing tracing) throws IOException {
    List<Execution> runs = executor.run(inputs, fuel, tracing);
    for (TestCase input : inputs) {
      if (!input.arguments().equals(current)) {
        current = input.arguments();
        meter.addToll(toll());
      }
    }
    return runs;
  }

  long toll() {
    return snapshot + slowdown * startUpCost();
  }

  @Override
  public long startUpCost() {
    return executor.startUpCost();
  }

  @Override
  public void close() {
    executor.close();
  }
}
