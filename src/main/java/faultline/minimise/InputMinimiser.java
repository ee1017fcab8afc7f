package faultline.minimise;

import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Target;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.triage.Minimiser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;

/** Shrinks an input on which nothing goes wrong, keeping its coverage and its exit status. */
public record InputMinimiser(Target target, Granularity granularity) {
  /** A candidate that takes this much more than the original has gone another way. */
  private static final long SPARE_FUEL = 100_000;

  /** The simplest input found in about {@code time}; at worst {@code input}. */
  public TestCase minimise(TestCase input, Duration time) throws IOException {
    if (input.bytes().length > TestCase.MAX_BYTES) {
      throw new UserError(
          "nothing goes wrong on the input, and coverage is measured only up to 1 MB. Cut it down first.");
    }
    Duration limit = target.sandbox().limits().time();
    try (Executor forked = target.forked(limit);
        Executor fast = target.fast(limit, _ -> {})) {
      TestCase smaller = shrink(input, fast, time);
      // The snapshot only guesses; a process of its own has the last word.
      return same(trace(forked, input), trace(forked, smaller))
          ? smaller
          : shrink(input, forked, time);
    }
  }

  private TestCase shrink(TestCase input, Executor executor, Duration time) throws IOException {
    Execution original = trace(executor, input);
    target.requireInputRead(original);
    if (!original.exited() || !same(original, trace(executor, input))) {
      throw new UserError(
          "the program does not do the same twice on this input, so there is no coverage to keep."
              + (granularity == Granularity.EDGES ? "" : " Try -e, which ignores hit counts."));
    }
    long fuel = 2 * original.cost() + SPARE_FUEL;
    return input.withBytes(
        Minimiser.minimise(
            input.bytes(),
            bytes -> {
              try {
                return same(original, executor.run(input.withBytes(bytes), fuel, Tracing.ALWAYS));
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            time));
  }

  private static Execution trace(Executor executor, TestCase input) throws IOException {
    return executor.run(input, Executor.UNLIMITED_FUEL, Tracing.ALWAYS);
  }

  private boolean same(Execution one, Execution other) {
    return one.outcome().equals(other.outcome())
        && Arrays.equals(granularity.features(one.trace()), granularity.features(other.trace()));
  }
}
