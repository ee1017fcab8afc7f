package faultline.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.campaign.Progress.Advice;
import faultline.campaign.Progress.Status;
import faultline.exec.AuditedExecutor.Health;
import faultline.fuzz.Corpus;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviserTest {
  @ParameterizedTest
  @CsvSource({
    // seconds, runs, entries, seconds without a new edge, stability, workers, advice
    " 100, 1000000, 50,   5, 1.0, 1, ''",
    " 100, 1000000, 50,  70, 1.0, 1, plateau",
    "3600, 9000000, 50, 600, 1.0, 1, ''",
    " 100, 1000000,  1, 100, 1.0, 1, standstill",
    "   2,      20,  1,   2, 0.0, 1, ''",
    "  20,    3000, 50,   5, 1.0, 1, ''",
    "  20,    3000, 50,   5, 1.0, 4, slow",
    "  20,    1500, 50,   5, 0.6, 1, slow unstable",
  })
  void advisesOnlyWhenSomethingIsWrong(
      int seconds,
      long runs,
      int entries,
      int still,
      double stability,
      int workers,
      String topics) {
    Status status = status(seconds, runs, entries, still, stability);
    assertThat(
            String.join(
                " ", new Adviser(workers).on(status, false).stream().map(Advice::topic).toList()))
        .isEqualTo(topics);
  }

  @Test
  void aSetbackStaysBesideTheFigures() {
    Adviser adviser = new Adviser(1);
    adviser.keep("Using the slower fork server: why.");
    assertThat(adviser.on(status(20, 400, 50, 5, 1), false))
        .extracting(Advice::text)
        .satisfiesExactly(
            text -> assertThat(text).endsWith("why."),
            text -> assertThat(text).contains("a run takes 50 ms"));
  }

  private static Status status(int seconds, long runs, int entries, int still, double stability) {
    return new Status(
        Duration.ofSeconds(seconds),
        runs,
        0,
        new Corpus.Summary(entries, 0, 100, 1, 1),
        Duration.ofSeconds(still),
        0,
        new Health(200, stability, 1),
        0);
  }
}
