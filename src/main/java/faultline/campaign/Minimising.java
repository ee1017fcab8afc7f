package faultline.campaign;

import faultline.commandline.OptionSpace;
import faultline.exec.Executor;
import faultline.model.Arguments;
import faultline.model.Fault;
import faultline.model.Steps;
import faultline.model.TestCase;
import faultline.store.Parallel;
import faultline.triage.SnapshotGuess;
import faultline.triage.Triage;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Makes the inputs of a campaign's bugs small, in a bounded time for all together. */
record Minimising(Triage triage, Executor checked, Optional<OptionSpace> space, Ending ending) {
  private static final int MINIMISING_RUNS = 3000;
  private static final Duration MINIMISING_TIME = Duration.ofSeconds(10);
  private static final Duration FRESH_MINIMISING_TIME = Duration.ofSeconds(1);
  private static final Duration SHORTENING_TIME = Duration.ofSeconds(5);

  /** One input for each bug, in the same order. */
  List<TestCase> of(List<Map.Entry<TestCase, Fault>> bugs, Steps steps) throws IOException {
    try (Steps.Step step = steps.beginBrief("Minimising", bugs.size())) {
      List<TestCase> shortened = Parallel.map(bugs, bug -> shorten(bug.getKey(), bug.getValue()));
      long deadline = System.nanoTime() + MINIMISING_TIME.toNanos();
      List<TestCase> minimised = new ArrayList<>();
      for (int i = 0; i < bugs.size(); i++) {
        // Each bug left gets its part of the time left.
        Duration share = Duration.ofNanos((deadline - System.nanoTime()) / (bugs.size() - i));
        minimised.add(minimise(shortened.get(i), bugs.get(i).getValue(), share));
        step.advance();
      }
      return minimised;
    }
  }

  /** Before the bytes are minimised, which could make them depend on any option that is there. */
  private TestCase shorten(TestCase input, Fault fault) {
    Function<Arguments, List<Arguments>> shorter =
        line -> space.isEmpty() || ending.isHurried() ? List.of() : space.get().shorterThan(line);
    return triage.shorten(input, fault, shorter, SHORTENING_TIME);
  }

  /** From the snapshot where that shows the fault, which is a thousand times quicker. */
  private TestCase minimise(TestCase input, Fault fault, Duration time) throws IOException {
    if (ending.isHurried()) {
      return input;
    }
    Optional<SnapshotGuess> guess =
        fault.isCrash() ? SnapshotGuess.of(checked, input, fault) : Optional.empty();
    if (guess.isPresent()) {
      long deadline = System.nanoTime() + time.toNanos();
      TestCase smaller =
          triage.minimise(
              input,
              fault,
              candidate ->
                  System.nanoTime() < deadline
                      && !ending.isHurried()
                      && guess.get().test(candidate),
              MINIMISING_RUNS);
      if (!smaller.equals(input) || ending.isHurried()) {
        return smaller;
      }
    }
    return triage.minimise(input, fault, Collections.min(List.of(time, FRESH_MINIMISING_TIME)));
  }
}
