package faultline.triage;

import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Outcome;
import faultline.model.Fault;
import faultline.model.Kind;
import faultline.model.TestCase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Predicate;

/** Guesses from a snapshot whether an input has a known fault, far quicker than a fresh process. */
public final class SnapshotGuess implements Predicate<TestCase> {
  /** A run that takes more edges than this passes for a hang. */
  private static final long MOST_FUEL = 50_000_000;

  private final Executor checked;
  private final Outcome expected;
  private final long fuel;

  private SnapshotGuess(Executor checked, Outcome expected, long fuel) {
    this.checked = checked;
    this.expected = expected;
    this.fuel = fuel;
  }

  /** Empty if {@code checked} does not show the fault on {@code input} itself. */
  public static Optional<SnapshotGuess> of(Executor checked, TestCase input, Fault fault)
      throws IOException {
    if (!(fault.isCrash() || fault.kind() == Kind.HANG)
        || input.bytes().length > TestCase.MAX_BYTES) {
      return Optional.empty();
    }
    Execution first = checked.run(input, MOST_FUEL, Tracing.NEVER);
    boolean shown =
        fault.isCrash()
            ? first.outcome() instanceof Outcome.Crashed
            : first.outcome() == Outcome.Stopped.OUT_OF_FUEL;
    long fuel = Math.min(MOST_FUEL, 2 * first.cost() + MOST_FUEL / 1000);
    return shown
        ? Optional.of(new SnapshotGuess(checked, first.outcome(), fuel))
        : Optional.empty();
  }

  @Override
  public boolean test(TestCase candidate) {
    try {
      return checked.run(candidate, fuel, Tracing.NEVER).outcome().equals(expected);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
