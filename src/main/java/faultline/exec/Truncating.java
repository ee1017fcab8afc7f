package faultline.exec;

import faultline.model.TestCase;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Cuts each input to {@code longest} bytes. An execution holds the input as it was run. */
public record Truncating(Executor executor, int longest) implements Executor {
  @Override
  public List<Execution> run(List<TestCase> inputs, long fuel, Tracing tracing) throws IOException {
    return executor.run(inputs.stream().map(this::cut).toList(), fuel, tracing);
  }

  private TestCase cut(TestCase input) {
    byte[] bytes = input.bytes();
    return bytes.length <= longest ? input : input.withBytes(Arrays.copyOf(bytes, longest));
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
