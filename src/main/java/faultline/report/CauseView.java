package faultline.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import faultline.confine.Shell;
import faultline.model.Cause;
import faultline.model.Place;
import faultline.source.Excerpts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/** A cause on its source, with its evidence, its patch and its path. */
record CauseView(Excerpts source, String root) {
  /** The first is open, and has its path beside it instead of inside. */
  Html of(int rank, Cause cause, Place crash) {
    Cause.Guard guard = cause.guard();
    Html condition =
        Html.of("crashes when <code>{}</code>", cause.condition())
            .when(!cause.condition().isEmpty());
    return Html.of(
        """
        <details class="cause"{}><summary><span class="rank">{}</span>{}<code class="when">{}</code></summary>
        {}{}<ul class="evidence">{}</ul>{}{}</details>
        """,
        new Html(" open").when(rank == 1),
        rank,
        label(cause.place()),
        cause.condition(),
        excerpt(cause.place(), "blamed", condition),
        guard == null ? null : guard(guard),
        Html.each(cause.evidence(), it -> Html.of("<li>{}</li>", it)),
        guard == null || guard.patch() == null ? null : patch(guard.patch()),
        rank == 1 ? null : path(cause, crash));
  }

  Html label(Place place) {
    return Html.of(
        "<span class=\"place\"><b>{}</b> {}</span>",
        Words.place(place, root),
        place.file() == null ? null : place.function());
  }

  /** The lines around a place, with a remark under its own. */
  Html excerpt(Place place, String style, Html remark) {
    SortedMap<Integer, String> lines = outdented(source.around(place));
    Html note =
        Html.of("<p class=\"remark {}\"><span>{}</span></p>", style, remark)
            .when(!remark.equals(Html.NONE));
    if (lines.isEmpty()) {
      return Html.of("<p class=\"quiet\">The source was not there to be read.</p>{}", note);
    }
    int own = Objects.requireNonNull(place.line());
    return Listing.of(lines, n -> n == own ? style : "", n -> note.when(n == own));
  }

  /** From the input's bytes, line by line, to the crash. */
  Html path(Cause cause, Place crash) {
    List<Cause.Bytes> input = cause.path().input();
    if (input.isEmpty() && cause.path().places().isEmpty()) {
      return Html.NONE;
    }
    return Html.of(
        "<ol class=\"path\">{}{}</ol>",
        Html.of(
                "<li class=\"input\"><span class=\"place\"><b>input</b> {}</span></li>",
                Words.bytes(input))
            .when(!input.isEmpty()),
        Html.each(
            cause.path().places(),
            place -> step(place, place.sameLine(cause.place()), place.sameLine(crash))));
  }

  private Html step(Place place, boolean blamed, boolean crash) {
    return Html.of(
        "<li class=\"{}\"><span class=\"place\"><b>{}</b> {}</span>{}{}<code>{}</code></li>",
        crash ? "crash" : blamed ? "blamed" : "",
        place.brief(),
        place.function(),
        new Html("<em class=\"blamed\">cause</em>").when(blamed),
        new Html("<em class=\"crash\">fault</em>").when(crash),
        source.line(place).map(Listing::line).orElse(Html.NONE));
  }

  private static Html guard(Cause.Guard guard) {
    return Html.of(
        """
        <div class="guard"><span>A guard here</span>\
        <span class="{}">stops <b>{} of {}</b> crashing variants</span><span class="{}">{}</span></div>\
        """,
        guard.stopped() == guard.variants() ? "good" : "doubtful",
        Words.number(guard.stopped()),
        Words.number(guard.variants()),
        guard.valid() > 0 && guard.changed() == 0 ? "good" : "doubtful",
        guard.valid() == 0
            ? "was tried on no valid input"
            : Html.of("changes <b>{} of {}</b> valid runs", guard.changed(), guard.valid()));
  }

  /** What it adds and removes; the listing above has the context. */
  private Html patch(Path file) {
    if (!Files.isRegularFile(file)) {
      return Html.NONE;
    }
    List<String> changes =
        new String(read(file), UTF_8)
            .lines()
            .dropWhile(line -> !line.startsWith("@@"))
            .filter(line -> line.startsWith("+") || line.startsWith("-"))
            .toList();
    return Html.of(
        "<div class=\"patch\">{}{}</div>",
        Html.each(
            changes,
            line ->
                Html.of(
                    "<div class=\"{}\">{}</div>",
                    line.startsWith("+") ? "added" : "removed",
                    Listing.line(line.substring(1).strip()))),
        command(Shell.join(List.of("patch", "-p1", "-d", root, "-i", file.toString()))));
  }

  static Html command(String text) {
    return Html.of(
        "<div class=\"command\"><code>{}</code><button type=\"button\" hidden>Copy</button></div>",
        text);
  }

  static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Tabs become spaces first, since GNU's style indents with both. */
  private static SortedMap<Integer, String> outdented(SortedMap<Integer, String> lines) {
    SortedMap<Integer, String> result = new TreeMap<>();
    lines.forEach((number, text) -> result.put(number, withoutTabs(text)));
    int indent =
        result.values().stream()
            .filter(text -> !text.isBlank())
            .mapToInt(text -> text.length() - text.stripLeading().length())
            .min()
            .orElse(0);
    result.replaceAll((_, text) -> text.substring(Math.min(indent, text.length())));
    return result;
  }

  private static String withoutTabs(String text) {
    StringBuilder out = new StringBuilder();
    text.chars()
        .forEach(c -> out.repeat(c == '\t' ? ' ' : c, c == '\t' ? 8 - out.length() % 8 : 1));
    return out.toString();
  }
}
