package faultline.terminal;

import faultline.terminal.Line.Style;
import java.util.ArrayList;
import java.util.List;

/** Bars and curves, drawn in block characters or in ASCII. */
public record Figures(boolean unicode) {
  private static final String EIGHTHS = " ▁▂▃▄▅▆▇█";
  private static final String ASCII_EIGHTHS = " ___--==#";

  /** {@code share} runs from 0 to 1. */
  public Line bar(double share, int width) {
    int done = Math.clamp((int) (share * width), 0, width);
    return Line.of(Style.GOOD, (unicode ? "█" : "#").repeat(done))
        .and(Style.FAINT, (unicode ? "░" : ".").repeat(width - done));
  }

  /**
   * The area under a curve, top row first.
   *
   * @param heights one for each column, from 0 to 1. Even the lowest shows
   */
  public List<Line> area(double[] heights, int rows) {
    String blocks = unicode ? EIGHTHS : ASCII_EIGHTHS;
    List<Line> area = new ArrayList<>();
    for (int row = rows - 1; row >= 0; row--) {
      StringBuilder text = new StringBuilder();
      for (double height : heights) {
        int eighths = 1 + (int) (height * (8 * rows - 1));
        text.append(blocks.charAt(Math.clamp(eighths - 8L * row, 0, 8)));
      }
      area.add(Line.of(Style.GOOD, text.toString()));
    }
    return area;
  }
}
