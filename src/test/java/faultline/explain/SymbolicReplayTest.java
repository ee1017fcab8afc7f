package faultline.explain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.confine.Sandbox;
import faultline.exec.Target;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.Fault;
import faultline.model.Limits;
import faultline.model.TestCase;
import faultline.program.Code;
import faultline.store.Cache;
import faultline.testing.Cli;
import faultline.testing.Programs;
import faultline.toolchain.Program;
import faultline.trace.History;
import faultline.triage.Triage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SymbolicReplayTest {
  @TempDir static Path folder;
  private static Target target;
  private static Triage triage;
  private static Code code;
  private static List<String> source;

  private final List<String> missing = new ArrayList<>();

  /** A clue as its reader gets it. The line goes by the comment on it. */
  private record Told(String line, double strength, String evidence, String condition) {}

  @BeforeAll
  static void build() throws IOException {
    Program program = Program.open(Programs.buildResource(folder, "explain/numbers.c", "-w"));
    Variants variants = new Variants(program, Cache.ofUser());
    Sandbox sandbox = Sandbox.confined(List.of(folder), Limits.DEFAULT);
    target = new Target(variants, sandbox, Arguments.of());
    triage = Triage.of(variants, sandbox);
    code = new Code(program);
    source = Files.readAllLines(folder.resolve("numbers.c"));
  }

  @AfterAll
  static void close() {
    triage.close();
  }

  @Test
  void aProductThatWrapsExplainsASmallBlock() throws IOException {
    assertThat(clues("i\0\200\0\0\1\200\0\0").getFirst())
        .isEqualTo(
            new Told(
                "product",
                1,
                "width * height * 4 wraps (width = 32768, height = 32769)",
                "width * height >= 1073741824"));
  }

  @Test
  void aDifferenceThatWrapsExplainsALongLoop() throws IOException {
    assertThat(clues("p\2\0\0\0").getFirst())
        .isEqualTo(new Told("difference", 1, "total - 4 wraps (total = 2)", "total <= 3"));
  }

  @Test
  void aTruncationExplainsASmallBlock() throws IOException {
    assertThat(clues("t\3\0\1\0").getFirst())
        .isEqualTo(
            new Told(
                "truncation",
                1,
                "wanted + 1 does not fit in 16 bits (wanted = 65539)",
                "wanted + 1 >= 65536"));
  }

  @Test
  void aSumThatWrapsGetsPastItsCheck() throws IOException {
    assertThat(clues("r\10\0\0\0\377\377\377\377").getFirst())
        .isEqualTo(new Told("sum", 1, "start + count wraps (start = 8, count = 4294967295)", ""));
  }

  @Test
  void aSignedCheckLetsANegativeIndexThrough() throws IOException {
    assertThat(clues("n\377").getFirst())
        .isEqualTo(
            new Told(
                "signed",
                1,
                "slot < 16 lets through slot = -1, which must be at least 0",
                "slot < 0"));
  }

  @Test
  void aCheckOfAGlobalsIndexIsOffByOne() throws IOException {
    assertThat(clues("e\20").getFirst())
        .isEqualTo(
            new Told(
                "edge", 1, "n <= 16 lets through n = 16, which must be at most 15", "n >= 16"));
  }

  @Test
  void aParsedLengthMustFitTheStackBuffer() throws IOException {
    assertThat(clues("l30").getFirst())
        .extracting(Told::line, Told::condition)
        .containsExactly("loose", "length >= 17");
  }

  @Test
  void aHashIsNoOverflow() throws IOException {
    assertThat(clues("hello, world"))
        .noneMatch(it -> it.evidence.contains("wraps") || it.evidence.contains("does not fit"))
        .anyMatch(it -> it.line.equals("bucket") && it.condition.endsWith(">= 16"));
  }

  @Test
  void aDivisorHasAnAngelicValue() throws IOException {
    assertThat(clues("d0"))
        .anyMatch(it -> it.line.equals("count") && it.condition.equals("in[1] - 48 == 0"));
  }

  @Test
  void anAssertionAsksMoreThanTheCheckBeforeIt() throws IOException {
    assertThat(clues("a\11").getFirst())
        .extracting(Told::line, Told::condition)
        .containsExactly("depth", "depth >= 8");
  }

  @Test
  void aUseAfterFreeNamesThePointerAndTheBranch() throws IOException {
    List<Told> clues = clues("sx");
    assertThat(clues.getFirst().line).isEqualTo("frees");
    assertThat(clues.getFirst().evidence)
        .startsWith("kept still points to the block after this, and is used");
    assertThat(clues)
        .anyMatch(it -> it.line.equals("decides") && it.condition.equals("in[1] == 120"));
  }

  @Test
  void aDoubleFreeIsDecidedByAComparisonOfMemory() throws IOException {
    assertThat(clues("sxagain"))
        .anyMatch(it ->
            it.line.equals("again") && it.evidence.startsWith("the block is freed again only"));
  }

  @Test
  void aNullDereferenceHasItsNearestBranch() throws IOException {
    assertThat(clues("0zp"))
        .anyMatch(it -> it.line.equals("prints") && it.condition.equals("in[2] == 112"));
  }

  @Test
  void aFormatFromTheInputCanHoldAnything() throws IOException {
    assertThat(clues("f%s%s%s%s%s%s%s%s%s%s%s%s%s%s").getFirst())
        .isEqualTo(
            new Told(
                "format",
                1,
                "the input chooses the format text, and no check that the solver can follow keeps %n out of it",
                ""));
  }

  @Test
  void aTimeOutKeepsTheOtherCluesAndSaysSo() throws IOException {
    List<Told> clues = replay("x0123456789abcdefz");
    assertThat(missing).singleElement().asString().contains("solver timed out");
    assertThat(clues).anyMatch(it -> it.line.equals("scrambled"));
  }

  @Test
  void theMethodWorksAloneAndItsBoundIsTestedAsAGuard() throws IOException {
    Programs.write(folder, "crash", "e\20");
    Programs.write(folder, "valid", "e\17");
    Cli.Result result =
        Cli.run(
            folder, "explain", "--method", "symbolic", "-i", "valid", "crash", "--", "./numbers");
    assertThat(result.out())
        .as(result.err())
        .contains("n >= 16", "which must be at most 15", "changes 0 of 1 valid runs");
  }

  private List<Told> clues(String bytes) throws IOException {
    List<Told> clues = replay(bytes);
    assertThat(missing).isEmpty();
    return clues;
  }

  /** The strongest first. */
  private List<Told> replay(String bytes) throws IOException {
    TestCase input = new TestCase(Arguments.of(), bytes.getBytes(ISO_8859_1));
    Fault fault = triage.confirm(input).orElseThrow();
    try (Recorder.Take take =
        new Recorder(target, fault.kind(), Effort.USUAL.mostEvents()).record(input)) {
      Autopsy autopsy =
          new Autopsy(History.replay(take.recording(), code, 0), fault, take.run().address(), code);
      Crash crash = Crash.of(input, fault, code, autopsy.violation());
      return SymbolicReplay.clues(crash, missing::add).stream()
          .sorted(Comparator.comparingDouble(Clue::strength).reversed())
          .map(clue ->
              new Told(
                  source.get(clue.step().instruction().line() - 1).replaceAll(".*/\\* | \\*/", ""),
                  clue.strength(),
                  clue.evidence(),
                  clue.condition() == null
                      ? ""
                      : clue.condition().text(crash.expressions()).text()))
          .toList();
    }
  }
}
