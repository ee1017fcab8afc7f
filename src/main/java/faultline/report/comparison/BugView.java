package faultline.report.comparison;

import faultline.report.Html;
import faultline.report.Words;
import faultline.results.Bug;
import faultline.results.Sighting.Event;
import faultline.stats.Survival;
import faultline.verdict.BugAnalysis;
import faultline.verdict.BugAnalysis.Tally;
import faultline.verdict.BugRace;
import faultline.verdict.Phrases;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The real or the synthetic bugs: in total, over time, and one by one. */
record BugView(Palette palette, BugAnalysis analysis, double seconds, List<String> said) {
  private static final int BUGS_SHOWN = 200;

  Html html() {
    Map<Bug, List<BugRace>> races =
        analysis.races().stream().collect(Collectors.groupingBy(BugRace::bug));
    List<Bug> met = analysis.bugs().stream().filter(races::containsKey).toList();
    return Html.join(
        Stream.of(
            Markup.heading("Distinct bugs", "in any trial, counted once for each target"),
            totals(),
            Markup.heading("Bugs of a trial over time", ""),
            Html.each(analysis.counts(), it -> new MetricView(palette, it, said).folded()),
            Markup.heading(
                "By bug",
                "%,d of %,d were met; bugs.csv lists all"
                    .formatted(met.size(), analysis.bugs().size())),
            Html.join(
                met.stream()
                    .limit(BUGS_SHOWN)
                    .map(bug -> bug(bug, races.getOrDefault(bug, List.of())))),
            Html.of(
                    "<p class=\"quiet\">The times of the other {} are in survival.csv.</p>",
                    met.size() - BUGS_SHOWN)
                .when(met.size() > BUGS_SHOWN)));
  }

  private Html totals() {
    List<Event> events =
        analysis.tallies().stream().flatMap(it -> it.met().keySet().stream()).distinct().toList();
    boolean causes =
        analysis.tallies().stream().anyMatch(it -> it.individual() + it.combined() > 0);
    List<Html> headings =
        Markup.joined(Markup.cells("Fuzzer"), events.stream().map(it -> Html.text(title(it))));
    return Markup.table(
        Markup.joined(
            headings,
            Markup.cells("As the only cause", "Only with other bugs").stream().filter(_ -> causes)),
        analysis.tallies().stream()
            .map(tally ->
                Markup.joined(
                    counts(tally),
                    Markup.cells(tally.individual(), tally.combined()).stream()
                        .filter(_ -> causes))));
  }

  private List<Html> counts(Tally tally) {
    return Markup.joined(
        Markup.cells(palette.name(tally.fuzzer())),
        tally.met().values().stream().map(it -> Html.text(Words.number(it.size()))));
  }

  private Html bug(Bug bug, List<BugRace> races) {
    return Markup.fold(
        bug.id(),
        Stream.of(bug.target(), bug.kind(), bug.technique(), bug.description())
            .filter(it -> it != null && !it.isEmpty())
            .collect(Collectors.joining(" · ")),
        false,
        Html.each(races, this::race));
  }

  private Html race(BugRace race) {
    return Html.of(
        "<div class=\"race\">{}{}</div>",
        new Curves(palette)
            .survival("Not yet " + Phrases.label(race.event()), race.times(), seconds),
        Markup.table(
            Markup.cells(
                "Fuzzer",
                title(race.event()),
                "Restricted mean",
                "95% interval",
                "Sooner than (log-rank p)"),
            race.times().entrySet().stream().map(it -> row(race, it.getKey(), it.getValue()))));
  }

  private List<Html> row(BugRace race, String fuzzer, Survival times) {
    return Markup.cells(
        palette.name(fuzzer),
        times.events() + " of " + times.size(),
        Words.duration(times.restrictedMean(seconds)),
        times
            .restrictedMeanInterval(seconds)
            .map(it -> Words.duration(it.low()) + " to " + Words.duration(it.high()))
            .orElse("–"),
        Html.of(
            "<p>{}</p>",
            race.duels().stream()
                .filter(it -> it.a().equals(fuzzer) && it.shown())
                .map(it -> it.b() + " (" + Phrases.p(it.logRankP()) + ")")
                .collect(Collectors.joining(", "))));
  }

  private static String title(Event event) {
    return Words.sentence(Phrases.label(event));
  }
}
