package faultline.fuzz;

import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Outcome.Stopped;
import faultline.model.TestCase;
import java.io.IOException;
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

  /** The most work between two looks at the budget, if every run used all its fuel. */
  private static final long LONGEST_WAIT = 500 * Costs.MILLISECOND;

  private final Budget budget;
  private long cost;
  private boolean lastRunWasSlow;

  Meter(Budget budget) {
    this.budget = budget;
  }

  long cost() {
    return cost;
  }

  void add(long more) {
    cost += more;
  }

  Allowance allowance(double share, long advance) {
    return new Allowance(this::cost, share, advance);
  }

  List<Execution> run(Executor executor, List<TestCase> inputs, long fuel, Tracing tracing)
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
    }
    return done;
  }
}
