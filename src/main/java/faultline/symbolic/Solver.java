package faultline.symbolic;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides questions about terms within one allowance of work. Work is counted in Z3's own steps, so
 * the answers are the same on any machine; the clock is only a backstop. Z3 is loaded by the first
 * question that needs it. For one thread at a time.
 */
public final class Solver implements AutoCloseable {
  /**
   * How much may be done. Z3 takes about five million steps a second.
   *
   * @param each the most steps for one question
   * @param total the most steps for all
   * @param megabytes the most memory that Z3 may take
   */
  public record Effort(int each, long total, int megabytes, Duration backstop) {}

  /** What it costs to put a question, however easy. */
  private static final int LEAST_WORK = 2_000;

  private final Effort effort;
  private long nanosLeft;
  private long work;
  private boolean gaveUp;
  private @Nullable Z3 z3;

  public Solver(Effort effort) {
    this.effort = effort;
    nanosLeft = effort.backstop.toNanos();
  }

  /** For questions that all take these truth values as holding. They must have held in the run. */
  public Premises given(List<Term> facts) {
    return new Premises(facts);
  }

  /** Whether any question has been left undecided. */
  public boolean gaveUp() {
    return gaveUp;
  }

  /** The steps taken so far. */
  long work() {
    return work;
  }

  @Override
  public void close() {
    if (z3 != null) {
      z3.close();
    }
  }

  /** Some facts, and what the solver has learnt about them. */
  public final class Premises {
    private final List<Term> facts;
    private Z3.@Nullable Session session;

    private Premises(List<Term> facts) {
      this.facts = facts;
    }

    /** Whether {@code goal} can hold too. */
    public Answer ask(Term goal) {
      return ask(goal, Term.TRUE);
    }

    /** The same, and a value that {@code shown} then has. */
    public Answer ask(Term goal, Term shown) {
      if (goal.isFixed() && goal.value() == 0) {
        return new Answer.Impossible();
      } else if (goal.value() != 0) {
        return new Answer.Possible(Map.of(), shown.value());
      }
      Answer answer =
          work < effort.total && nanosLeft > 0 ? solve(goal, shown) : new Answer.Undecided();
      gaveUp |= answer instanceof Answer.Undecided;
      return answer;
    }

    private Answer solve(Term goal, Term shown) {
      if (z3 == null) {
        z3 = new Z3();
      }
      long start = System.nanoTime();
      if (session == null) {
        session = z3.session(facts);
      }
      long before = z3.steps();
      Answer answer = session.check(goal, shown, effort, Duration.ofNanos(nanosLeft));
      work += LEAST_WORK + z3.steps() - before;
      nanosLeft -= System.nanoTime() - start;
      return answer;
    }
  }
}
