package faultline.cli;

import faultline.terminal.Figures;
import faultline.terminal.Line;
import faultline.terminal.Line.Style;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;

/** The edges reached over the whole search so far, from what the starting inputs reach upwards. */
final class CoverageCurve {
  private static final int TALLEST = 5;
  private static final int FEWEST_ROWS = 2;
  private static final int FEWEST_COLUMNS = 10;

  private final Figures figures;

  /**
   * By the millisecond. Only changes are kept, so a search of weeks adds no more than one of hours.
   */
  private final TreeMap<Long, Integer> edgesSince = new TreeMap<>();

  private long now;

  CoverageCurve(Figures figures) {
    this.figures = figures;
  }

  void add(Duration elapsed, int edges) {
    now = Math.max(now, elapsed.toMillis());
    if (edgesSince.isEmpty() || edgesSince.lastEntry().getValue() != edges) {
      edgesSince.put(now, edges);
    }
  }

  /** With an empty row above and below; none if it does not fit. */
  List<Line> lines(int width, int height) {
    long start = edgesSince.firstKey();
    int least = edgesSince.firstEntry().getValue();
    int most = edgesSince.lastEntry().getValue();
    String top = ProgressPanel.number(most) + " edges ";
    int columns = width - top.length();
    int rows = Math.min(TALLEST, height - 2);
    if (rows < FEWEST_ROWS || columns < FEWEST_COLUMNS) {
      return List.of();
    }
    DoubleUnaryOperator gain =
        time -> {
          int edges = edgesSince.floorEntry(start + (long) (time * (now - start))).getValue();
          return (double) (edges - least) / Math.max(1, most - least);
        };
    List<Line> curve = figures.curve(gain, columns, most == least ? 1 : rows);
    String bottom = ProgressPanel.number(least) + " ".repeat(" edges ".length());
    List<Line> lines = new ArrayList<>(List.of(Line.EMPTY));
    for (int row = 0; row < curve.size(); row++) {
      String label = row == 0 ? top : row == curve.size() - 1 ? bottom : "";
      lines.add(
          Line.of(Style.FAINT, " ".repeat(top.length() - label.length()) + label)
              .and(curve.get(row)));
    }
    lines.add(Line.EMPTY);
    return List.copyOf(lines);
  }
}
