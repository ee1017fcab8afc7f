package faultline.explain;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.model.Cause;
import faultline.model.Explanation;
import faultline.model.Fault;
import faultline.triage.Triage;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
  private static Causes program;

  @BeforeAll
  static void build(@TempDir Path folder) throws IOException {
    program = Causes.build(folder, "spellings.c", "-w");
  }

  /** A patch is offered only once it has been built, and has stopped what its guard stops. */
  @ParameterizedTest
  @CsvSource({"b,81,17,header.slot >= 4", "d,5,1,end - start >= 4", "a,9,1,count == NULL"})
  void writesTheConditionAsTheSourceWouldAndOffersItsPatch(
      char bug, int bad, int good, String condition) throws IOException {
    Cause cause =
        program.explain("" + bug + (char) bad, "" + bug + (char) good).causes().getFirst();

    assertThat(cause.place().line()).isEqualTo(program.line("" + bug));
    assertThat(cause.condition()).isEqualTo(condition);
    assertThat(cause.guard().patch()).content().contains("if (" + condition + ") exit(1);");
  }

  @Test
  void offersNoPatchThatWouldRejectAValidInputWithoutItsCast() throws IOException {
    Cause cause = program.explain("c\5\0", "c\1\1").causes().getFirst();

    assertThat(cause.place().line()).isEqualTo(program.line("c"));
    assertThat(cause.condition()).doesNotStartWith("wide >=");
  }

  @Test
  void blamesTheCallThatIsGivenAWildString() throws IOException {
    assertThat(program.explain("w\11", "w\1").causes().getFirst().place().line())
        .isEqualTo(program.line("w"));
  }

  @Test
  void findsTheFreedBlockThatALibraryReachesThroughAList() throws IOException {
    Explanation explanation = program.explain("v\11", "v\1");

    assertThat(explanation.violation())
        .contains("5-byte block")
        .endsWith("freed at spellings.c:" + program.line("v"));
  }

  @Test
  void aFaultThatDoesNotShowAgainGetsItsLineAndSaysSo() throws IOException {
    Fault fault;
    try (Triage triage = Triage.of(program.target().variants(), program.target().sandbox())) {
      fault = triage.confirm(Causes.input("d\5")).orElseThrow();
    }
    Explanation explanation =
        new Explainer(program.inquiry(Inquiry.ALL_METHODS), _ -> {})
            .explain(Causes.input("d\1"), fault);

    assertThat(explanation.causes().getFirst().place().line()).isEqualTo(program.line("d"));
    assertThat(explanation.causes()).allMatch(cause -> cause.guard() == null);
    assertThat(explanation.missing())
        .anyMatch(gap -> gap.startsWith("The fault did not show in 8 recorded runs"));
  }
}
