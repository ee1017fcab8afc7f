package faultline.campaign;

import faultline.exec.Target;
import faultline.explain.Effort;
import faultline.explain.Explainer;
import faultline.explain.Inquiry;
import faultline.explain.Method;
import faultline.fuzz.Budget;
import faultline.instrument.Variant;
import faultline.model.Fault;
import faultline.model.TestCase;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Finds a likely cause for each crash while the search runs, in a small share of its time. */
record FirstLooks(
    Target target, long randomSeed, Findings findings, Budget budget, Progress progress) {
  /** Keeps a first look within the search's memory. */
  private static final Effort EFFORT = new Effort(0, 3_000_000);

  /** A shorter search is over before a first look would be of use. */
  private static final Duration FIRST_AFTER = Duration.ofSeconds(30);

  private static final Duration POLL = Duration.ofSeconds(1);
  private static final int SEARCH_TIME_PER_LOOK = 20;

  /** On a thread that nothing waits for, since one look may have a whole variant to derive. */
  void takeUntil(CountDownLatch ended) {
    Thread.ofPlatform().daemon().name("first-looks").start(() -> take(ended));
  }

  private void take(CountDownLatch ended) {
    try {
      int lookedAt = 0;
      Duration due = Duration.ZERO;
      Duration pause = FIRST_AFTER.minus(budget.elapsed());
      while (!ended.await(pause.toMillis(), TimeUnit.MILLISECONDS)) {
        pause = POLL;
        List<Map.Entry<TestCase, Fault>> crashes = findings.crashes();
        while (lookedAt < crashes.size()
            && budget.elapsed().compareTo(due) >= 0
            && !budget.isSpent()) {
          // The explanations after the search need it anyway, so its time is not counted.
          target.variants().executable(Variant.TRACED);
          Map.Entry<TestCase, Fault> crash = crashes.get(lookedAt++);
          due =
              due.plus(lookAt(crash.getKey(), crash.getValue()).multipliedBy(SEARCH_TIME_PER_LOOK));
        }
      }
    } catch (IOException | RuntimeException _) {
      // The explanations after the search meet the same trouble, and say what it is.
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns the time that it took. */
  private Duration lookAt(TestCase input, Fault fault) {
    Duration start = budget.elapsed();
    try {
      Inquiry inquiry = new Inquiry(target, List.of(), Set.of(Method.SLICE), randomSeed, EFFORT);
      new Explainer(inquiry, _ -> {})
          .explain(input, fault).causes().stream()
              .findFirst()
              .filter(_ -> !budget.isSpent())
              .ifPresent(cause -> progress.suspected(fault, cause));
    } catch (IOException | RuntimeException _) {
      // As above; the next crash may fare better.
    }
    return budget.elapsed().minus(start);
  }
}
