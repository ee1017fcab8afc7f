package faultline.report;

import static java.util.Comparator.comparingInt;

import faultline.coverage.SourceCoverage;
import faultline.coverage.SourceCoverage.Blocker;
import faultline.coverage.SourceCoverage.Share;
import faultline.source.Excerpts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the corpus reaches of the source, file by file, and what keeps it from the rest. */
record CoverageView(Report.Reached reached) {
  /** Of whole files, in all. More would make the page slow to open. */
  private static final int MOST_LINES = 12_000;

  private static final int FILES_SHOWN = 12;
  private static final int FUNCTIONS_SHOWN = 40;
  private static final int STRIP_CELLS = 80;

  Html html() {
    SourceCoverage counts = reached.counts();
    List<SourceCoverage.File> entered =
        counts.files().stream()
            .filter(file -> file.lineShare().reached() > 0)
            .sorted(comparingInt(file -> -file.lineShare().reached()))
            .toList();
    List<Html> rows = new ArrayList<>();
    int linesLeft = MOST_LINES;
    for (SourceCoverage.File file : entered) {
      List<String> text = reached.sources().lines(file.path());
      boolean fits = !text.isEmpty() && text.size() <= linesLeft;
      linesLeft -= fits ? text.size() : 0;
      rows.add(row(file, fits ? listing(file, text) : missedFunctions(file)));
    }
    int others = counts.files().size() - entered.size();
    return Html.of(
        """
        <div class="shares">{}{}{}</div>
        <div class="files"><div class="head"><span>File</span><span>From its first line to its last</span>\
        <span>Lines</span><span>Branches</span><span>Functions</span></div>{}{}</div>{}{}
        """,
        total("lines", counts.lineShare()),
        total("branches", counts.branchShare()),
        total("functions", counts.functionShare()),
        Html.join(rows.stream().limit(FILES_SHOWN)),
        Html.of(
                "<details class=\"rest\"><summary>{}</summary>{}</details>",
                Words.count(rows.size() - FILES_SHOWN, "more file"),
                Html.join(rows.stream().skip(FILES_SHOWN)))
            .when(rows.size() > FILES_SHOWN),
        Html.of("<p class=\"quiet\">No input enters {}.</p>", Words.count(others, "further file"))
            .when(others > 0),
        Html.of(
                "<h4>Blockers <span>the conditions that guard the most unreached code</span></h4><ol class=\"blockers\">{}</ol>",
                Html.each(counts.blockers(), this::blocker))
            .when(!counts.blockers().isEmpty()));
  }

  private static Html total(String name, Share share) {
    return Html.of(
        "<div><b>{}</b><span>{} of {} {}</span><div class=\"bar\"><div style=\"width:{}%\"></div></div></div>",
        percent(share),
        Words.number(share.reached()),
        Words.number(share.total()),
        name,
        Words.decimal(share.percent()));
  }

  /** Rounded down, so that 100% means all. */
  static String percent(Share share) {
    return share.total() == 0 ? "–" : (int) share.percent() + "%";
  }

  private Html row(SourceCoverage.File file, Html inside) {
    return Html.of(
        "<details><summary><code>{}</code>{}<span>{}</span><span>{}</span><span>{}</span></summary>{}</details>\n",
        Words.file(file.path(), reached.sourceRoot()),
        strip(List.copyOf(file.lines().values())),
        percent(file.lineShare()),
        percent(file.branchShare()),
        percent(file.functionShare()),
        inside);
  }

  /** The file from left to right, each part as high as its share of reached lines. */
  private static Html strip(List<Long> counts) {
    int cells = Math.min(STRIP_CELLS, counts.size());
    String outline =
        IntStream.range(0, cells)
            .mapToObj(
                i -> counts.subList(i * counts.size() / cells, (i + 1) * counts.size() / cells))
            .map(
                part -> 9 - Math.ceilDiv(9 * part.stream().filter(n -> n > 0).count(), part.size()))
            .map(top -> "V" + top + "h1")
            .collect(Collectors.joining("", "M0 9", "V9Z"));
    return Html.of(
        "<svg viewBox=\"0 0 {} 9\" preserveAspectRatio=\"none\" aria-hidden=\"true\"><path d=\"{}\"/></svg>",
        cells,
        outline);
  }

  private static Html listing(SourceCoverage.File file, List<String> text) {
    SortedMap<Integer, String> lines = new TreeMap<>();
    text.forEach(line -> lines.put(lines.size() + 1, Excerpts.readable(line)));
    Set<Integer> partly =
        file.branches().stream()
            .filter(branch -> branch.ways().contains(0L))
            .map(SourceCoverage.Branch::line)
            .collect(Collectors.toSet());
    Map<Integer, Long> counts = file.lines();
    return Html.of(
        """
        <p class="key"><span class="hit">reached</span><span class="partly">a way never taken</span>\
        <span class="missed">never reached</span></p>{}\
        """,
        Listing.of(
            lines,
            n ->
                counts.containsKey(n)
                    ? counts.get(n) == 0 ? "missed" : partly.contains(n) ? "partly" : "hit"
                    : "",
            _ -> Html.NONE));
  }

  private static Html missedFunctions(SourceCoverage.File file) {
    List<String> names =
        file.functions().stream()
            .filter(function -> function.calls() == 0)
            .map(SourceCoverage.Function::name)
            .toList();
    return names.isEmpty()
        ? new Html("<p class=\"quiet\">Every function is called.</p>")
        : Html.of(
            "<p class=\"quiet\">Never called: <code>{}</code>{}</p>",
            names.stream().limit(FUNCTIONS_SHOWN).collect(Collectors.joining(", ")),
            names.size() > FUNCTIONS_SHOWN
                ? " and " + (names.size() - FUNCTIONS_SHOWN) + " more"
                : "");
  }

  private Html blocker(Blocker blocker) {
    return Html.of(
        """
        <li><span class="weight"><b>{}</b> {}</span><div><span class="place"><b>{}</b> {}</span>\
        <p>needs <code>{}</code>{}</p></div></li>\
        """,
        Words.number(blocker.lines()),
        blocker.lines() == 1 ? "line" : "lines",
        Words.place(blocker.place(), reached.sourceRoot()),
        blocker.place().function(),
        blocker.needs(),
        Html.of(" <span>but {}</span>", String.join("; ", blocker.seen()))
            .when(!blocker.seen().isEmpty()));
  }
}
