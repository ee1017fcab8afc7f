package faultline.explain;

import faultline.exec.Watch;
import faultline.instrument.Point;
import faultline.libc.Effect;
import faultline.libc.Quantity;
import faultline.program.Constant;
import faultline.program.Opcode;
import faultline.trace.Slice;
import faultline.trace.Step;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The points that experiments watch, each with the step of the crashing run that stands for it.
 *
 * @param values those of the slice, nearest first
 * @param branches that the run took, in the slice or not, latest first
 * @param pairs differences between two of the values
 */
record Watchlist(Map<Watch, Step> values, Map<Watch, Step> branches, Map<Watch, Step> pairs) {
  private static final int MOST_VALUES = 1000;
  private static final int MOST_BRANCHES = 1500;
  private static final int MOST_PAIRED = 40;

  static Watchlist of(Crash crash) {
    Map<Point, Step> points = new LinkedHashMap<>();
    Step fault = crash.violation().step();
    for (Effect effect : fault.model().stream().flatMap(it -> it.effects().stream()).toList()) {
      effect.quantities().stream()
          .flatMap(Quantity::leaves)
          .flatMap(it ->
              it instanceof Quantity.Text(int text, _, boolean late) && !late
                  ? Point.length(fault.instruction(), text).stream()
                  : Stream.empty())
          .forEach(point -> points.put(point, fault));
    }
    for (Slice.Member member : crash.slice().members()) {
      if (points.size() < MOST_VALUES && member.step().role() != Step.Role.DECISION) {
        member.step().point().ifPresent(point -> points.putIfAbsent(point, member.step()));
      }
    }
    // A predicate is of use only if it can be put into words.
    Wording wording = new Wording(crash.expressions());
    points.keySet().removeIf(point -> point.subject() instanceof Constant && !point.isLength());
    points
        .keySet()
        .removeIf(point ->
            point.instruction().place().isInSystemSource() || !wording.name(point).isKnown());
    Map<Watch, Step> values = new LinkedHashMap<>();
    points.forEach((point, step) -> values.put(crash.watch(point), step));

    Map<Watch, Step> branches = new LinkedHashMap<>();
    crash.latestSteps().values().stream()
        .filter(
            step -> step.instruction().decides() && !step.instruction().place().isInSystemSource())
        .sorted(Comparator.reverseOrder())
        .limit(MOST_BRANCHES)
        .forEach(step -> step.point().ifPresent(point -> branches.put(crash.watch(point), step)));
    return new Watchlist(values, branches, pairs(crash, values));
  }

  /** Each of the nearest variables less each that was read before it, such as index less length. */
  private static Map<Watch, Step> pairs(Crash crash, Map<Watch, Step> values) {
    List<Map.Entry<Watch, Step>> variables =
        values.entrySet().stream()
            .filter(it -> it.getValue().ran(Opcode.LOAD) && it.getKey().point().shape().isInteger())
            .filter(it -> it.getValue().instruction().line() > 0)
            .limit(MOST_PAIRED)
            .toList();
    Map<Watch, Step> pairs = new LinkedHashMap<>();
    for (Map.Entry<Watch, Step> later : variables) {
      for (Map.Entry<Watch, Step> earlier : variables) {
        if (earlier.getValue().compareTo(later.getValue()) < 0
            && !name(crash, earlier.getKey()).equals(name(crash, later.getKey()))) {
          pairs.put(later.getKey().less(earlier.getKey()), later.getValue());
        }
      }
    }
    return pairs;
  }

  private static String name(Crash crash, Watch watch) {
    return crash.expressions().of(watch.point().subject()).text();
  }

  Map<Watch, Step> all() {
    Map<Watch, Step> all = new LinkedHashMap<>(values);
    all.putAll(branches);
    all.putAll(pairs);
    return all;
  }
}
