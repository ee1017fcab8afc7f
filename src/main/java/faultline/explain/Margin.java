package faultline.explain;

import faultline.exec.Watch;
import faultline.program.Relation;
import faultline.symbolic.Answer;
import faultline.symbolic.Solver;
import faultline.symbolic.SymbolicPath;
import faultline.symbolic.Term;
import faultline.trace.Step;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How near to its crashing value an integer can come while the same path stays safe.
 *
 * @param safe the nearest safe key, in the order of {@code watch}
 * @param alone whether there are safe values on both sides
 */
record Margin(Watch watch, long crashing, long safe, boolean alone) {
  /** Empty if no value is safe, or if the solver cannot tell. */
  static Optional<Margin> of(
      Watch watch, Step value, SymbolicPath path, Hazard hazard, Solver solver) {
    Term term = path.term(value);
    Term avoided = hazard.avoided(path);
    if (term.isFixed() || avoided.isFixed() || avoided.value() != 0) {
      return Optional.empty();
    }
    long crashing = watch.key(value.value());
    // No fix makes a count or an index negative.
    boolean counts = hazard.ingredients().getFirst().part() != Hazard.Part.DIVISOR;
    Term natural =
        counts && watch.signed() && crashing >= 0
            ? term.is(Relation.GREATER_OR_EQUAL, 0)
            : Term.TRUE;
    Search search =
        new Search(watch, term, avoided.and(natural), solver.given(path.condition(hazard.end())));
    OptionalLong below = search.nearest(crashing, -1);
    OptionalLong above =
        below.isEmpty() || below.getAsLong() == crashing - 1
            ? search.nearest(crashing, 1)
            : OptionalLong.empty();
    boolean alone = below.isPresent() && above.equals(OptionalLong.of(crashing + 1));
    return (below.isPresent() ? below : above)
        .stream().mapToObj(safe -> new Margin(watch, crashing, safe, alone)).findFirst();
  }

  boolean isUpperBound() {
    return safe < crashing;
  }

  /** Under which the program crashes. */
  Condition condition() {
    return alone
        ? Condition.exactly(watch, crashing)
        : isUpperBound() ? Condition.atLeast(watch, safe + 1) : Condition.atMost(watch, safe - 1);
  }

  /** Such as "at most 15". */
  String requirement() {
    return alone
        ? "not " + watch.format(crashing)
        : (isUpperBound() ? "at most " : "at least ") + watch.format(safe);
  }

  private record Search(Watch watch, Term value, Term safe, Solver.Premises path) {
    /** Steps that double, since a bound is mostly near the first safe value; then halving. */
    OptionalLong nearest(long crashing, int side) {
      if (!(path.ask(safe.and(beyond(crashing, side)), value) instanceof Answer.Possible first)) {
        return OptionalLong.empty();
      }
      long good = watch.key(first.value());
      long bad = crashing;
      for (long stride = 1; side * (good - bad) != 1; stride = Math.max(stride, stride << 1)) {
        long trial = good - side * Math.min(stride, (side * (good - bad)) >>> 1);
        Term between = beyond(bad, side).and(beyond(trial, side).not());
        switch (path.ask(safe.and(between), value)) {
          case Answer.Possible it -> good = watch.key(it.value());
          case Answer.Impossible() -> bad = trial;
          case Answer.Undecided() -> {
            return OptionalLong.empty();
          }
        }
      }
      return OptionalLong.of(good);
    }

    private Term beyond(long key, int side) {
      Relation less = watch.signed() ? Relation.LESS : Relation.BELOW;
      Term limit = Term.fixed(watch.value(key), value.bits());
      return side < 0 ? value.is(less, limit) : limit.is(less, value);
    }
  }
}
