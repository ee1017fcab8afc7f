package faultline.fuzz;

import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Outcome.Stopped;
import faultline.model.TestCase;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Counts one worker's work. All its runs go through here, and stop here when the budget is spent.
 */
final class Meter {
  /** Ends the search from wherever a stage has got to. */
  static final class BudgetSpent extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  interface Judge {
    void judge(Execution run) throws IOException;
  }

  /** As fuel: only time stops the run. */
  static final long NO_LIMIT = Executor.UNLIMITED_FUEL;

  /** The most work between two looks at the budget, if every run used all its fuel. */
  private static final long LONGEST_WAIT = 500 * Costs.MILLISECOND;

  private final Budget budget;
  private long cost;
  private long tolls;
  private boolean lastRunWasSlow;

  Meter(Budget budget) {
    this.budget = budget;
  }

  boolean isSpent() {
    return budget.isSpent();
  }

  boolean hasTimeFor(Duration work) {
    return budget.hasTimeFor(work);
  }

  long cost() {
    return cost;
  }

  void add(long more) {
    cost += more;
  }

  /** The part of the cost that went on changing command lines. */
  long tolls() {
    return tolls;
  }

  void addToll(long toll) {
    tolls += toll;
    cost += toll;
  }

  Allowance allowance(double share, long advance) {
    return new Allowance(this::cost, share, advance);
  }

  List<Execution> run(Executor executor, List<TestCase> inputs, long fuel, Tracing tracing)
      throws IOException {
    return run(executor, inputs, fuel, tracing, _ -> {});
  }

  /** {@code judge} sees each run that is made, even if the budget ends before the last. */
  List<Execution> run(
      Executor executor, List<TestCase> inputs, long fuel, Tracing tracing, Judge judge)
      throws IOException {
    List<Execution> done = new ArrayList<>(inputs.size());
    while (done.size() < inputs.size()) {
      if (budget.isSpent()) {
        throw new BudgetSpent();
      }
      long most = Math.min(budget.runsLeft(), lastRunWasSlow ? 1 : LONGEST_WAIT / fuel);
      int count = Math.clamp(most, 1, inputs.size() - done.size());
      List<Execution> runs =
          executor.run(inputs.subList(done.size(), done.size() + count), fuel, tracing);
      lastRunWasSlow = runs.getLast().outcome() == Stopped.OUT_OF_TIME;
      done.addAll(runs);
      budget.count(count);
      cost += Costs.HAND_OVER;
      for (Execution run : runs) {
        judge.judge(run);
      }
    }
    return done;
  }
}
