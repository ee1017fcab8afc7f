package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.campaign.Progress.Advice;
import faultline.campaign.Progress.Status;
import faultline.exec.AuditedExecutor.Health;
import faultline.fuzz.Corpus;
import faultline.model.Cause;
import faultline.model.Fault;
import faultline.model.Kind;
import faultline.model.Place;
import faultline.terminal.Figures;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ProgressPanelTest {
  private static final List<Advice> ADVICE =
      List.of(new Advice("slow", "The program is slow, and this advice is too long for one row."));

  private final ProgressPanel panel = new ProgressPanel(new Figures(false));

  @BeforeEach
  void search() {
    for (int second = 0; second <= 70; second++) {
      panel.add(
          new Status(
              Duration.ofSeconds(second),
              1000L * second,
              1000,
              new Corpus.Summary(12, 0, 900 + 4 * Math.min(second, 50), 1, 1),
              Duration.ofSeconds(20),
              0,
              new Health(3000, 1, 1),
              1));
    }
    Fault crash = fault(Kind.DOUBLE_FREE, "dr\033[2Jop");
    panel.add(crash);
    panel.add(fault(Kind.MEMORY_LEAK, "load"));
    Place cause = new Place("/home/list.c", 9, "add");
    panel.add(
        crash,
        new Cause(cause, "\tb = a;", "", List.of(), null, new Cause.Flow(List.of(), List.of())));
  }

  @Test
  void showsAllThereIsRoomFor() {
    assertThat(String.join("\n", drawn(60, 24)))
        .containsSubsequence(
            "1:10   1,000 runs a second   70,000 in all",
            "1,100 edges\n",
            "1,100 edges  ",
            "  900       _",
            "2 findings",
            "double-free at list.c:31 (dr?[2Jop)",
            "likely cause list.c:9  b = a;",
            "memory-leak",
            "! The program is slow",
            "\n  row.");
  }

  @Test
  void theCurveGivesWayFirstAndThenTheLesserFindings() {
    assertThat(String.join("\n", drawn(60, 7)))
        .contains("2 findings, 1 shown", "double-free", "likely cause", "! The program")
        .doesNotContain("  900 ", "memory-leak");
  }

  @Test
  void fitsEveryWindow() {
    for (int width = 1; width < 130; width += 3) {
      for (int height = -1; height < 24; height++) {
        int columns = width;
        assertThat(drawn(width, height))
            .hasSizeLessThanOrEqualTo(Math.max(0, height))
            .allMatch(row -> row.length() <= columns);
      }
    }
  }

  private List<String> drawn(int width, int height) {
    return panel.lines(width, height, ADVICE).stream().map(it -> it.render(width, false)).toList();
  }

  private static Fault fault(Kind kind, String function) {
    Place place = new Place("/home/list.c", 31, function);
    return new Fault(function.substring(0, 2), kind, Fault.Access.WRITE, place, List.of(), "", "");
  }
}
