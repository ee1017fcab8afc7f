package faultline.cli;

import faultline.confine.Shell;
import faultline.model.Cause;
import faultline.model.Explanation;
import faultline.model.Fault;
import faultline.model.Place;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An explanation for a terminal. */
final class ExplanationText {
  private static final int CAUSES_SHOWN = 5;

  private ExplanationText() {}

  static void print(PrintWriter out, Explanation explanation) {
    Fault fault = explanation.fault();
    List<String> lines = new ArrayList<>();
    lines.add(
        FindingsText.headline(fault) + (fault.detail().isEmpty() ? "" : ": " + fault.detail()));
    if (!explanation.violation().equals(fault.detail())) {
      lines.add(explanation.violation());
    }
    if (!explanation.options().isEmpty()) {
      lines.add("it needs " + Shell.join(explanation.options()));
    }
    List<Cause> causes = explanation.causes();
    for (int i = 0; i < Math.min(CAUSES_SHOWN, causes.size()); i++) {
      lines.add("");
      lines.addAll(describe(i + 1, causes.get(i)));
    }
    if (causes.isEmpty()) {
      lines.addAll(List.of("", "No cause was found."));
    }
    explanation.missing().forEach(gap -> lines.addAll(List.of("", gap)));
    lines.forEach(line -> out.println(FindingsText.printable(line)));
    out.flush();
  }

  /** The tested guard comes first. */
  static List<String> evidence(Cause cause) {
    return Stream.concat(
            Stream.ofNullable(cause.guard()).map(Cause.Guard::describe), cause.evidence().stream())
        .toList();
  }

  private static List<String> describe(int rank, Cause cause) {
    Place place = cause.place();
    List<String> lines = new ArrayList<>();
    lines.add(
        "%d. %s  %s   %s"
            .formatted(
                rank,
                place.brief(),
                Objects.toString(place.function(), ""),
                Objects.toString(cause.source(), ""))
            .strip());
    lines.add(row("crashes when", cause.condition()));
    List<String> evidence = evidence(cause);
    for (int i = 0; i < evidence.size(); i++) {
      lines.add(row(i == 0 ? "evidence" : "", evidence.get(i)));
    }
    Cause.Flow path = cause.path();
    Stream<String> input =
        Stream.of(
                "input "
                    + path.input().stream().map(Object::toString).collect(Collectors.joining(", ")))
            .filter(_ -> !path.input().isEmpty());
    if (path.input().size() + path.places().size() > 1) {
      lines.add(
          row(
              "path",
              Stream.concat(input, path.places().stream().map(Place::brief))
                  .collect(Collectors.joining(" -> "))));
    }
    Cause.Guard guard = cause.guard();
    if (guard != null && guard.patch() != null) {
      lines.add(row("patch", guard.patch().toString()));
    }
    return lines;
  }

  private static String row(String label, String text) {
    return "   %-13s %s".formatted(label, text);
  }
}
