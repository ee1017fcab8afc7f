package faultline.terminal;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** One row of styled text. Whatever is put into it stays text, and cannot steer the terminal. */
public record Line(List<Span> spans) {
  public static final Line EMPTY = new Line(List.of());

  private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  /** Colours are among the basic eight, which the user's theme makes readable. */
  public enum Style {
    PLAIN(0),
    STRONG(1),
    FAINT(2),
    BAD(31),
    GOOD(32),
    WARNING(33);

    private final int code;

    Style(int code) {
      this.code = code;
    }
  }

  /** A stretch in one style. */
  public record Span(Style style, String text) {
    public Span {
      text = CONTROLS.matcher(text.replace('\t', ' ')).replaceAll("?");
    }

    int width() {
      return text.codePointCount(0, text.length());
    }
  }

  public static Line of(Style style, String text) {
    return EMPTY.and(style, text);
  }

  public Line and(Style style, String text) {
    return and(new Line(List.of(new Span(style, text))));
  }

  public Line and(Line more) {
    List<Span> all = new ArrayList<>(spans);
    all.addAll(more.spans);
    return new Line(all);
  }

  /** Wide characters count as one, so a row with some may be cut off by the terminal. */
  public int width() {
    return spans.stream().mapToInt(Span::width).sum();
  }

  /** The {@code items} side by side, on as many rows as it takes. */
  public static List<Line> flow(List<Line> items, String gap, int width) {
    List<Line> rows = new ArrayList<>();
    for (Line item : items) {
      if (rows.isEmpty() || rows.getLast().width() + gap.length() + item.width() > width) {
        rows.add(item);
      } else {
        rows.add(rows.removeLast().and(Style.PLAIN, gap).and(item));
      }
    }
    return rows;
  }

  /** Cut to {@code width}, with two dots if anything is lost. */
  public String render(int width, boolean colour) {
    boolean cut = width() > width && width > 2;
    int room = cut ? width - 2 : width;
    StringBuilder row = new StringBuilder();
    for (Span span : spans) {
      int count = Math.min(room, span.width());
      room -= count;
      String text = span.text.substring(0, span.text.offsetByCodePoints(0, count));
      boolean styled = colour && span.style != Style.PLAIN && count > 0;
      row.append(styled ? "\033[" + span.style.code + "m" + text + "\033[m" : text);
    }
    return cut ? row + ".." : row.toString();
  }
}
