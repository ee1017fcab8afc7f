package faultline.report;

import faultline.model.Cause;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** An input's bytes, with those that matter marked. Of a long one, only the rows around them. */
final class HexView {
  private static final int WIDTH = 8;
  private static final int MOST_ROWS = 24;
  private static final Html GAP = new Html("<div class=\"gap\">⋮</div>");

  private final byte[] bytes;
  private final BitSet marked = new BitSet();

  private HexView(byte[] bytes, List<Cause.Bytes> ranges) {
    this.bytes = bytes;
    ranges.forEach(range -> marked.set(range.first(), range.last() + 1));
  }

  static Html of(byte[] bytes, List<Cause.Bytes> ranges) {
    if (bytes.length == 0) {
      return new Html("<p class=\"quiet\">The input is empty.</p>");
    }
    HexView view = new HexView(bytes, ranges);
    int all = Math.ceilDiv(bytes.length, WIDTH);
    BitSet shown = rowsToShow(all, ranges);
    Html rows =
        Html.join(
            shown.stream()
                .mapToObj(row ->
                    Html.of("{}{}", GAP.when(row > 0 && !shown.get(row - 1)), view.row(row))));
    return Html.of("<div class=\"hex\">{}{}</div>", rows, GAP.when(!shown.get(all - 1)));
  }

  /** Both ends of each range with their neighbours, then as much from the start as fits. */
  private static BitSet rowsToShow(int all, List<Cause.Bytes> ranges) {
    IntStream near =
        ranges.stream()
            .flatMapToInt(range -> IntStream.of(range.first() / WIDTH, range.last() / WIDTH))
            .flatMap(row -> IntStream.of(row, row - 1, row + 1));
    BitSet shown = new BitSet();
    IntStream.concat(near, IntStream.range(0, all))
        .filter(row -> row >= 0 && row < all)
        .distinct()
        .limit(MOST_ROWS)
        .forEach(shown::set);
    return shown;
  }

  private Html row(int row) {
    int start = row * WIDTH;
    return Html.of(
        "<div><span class=\"offset\">{}</span><span>{}</span><span class=\"ascii\">{}</span></div>",
        start,
        cells(start, " ", at -> at < bytes.length ? HexFormat.of().toHexDigits(bytes[at]) : "  "),
        cells(start, "", at -> at < bytes.length ? character(bytes[at]) : " "));
  }

  private Html cells(int start, String between, IntFunction<String> cell) {
    return Html.join(
        IntStream.range(start, start + WIDTH)
            .mapToObj(at ->
                Html.of(
                    marked.get(at) ? "{}<mark>{}</mark>" : "{}{}",
                    at == start ? "" : between,
                    cell.apply(at))));
  }

  private static String character(byte value) {
    return value >= ' ' && value <= '~' ? Character.toString(value) : "·";
  }
}
