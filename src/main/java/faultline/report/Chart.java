package faultline.report;

import faultline.model.Finding;
import faultline.store.Timeline.Point;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A count over the time of the search, with a mark where each finding turned up. The curve
 * stretches with the page; its labels are HTML, so that they do not.
 *
 * @param seconds the length of the search
 */
record Chart(double seconds, List<Finding> findings) {
  private static final int MOST_TICKS = 5;
  private static final List<Integer> SECONDS_PER_TICK =
      List.of(1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 21600, 43200);

  Html of(String title, List<Point> points) {
    if (points.isEmpty()) {
      return Html.NONE;
    }
    long most = points.stream().mapToLong(Point::value).max().orElseThrow();
    long step = roundStep(most);
    long top = Math.max(1, Math.ceilDiv(most, step)) * step;
    Html levels =
        Html.join(
            IntStream.rangeClosed(0, (int) (top / step))
                .mapToObj(i ->
                    Html.of(
                        "<div class=\"level\" style=\"bottom:{}%\"><span>{}</span></div>",
                        Words.decimal(100.0 * i * step / top), Words.number(i * step))));
    String curve = curve(points, top);
    return Html.of(
        """
        <figure class="chart"><figcaption>{} <b>{}</b></figcaption><div class="plot">{}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="{} over time">\
        <path class="area" d="{}V100Z"/><path class="curve" d="{}"/></svg>{}{}</div></figure>
        """,
        title,
        Words.number(points.getLast().value()),
        levels,
        title,
        curve,
        curve,
        ticks(),
        marks());
  }

  /** With one point for each thousandth of the width, however long the search. */
  private String curve(List<Point> points, long top) {
    Map<Long, String> corners = new TreeMap<>();
    for (Point point : points) {
      double x = across(point.seconds());
      corners.put(
          Math.round(10 * x),
          "L" + Words.decimal(x) + " " + Words.decimal(100 - 100.0 * point.value() / top));
    }
    return corners.values().stream().collect(Collectors.joining("", "M0 100", "H100"));
  }

  private Html ticks() {
    double step =
        SECONDS_PER_TICK.stream()
            .filter(it -> it * MOST_TICKS >= seconds)
            .findFirst()
            .orElseGet(() -> 86_400 * (int) Math.ceil(seconds / MOST_TICKS / 86_400));
    return Html.join(
        DoubleStream.iterate(0, at -> at <= seconds, at -> at + step)
            .mapToObj(at ->
                Html.of(
                    "<span class=\"tick\" style=\"left:{}%\">{}</span>",
                    Words.decimal(across(at)), Words.duration(at))));
  }

  private Html marks() {
    return Html.each(
        findings,
        finding -> {
          Double at = finding.foundAfterSeconds();
          return at != null
              ? Html.of(
                  "<a class=\"found\" style=\"left:{}%\" href=\"#{}\" title=\"{}, after {}\"></a>",
                  Words.decimal(across(at)),
                  finding.id(),
                  Words.title(finding.fault()),
                  Words.duration(at))
              : Html.NONE;
        });
  }

  /** In percent. */
  private double across(double at) {
    return Math.min(100, 100 * at / Math.max(seconds, 0.001));
  }

  /** 1, 2 or 5 times a power of ten. */
  private static long roundStep(long most) {
    return Stream.iterate(1L, power -> 10 * power)
        .flatMap(power -> Stream.of(power, 2 * power, 5 * power))
        .filter(step -> step * MOST_TICKS >= most)
        .findFirst()
        .orElseThrow();
  }
}
