package faultline.minimise;

import faultline.exec.Executor;
import faultline.exec.Target;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.triage.Minimiser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;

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
    try (Gauge forked = Gauge.forking(target, granularity);
        Gauge quick = Gauge.fromSnapshots(target, granularity, _ -> {})) {
      TestCase smaller = shrink(input, quick, time);
      // The snapshot only guesses; a process of its own has the last word.
      return read(forked, input).isLike(read(forked, smaller))
          ? smaller
          : shrink(input, forked, time);
    }
  }

  private TestCase shrink(TestCase input, Gauge gauge, Duration time) throws IOException {
    Gauge.Reading original = read(gauge, input);
    if (original.features().length == 0 || !original.isLike(read(gauge, input))) {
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
                return original.isLike(
                    gauge.read(List.of(input.withBytes(bytes)), fuel).getFirst());
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            time));
  }

  private static Gauge.Reading read(Gauge gauge, TestCase input) throws IOException {
    return gauge.read(List.of(input), Executor.UNLIMITED_FUEL).getFirst();
  }
}
