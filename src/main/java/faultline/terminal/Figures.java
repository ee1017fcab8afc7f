package faultline.terminal;

import faultline.terminal.Line.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Bars and curves, drawn in block and braille characters or in ASCII. */
public record Figures(boolean unicode) {
  private static final char BLANK_BRAILLE = '\u2800';

  /** The bits of a braille cell's dots, by column and then from the bottom row up. */
  private static final int[][] DOTS = {{0x40, 0x04, 0x02, 0x01}, {0x80, 0x20, 0x10, 0x08}};

  private static final int DOT_ROWS = 4;
  private static final int LOWER_DOTS = 0x40 | 0x04 | 0x80 | 0x20;

  /** {@code share} runs from 0 to 1. */
  public Line bar(double share, int width) {
    int done = Math.clamp((int) (share * width), 0, width);
    return Line.of(Style.GOOD, (unicode ? "█" : "#").repeat(done))
        .and(Style.FAINT, (unicode ? "░" : ".").repeat(width - done));
  }

  /**
   * A curve as an unbroken line, top row first.
   *
   * @param height takes a share of the width and gives a share of the height
   */
  public List<Line> curve(DoubleUnaryOperator height, int columns, int rows) {
    int[][] cells = new int[rows][columns];
    int across = DOTS.length * columns;
    int last = 0;
    for (int x = 0; x < across; x++) {
      int y = (int) Math.round(height.applyAsDouble(x / (across - 1.0)) * (DOT_ROWS * rows - 1));
      for (int dot = Math.min(last, y); dot <= Math.max(last, y); dot++) {
        cells[rows - 1 - dot / DOT_ROWS][x / DOTS.length] |= DOTS[x % DOTS.length][dot % DOT_ROWS];
      }
      last = y;
    }
    List<Line> curve = new ArrayList<>();
    for (int[] row : cells) {
      StringBuilder text = new StringBuilder();
      for (int dots : row) {
        text.append(characterFor(dots));
      }
      curve.add(Line.of(Style.GOOD, text.toString().stripTrailing()));
    }
    return curve;
  }

  private char characterFor(int dots) {
    if (dots == 0) {
      return ' ';
    } else if (unicode) {
      return (char) (BLANK_BRAILLE + dots);
    }
    return (dots & LOWER_DOTS) == 0 ? '-' : (dots & ~LOWER_DOTS) == 0 ? '_' : '/';
  }
}
