package faultline.triage;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.confine.Launch;
import faultline.confine.Run;
import faultline.confine.Sandbox;
import faultline.model.Arguments;
import faultline.model.Fault;
import faultline.model.Limits;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/**
 * Real reports of AddressSanitizer and gdb, damaged. A program that overwrites memory can garble
 * its own report, and a long one is cut off.
 */
class ReportParsingTest {
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\W");
  private static final List<String> NONSENSE =
      List.of(
          "",
          "\n",
          "\r",
          "\0",
          "\"",
          "(",
          ")",
          "é",
          "\u001b[2J",
          "-1",
          "9".repeat(25),
          "f".repeat(25),
          "0x" + "f".repeat(25),
          " (/",
          "(/x+0x");

  private static final List<String> reports = new ArrayList<>();
  private static final Symbolizer symbolizer =
      new Symbolizer(() -> Programs.CLANG.tool("llvm-symbolizer"));

  @BeforeContainer
  static void crash() throws IOException {
    Path program =
        Bugs.Build.CLANG_ASAN.in(Path.of("target/test-programs/reports").toAbsolutePath());
    Sandbox sandbox = Sandbox.confined(List.of(program.getParent()), Limits.DEFAULT);
    Subject subject = ForeignSubject.of(program);
    Launch launch =
        subject.launch(
            Subject.Check.SANITIZED, Arguments.of(), Sanitizers.environment(Limits.DEFAULT, true));
    for (String input : "h s g u n w l M".split(" ", -1)) {
      reports.add(sandbox.run(launch, input.getBytes(US_ASCII), Duration.ofMinutes(1)).report());
    }
    Launch debugged = Gdb.find().orElseThrow().watching(launch);
    reports.add(sandbox.run(debugged, new byte[] {'n'}, Duration.ofMinutes(1)).report());
  }

  @AfterContainer
  static void stopSymbolizer() {
    symbolizer.close();
  }

  @Provide
  Arbitrary<String> whole() {
    return Arbitraries.of(reports);
  }

  @Provide
  Arbitrary<String> damaged() {
    return Arbitraries.randomValue(random -> {
      String report = reports.get(random.nextInt(reports.size()));
      // What is parsed stands near the top; the rest is a map of the shadow memory.
      List<String> tokens =
          new ArrayList<>(
              TOKEN.matcher(report).results().limit(700).map(MatchResult::group).toList());
      for (int edits = 1 + random.nextInt(20); edits > 0; edits--) {
        int at = random.nextInt(tokens.size());
        String nonsense = NONSENSE.get(random.nextInt(NONSENSE.size()));
        tokens.set(at, random.nextBoolean() ? nonsense : tokens.get(at) + nonsense);
      }
      return String.join("", tokens.subList(0, tokens.size() - random.nextInt(tokens.size()) / 2));
    });
  }

  @Property(seed = "1", tries = 3000)
  void aDamagedReportGivesAFaultOrNone(@ForAll("damaged") String report) throws IOException {
    read(report)
        .ifPresent(fault -> {
          assertThat(fault.group()).matches("\\p{XDigit}{10}");
          assertThat(fault.detail()).doesNotContain("\n");
        });
  }

  @Property(seed = "2", tries = 300)
  void aDamagedReportDoesNotSpoilTheNext(
      @ForAll("damaged") String damaged, @ForAll("whole") String whole) throws IOException {
    read(damaged);

    assertThat(read(whole).orElseThrow().place().file()).endsWith("/bugs.c");
  }

  private static Optional<Fault> read(String report) throws IOException {
    Run run = new Run(new Run.Exited(1), "", report);
    return Sanitizers.read(run, symbolizer).or(() -> Gdb.read(run)).map(Grouping::faultOf);
  }
}
