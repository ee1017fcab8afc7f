package faultline.explain;

import static java.util.Objects.requireNonNull;

import faultline.exec.Observation;
import faultline.exec.Watch;
import faultline.instrument.Point;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Fits predicates that tell a sample's crashing runs from its passing ones, after AURORA. */
record Predicates(Sample sample) {
  private static final int PARTS_OF_COMPOUNDS = 120;
  private static final double LEAST_SCORE = 0.05;

  /** A more involved predicate has to be this much better than a plain one. */
  private static final double PRICE_OF_A_PART = 0.95;

  /**
   * A predicate and how it did.
   *
   * @param crashing how many crashing runs it held in
   * @param passing how many passing runs it held in
   * @param reaching how many passing runs came to its point
   */
  record Fit(
      Step step, Condition condition, int crashing, int passing, int reaching, double score) {
    Watch watch() {
      return condition.range().watch();
    }

    boolean isPair() {
      return watch().minus() != null;
    }
  }

  /** The best for each watch, and compounds that beat both their parts. The best first. */
  List<Fit> fit(Map<Watch, Step> watches) {
    List<Fit> fits = new ArrayList<>();
    watches.forEach((watch, step) ->
        Stream.of(threshold(watch, step, true), threshold(watch, step, false))
            .flatMap(Optional::stream)
            .max(Comparator.comparingDouble(Fit::score))
            .filter(fit -> fit.score >= LEAST_SCORE)
            .ifPresent(fits::add));
    // Two values that compare well by chance do no better than one of them alone.
    Map<Point, Double> alone = new HashMap<>();
    fits.stream()
        .filter(fit -> !fit.isPair())
        .forEach(fit -> alone.put(fit.watch().point(), fit.score));
    fits.removeIf(fit ->
        fit.isPair()
            && Stream.of(fit.watch(), requireNonNull(fit.watch().minus()))
                .anyMatch(it -> alone.getOrDefault(it.point(), 0.0) >= fit.score));
    fits.sort(Comparator.comparingDouble(Fit::score).reversed());
    fits.addAll(compounds(fits));
    fits.sort(Comparator.comparingDouble(Fit::score).reversed());
    return fits;
  }

  /** Keys are complemented for an upper bound, which makes it a lower one. */
  private Optional<Fit> threshold(Watch watch, Step step, boolean upward) {
    int number = sample.plan().number(watch);
    Observation crash = sample.crashing().getFirst();
    boolean pointer = watch.point().shape().isPointer();
    if (crash.count(number) == 0 || (pointer && (upward || crash.least(number) != watch.key(0)))) {
      return Optional.empty();
    }
    long own = upward ? crash.most(number) : ~crash.least(number);
    long[] crashing = extremes(sample.crashing(), number, upward);
    long[] passing = extremes(sample.passing(), number, upward);
    Fit best = null;
    for (int below = 0, spared = 0; below < crashing.length && crashing[below] <= own; below++) {
      // Of two values, one is above the other or it is not; any other margin is a coincidence.
      long bound =
          watch.minus() == null ? crashing[below] : Math.min(crashing[below], upward ? 1 : 0);
      if (watch.minus() != null
          && (bound < (upward ? 0 : -1) || (below > 0 && crashing[below - 1] >= bound))) {
        continue;
      }
      if (below > 0 && crashing[below - 1] == crashing[below]) {
        continue;
      }
      while (spared < passing.length && passing[spared] < bound) {
        spared++;
      }
      double score = score(crashing.length - below, passing.length - spared, passing.length);
      score *= watch.minus() == null ? 1 : PRICE_OF_A_PART;
      if ((best == null || score > best.score) && (!pointer || bound == own)) {
        Condition condition =
            upward ? Condition.atLeast(watch, bound) : Condition.atMost(watch, ~bound);
        best =
            new Fit(
                step,
                condition,
                crashing.length - below,
                passing.length - spared,
                passing.length,
                score);
      }
    }
    return Optional.ofNullable(best);
  }

  private static long[] extremes(List<Observation> runs, int watch, boolean upward) {
    long[] keys = new long[runs.size()];
    int count = 0;
    for (Observation run : runs) {
      if (run.count(watch) > 0) {
        keys[count++] = upward ? run.most(watch) : ~run.least(watch);
      }
    }
    keys = Arrays.copyOf(keys, count);
    Arrays.sort(keys);
    return keys;
  }

  /**
   * Passing runs that never come to a point would make any predicate there look good, so it must
   * also tell apart those that do. One more run is assumed to go against it, for small samples.
   */
  private double score(int crashing, int passing, int reaching) {
    double found = (double) crashing / sample.crashing().size();
    double overall = found - (double) passing / Math.max(1, sample.passing().size());
    double local = found - (passing + 1.0) / (reaching + 1);
    return overall > 0 && local > 0 ? Math.sqrt(overall * local) : 0;
  }

  private List<Fit> compounds(List<Fit> fits) {
    record Part(Fit fit, BitSet crashing, BitSet passing) {}
    List<Part> parts =
        fits.stream()
            .filter(fit -> !fit.isPair() && fit.passing > 0)
            .limit(PARTS_OF_COMPOUNDS)
            .map(fit -> new Part(fit, held(fit, sample.crashing()), held(fit, sample.passing())))
            .toList();
    List<Fit> compounds = new ArrayList<>();
    for (Part later : parts) {
      parts.stream()
          .filter(earlier -> earlier.fit.step.compareTo(later.fit.step) < 0)
          .filter(earlier ->
              earlier
                  .fit
                  .step
                  .instruction()
                  .procedure()
                  .equals(later.fit.step.instruction().procedure()))
          .flatMap(earlier -> {
            int crashing = shared(earlier.crashing, later.crashing);
            int passing = shared(earlier.passing, later.passing);
            double score = PRICE_OF_A_PART * score(crashing, passing, later.fit.reaching);
            Condition both = later.fit.condition.and(earlier.fit.condition);
            return Stream.of(
                    new Fit(later.fit.step, both, crashing, passing, later.fit.reaching, score))
                .filter(_ -> score > Math.max(earlier.fit.score, later.fit.score));
          })
          .max(Comparator.comparingDouble(Fit::score))
          .ifPresent(compounds::add);
    }
    return compounds;
  }

  private BitSet held(Fit fit, List<Observation> runs) {
    BitSet held = new BitSet();
    for (int i = 0; i < runs.size(); i++) {
      held.set(i, fit.condition.heldIn(runs.get(i), sample.plan()));
    }
    return held;
  }

  private static int shared(BitSet some, BitSet others) {
    BitSet both = (BitSet) some.clone();
    both.and(others);
    return both.cardinality();
  }
}
