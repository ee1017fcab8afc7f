package faultline.report.comparison;

import faultline.report.Frame;
import faultline.report.Html;
import faultline.report.Words;
import faultline.results.Results;
import faultline.results.Trial;
import faultline.verdict.Analysis;
import faultline.verdict.Checklist;
import faultline.verdict.Phrases;
import faultline.verdict.Scorecard;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The comparison as one HTML page. */
final class ComparisonPage {
  private final Analysis analysis;
  private final Results results;
  private final Palette palette;
  private final List<String> caveats;

  ComparisonPage(Analysis analysis) {
    this.analysis = analysis;
    results = analysis.results();
    palette = new Palette(results.fuzzers());
    caveats = analysis.caveats();
  }

  Html html(List<Section> further) throws IOException {
    List<Section> sections =
        Stream.of(findings(), bugs(), further.stream(), method())
            .flatMap(Function.identity())
            .filter(it -> !it.body().markup().isEmpty())
            .toList();
    Html links = Html.each(sections, it -> Html.of("<a href=\"#{}\">{}</a>", it.id(), it.title()));
    return new Frame(
            results.title(), List.of("search.css", "comparison.css"), "comparison.js", links)
        .around(
            Html.of(
                "<header><h1>{}</h1><dl>{}</dl></header>\n<main>{}</main>",
                results.title(),
                figures(),
                Html.each(sections, ComparisonPage::section)));
  }

  static Html section(Section section) {
    return Html.of(
        "<section id=\"{}\"><div class=\"heading\"><h2>{}</h2></div>{}</section>\n",
        section.id(),
        section.title(),
        section.body());
  }

  private Html figures() {
    Set<Trial> failed = results.failedTrials();
    long trials =
        results.metrics().stream()
            .flatMap(it -> it.series().keySet().stream())
            .filter(it -> !failed.contains(it))
            .distinct()
            .count();
    return Html.join(
        Stream.of(
            Frame.figure("Fuzzers", Words.number(results.fuzzers().size())),
            Frame.figure("Targets", Words.number(results.targets().size())),
            Frame.figure("Trials", Words.number(trials)),
            Frame.figure("Failed", Words.number(failed.size())).when(!failed.isEmpty()),
            Frame.figure("Length", Words.duration(results.seconds()))));
  }

  private Stream<Section> findings() {
    return Stream.of(
        new Section(
            "verdicts",
            "Verdicts",
            Html.of("{}{}", Markup.sentences(analysis.verdicts()), Markup.notes(caveats))),
        new Section(
            "lead",
            Words.sentence(analysis.lead().name()),
            new MetricView(palette, analysis.lead(), caveats).html()),
        new Section(
            "metrics",
            "Other metrics",
            Html.join(
                analysis.metrics().stream()
                    .skip(1)
                    .map(it -> new MetricView(palette, it, caveats).folded()))));
  }

  private Stream<Section> bugs() {
    return analysis.bugs().stream()
        .map(it ->
            new Section(
                it.kind() + "-bugs",
                Words.sentence(it.kind()) + " bugs",
                new BugView(palette, it, results.seconds(), caveats).html()));
  }

  private Stream<Section> method() {
    return Stream.of(
        new Section("scorecard", "Scorecard", scorecard()),
        new Section(
            "checklist",
            "Checklist",
            prose(
                Markup.cells("Advice", "", "This experiment"),
                analysis.checklist().stream().map(ComparisonPage::item).toList())),
        new Section(
            "failures",
            "Failed trials",
            prose(
                Markup.cells("Fuzzer", "Target", "Trial", "Reason"),
                results.failures().stream()
                    .map(it ->
                        Markup.cells(
                            it.trial().fuzzer(), it.trial().target(), it.trial().id(), it.reason()))
                    .toList())),
        new Section(
            "provenance",
            "Provenance",
            prose(
                Markup.cells("What", "Value"),
                results.provenance().stream()
                    .map(it -> Markup.cells(it.name(), it.value()))
                    .toList())));
  }

  private Html scorecard() {
    return Html.of(
            "<p class=\"quiet\">UniFuzz’s families of measures, over the targets that each fuzzer has. They describe; they are not tested.</p>{}",
            Markup.table(
                Markup.joined(
                    Markup.cells("Measure"), results.fuzzers().stream().map(palette::name)),
                analysis.scorecard().stream().map(this::scores)))
        .when(!analysis.scorecard().isEmpty());
  }

  private List<Html> scores(Scorecard.Row row) {
    return Markup.joined(
        List.of(Html.of("<b>{}</b> {}", row.family(), row.measure())),
        results.fuzzers().stream()
            .map(it -> row.values().get(it))
            .map(it -> Html.text(it == null ? "–" : Phrases.value(it))));
  }

  private static List<Html> item(Checklist.Item item) {
    String status = Phrases.label(item.status());
    return Markup.cells(
        item.advice(), Html.of("<b class=\"{}\">{}</b>", status, status), item.finding());
  }

  private static Html prose(List<Html> headings, List<List<Html>> rows) {
    return Html.of("<div class=\"prose\">{}</div>", Markup.table(headings, rows.stream()))
        .when(!rows.isEmpty());
  }
}
