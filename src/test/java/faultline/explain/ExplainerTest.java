package faultline.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import faultline.model.Cause;
import faultline.model.Explanation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExplainerTest {
  private static Causes program;

  @BeforeAll
  static void build(@TempDir Path folder) throws IOException {
    program = Causes.build(folder, "causes.c", "-w", "-pthread");
  }

  static Stream<Arguments> bugs() {
    return Stream.of(
        arguments("i\11", "i\2", "offset 40 is outside the 36-byte block", "slot >= 8"),
        arguments("c\14", "c\3", "offset 8 is outside the 8-byte block", "count >= 9"),
        arguments("sAAAAAAAAAA", "sAA", "outside name, which has 8 bytes", "strlen(&in[1]) >= 8"),
        arguments("g\5", "g\1", "outside steps, which has 8 bytes", "in[1] >= 4"),
        arguments("t\6", "t\2", "the string has no terminator", "in[1] + 1 >= 6"),
        arguments("u\12", "u\1", "was freed at causes.c", "in[1] > 9"),
        arguments("f\12", "f\1", "was freed at causes.c", "in[1] > 9"),
        arguments("n\7", "n\1", "the pointer is null", "word == NULL"),
        arguments("d\7", "d\1", "the divisor, width, is 0", "width == 0"),
        arguments("l\40", "l\1", "is never freed", "in[1] > 20"),
        arguments("a\100", "a\1", "gives up because depth >= 100", "depth >= 100"),
        arguments("r\177", "r\3", "descend recurs", "argument 1 >= 1"),
        arguments("y\2", "y\1", "is taken for struct box", "shape->kind >= 1"),
        arguments(
            "p%s", "phi", "the format comes from the input", "the format comes from the input"),
        arguments("j\6", "j\1", "outside the 5-byte block", "slot >= 5"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("bugs")
  void ranksTheFaultyLineFirstWithItsCondition(
      String crash, String valid, String violation, String condition) throws IOException {
    Explanation explanation = program.explain(crash, valid);

    assertThat(explanation.violation()).contains(violation);
    assertThat(explanation.causes().getFirst().place().line()).isEqualTo(program.line(crash));
    assertThat(explanation.causes().getFirst().condition()).contains(condition);
    assertThat(explanation.causes()).extracting(Cause::place).doesNotHaveDuplicates();
  }

  @Test
  void followsTheInputThroughACallbackAStructurePassedByValueAndALongjmp() throws IOException {
    Cause.Flow path = program.explain("j\6", "j\1").causes().getFirst().path();

    assertThat(path.input()).containsExactly(new Cause.Bytes(1, 1));
    assertThat(path.places()).hasSize(3);
  }

  @Test
  void pointsToAComplaintAfterWhichTheProgramGoesOn() throws IOException {
    int line = program.line("w");

    assertThat(program.explain("w\6", "w\2").causes().subList(0, 2))
        .anyMatch(
            cause -> cause.place().line() == line && cause.condition().startsWith("rows > 4"));
  }

  @Test
  void aGuardStopsEveryVariantAndNoValidRun() throws IOException {
    Cause.Guard guard = program.explain("i\11", "i\2", "i\7", "x").causes().getFirst().guard();

    assertThat(guard.variants()).isGreaterThan(5).isEqualTo(guard.stopped());
    assertThat(List.of(guard.changed(), guard.valid())).containsExactly(0, 3);
  }

  @Test
  void withoutValidInputsItSaysThatOverRejectionIsUnchecked() throws IOException {
    assertThat(program.explain("i\11").causes().getFirst().guard().describe())
        .contains("over-rejection is unchecked");
  }

  @Test
  void aValidInputThatCrashesIsLeftOutAndCounted() throws IOException {
    Explanation explanation = program.explain("i\11", "i\2", "i\12");

    assertThat(explanation.causes().getFirst().guard().valid()).isEqualTo(1);
    assertThat(explanation.missing()).anyMatch(gap -> gap.startsWith("1 of the valid inputs"));
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void eachMethodAloneComesToTheFaultyLine(Method method) throws IOException {
    Explanation explanation = program.explain("i\11", program.inquiry(Set.of(method), "i\2"));

    assertThat(explanation.causes().stream().limit(3).map(cause -> cause.place().line()))
        .contains(program.line("i"));
  }

  @Test
  void anAccessThatJumpsTheRedzoneIsNoRescue() throws IOException {
    // Each larger index that passes lands in another global; only 0 to 3 are inside.
    Explanation explanation = program.explain("g\5", program.inquiry(Set.of(Method.MUTATION)));

    assertThat(explanation.causes().getFirst().condition()).isEqualTo("in[1] >= 4");
  }

  @Test
  void aBranchThatOnlySkipsTheAccessIsNoRescue() throws IOException {
    Explanation explanation = program.explain("g\5", program.inquiry(Set.of(Method.MUTATION)));

    assertThat(explanation.causes())
        .isNotEmpty()
        .noneMatch(cause -> cause.source().contains("switch"));
  }

  @Test
  void theSameSeedGivesTheSameAnswer() throws IOException {
    assertThat(program.explain("c\14", "c\3").causes())
        .isEqualTo(program.explain("c\14", "c\3").causes());
  }

  @Test
  void followsTheThreadThatCrashesAndSaysSo() throws IOException {
    Explanation explanation = program.explain("h\11", "h\1");

    assertThat(explanation.causes().getFirst().place().line()).isEqualTo(program.line("h"));
    assertThat(explanation.violation()).doesNotContain("null");
    assertThat(explanation.missing()).anyMatch(gap -> gap.contains("threads"));
  }

  @Test
  void startsFromTheArgumentsOfALibraryWithoutIr() throws IOException {
    Explanation explanation = program.explain("b\11", "b\1");

    assertThat(explanation.causes().getFirst().condition()).isEqualTo("folder == NULL");
    assertThat(explanation.missing())
        .anyMatch(gap -> gap.contains("inside dirfd, which has no IR"));
  }

  @Test
  void usesTheEndOfATracePastTheSizeLimit() throws IOException {
    Inquiry inquiry =
        new Inquiry(program.target(), List.of(), Inquiry.ALL_METHODS, 1, new Effort(0.05, 1000));
    Explanation explanation = program.explain("L\5", inquiry);

    assertThat(explanation.causes().getFirst().place().line()).isEqualTo(program.line("g"));
    assertThat(explanation.missing()).anyMatch(gap -> gap.contains("past the size limit"));
  }

  @Test
  void explainsAnUninitialisedValue(@TempDir Path folder) throws IOException {
    Causes unwritten = Causes.build(folder, "unwritten.c");
    Explanation explanation = unwritten.explain("v\7", "v\1");

    assertThat(explanation.violation()).isEqualTo("options->mode was never written");
    assertThat(explanation.causes().stream().limit(2).map(cause -> cause.place().line()))
        .contains(unwritten.line("v"));
  }

  @Test
  void explainsCxxThroughExceptionsAndTheStandardLibrary(@TempDir Path folder) throws IOException {
    Causes cxx = Causes.build(folder, "causes.cc");

    Explanation overflow = cxx.explain("x\4", "x\1");
    assertThat(overflow.causes()).allMatch(cause -> cause.place().file().endsWith("causes.cc"));
    assertThat(overflow.causes().stream().limit(2).map(cause -> cause.place().line()))
        .contains(cxx.line("x"));
    Explanation thrown = cxx.explain("e\40", "e\1");
    assertThat(thrown.violation()).endsWith("because depth > 16");
    assertThat(thrown.causes().stream().limit(2).map(cause -> cause.place().line()))
        .contains(cxx.line("e"));
  }
}
