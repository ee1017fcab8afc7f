package faultline.exec;

import faultline.exec.Executor.Tracing;
import faultline.model.TestCase;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Runs experiments on the traced variant. For one thread at a time. */
public final class TracedExecutor implements AutoCloseable {
  /** One run to make. */
  public record Trial(TestCase input, Intervention intervention) {
    public Trial(TestCase input) {
      this(input, Intervention.NONE);
    }
  }

  private final Server server;

  TracedExecutor(Server server) {
    this.server = server;
  }

  /** One observation for each trial, in order. */
  public List<Observation> run(Plan plan, List<Trial> trials, long fuel) throws IOException {
    Server.Preparation preparation =
        (channel, first, count) -> {
          ByteBuffer memory = channel.plan();
          plan.writeWatches(memory);
          for (int i = 0; i < count; i++) {
            plan.write(memory, i, trials.get(first + i).intervention());
          }
        };
    return server
        .run(trials.stream().map(Trial::input).toList(), fuel, Tracing.NEVER, preparation)
        .stream()
        .map(execution -> new Observation(execution, plan))
        .toList();
  }

  public Observation run(Plan plan, TestCase input, long fuel) throws IOException {
    return run(plan, List.of(new Trial(input)), fuel).getFirst();
  }

  @Override
  public void close() {
    server.close();
  }
}
