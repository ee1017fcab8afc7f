package faultline.report;

import faultline.confine.Shell;
import faultline.model.Cause;
import faultline.model.Explanation;
import faultline.model.Fault;
import faultline.model.Finding;
import faultline.model.Place;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** One finding's card. */
record FindingView(CauseView view) {
  private static final int CAUSES_SHOWN = 5;
  private static final int FRAMES_SHOWN = 24;
  private static final int LONGEST_REPORT = 12_000;

  /** A longer input is left in the campaign's folder. */
  private static final int LONGEST_ATTACHMENT = 64 << 10;

  Html of(int number, Finding finding) {
    Fault fault = finding.fault();
    List<Cause> causes = finding.causes();
    return Html.of(
        """
        <details class="finding {}" id="{}"{}>
        <summary><span class="number">{}</span><span class="title"><h3>{}</h3><span class="where">{}{}</span></span>\
        <span class="tags"><span>CWE-{}</span><code>{}</code></span></summary>
        <div class="body">{}<div class="columns"><div>{}</div><div>{}{}</div></div>
        <h4>Reproduce <span>{}</span></h4>{}{}</div></details>
        """,
        "is-" + fault.kind().category().name().toLowerCase(Locale.ROOT),
        finding.id(),
        new Html(" open").when(number == 1),
        number,
        Words.title(fault),
        Html.of("<code>{}</code>", Words.place(fault.place(), view.root()))
            .when(!fault.place().equals(Place.UNKNOWN)),
        causes.isEmpty() || causes.getFirst().place().sameLine(fault.place())
            ? null
            : Html.of(" likely cause at <code>{}</code>", causes.getFirst().place().brief()),
        fault.cwe(),
        finding.id(),
        lead(finding),
        causes(finding, causes),
        causes.isEmpty()
            ? null
            : titled("Path to the fault", view.path(causes.getFirst(), fault.place())),
        input(finding, causes.isEmpty() ? List.of() : causes.getFirst().path().input()),
        seen(finding),
        CauseView.command(finding.replay()),
        appendix(finding));
  }

  private static Html lead(Finding finding) {
    String detail = finding.fault().detail();
    Explanation explanation = finding.explanation();
    String lead = explanation == null ? detail : explanation.violation();
    List<String> options = explanation == null ? List.of() : explanation.options();
    return Html.of(
        "{}{}",
        Html.of("<p class=\"lead\">{}</p>", lead).when(!lead.isEmpty()),
        Html.of(
                "<p class=\"needs\">It needs <code>{}</code> on the command line.</p>",
                Shell.join(options))
            .when(!options.isEmpty()));
  }

  private Html causes(Finding finding, List<Cause> causes) {
    Fault fault = finding.fault();
    int shown = Math.min(CAUSES_SHOWN, causes.size());
    boolean inFirstCause = shown > 0 && causes.getFirst().place().sameLine(fault.place());
    List<String> gaps = finding.explanation() == null ? List.of() : finding.explanation().missing();
    return Html.of(
        "{}{}{}",
        titled(
            "Likely causes",
            Html.join(
                IntStream.range(0, shown)
                    .mapToObj(i -> view.of(i + 1, causes.get(i), fault.place())))),
        Html.each(gaps, gap -> Html.of("<p class=\"quiet\">{}</p>", gap)),
        titled("Where it shows", view.excerpt(fault.place(), "crash", Html.text(fault.detail())))
            .when(!inFirstCause && fault.place().line() != null));
  }

  private static Html input(Finding finding, List<Cause.Bytes> marked) {
    byte[] bytes = CauseView.read(finding.input());
    Html attachment =
        bytes.length > LONGEST_ATTACHMENT
            ? Html.NONE
            : Html.of(
                "<a download=\"{}\" href=\"data:application/octet-stream;base64,{}\">Save</a>",
                finding.input().getFileName(),
                Base64.getEncoder().encodeToString(bytes));
    return Html.of(
        "<h4>Input <span>{}</span>{}</h4>{}",
        Words.count(bytes.length, "byte"),
        attachment,
        HexView.of(bytes, marked));
  }

  private static String seen(Finding finding) {
    Double seconds = finding.foundAfterSeconds();
    return Words.count(finding.inputs().size(), "input")
        + (seconds != null ? ", the first after " + Words.duration(seconds) : "");
  }

  private Html appendix(Finding finding) {
    Fault fault = finding.fault();
    List<Finding> others = finding.members().stream().skip(1).toList();
    List<Place> frames = fault.stack().stream().limit(FRAMES_SHOWN).toList();
    String report = fault.report();
    return Html.of(
        "{}{}{}",
        titled("The same cause also shows as", Html.each(others, this::member)),
        Html.of(
                "<details class=\"more\"><summary>Stack <span>{}</span></summary><ol start=\"0\">{}</ol></details>",
                Words.count(fault.stack().size(), "frame"),
                Html.each(frames, frame -> Html.of("<li>{}</li>", view.label(frame))))
            .when(!frames.isEmpty()),
        Html.of(
                "<details class=\"more\"><summary>Report of the run</summary><pre tabindex=\"0\">{}</pre></details>",
                report.length() > LONGEST_REPORT
                    ? report.substring(0, LONGEST_REPORT) + "\n…"
                    : report)
            .when(!report.isEmpty()));
  }

  private Html member(Finding member) {
    return Html.of(
        "<p class=\"member\" id=\"{}\">{} at {}</p>{}",
        member.id(),
        Words.title(member.fault().kind()),
        view.label(member.fault().place()),
        CauseView.command(member.replay()));
  }

  private static Html titled(String title, Html content) {
    return Html.of("<h4>{}</h4>{}", title, content).when(!content.equals(Html.NONE));
  }
}
