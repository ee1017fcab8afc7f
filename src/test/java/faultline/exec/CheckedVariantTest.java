package faultline.exec;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.confine.Launch;
import faultline.confine.Sandbox;
import faultline.exec.Executor.Tracing;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.Limits;
import faultline.model.TestCase;
import faultline.store.Cache;
import faultline.testing.Programs;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The checked variant of {@code errors.cc}, beside an ordinary AddressSanitizer build. */
class CheckedVariantTest {
  private static final String ERRORS = "hdsgmfcrnlp";
  private static final String INPUTS = "-" + ERRORS + "N-";
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Sandbox SANDBOX = Sandbox.confined(List.of(), Limits.DEFAULT);

  @TempDir static Path project;
  private static Target target;

  /** The archive has the one real definition of a C99 inline function, which -O2 never needs. */
  @BeforeAll
  static void build() throws IOException {
    String inline = "inline int sum(int a, int b) { return a + b; }\n";
    Programs.write(project, "sum.c", inline + "extern int sum(int, int);");
    Programs.write(project, "twice.c", inline + "int twice(int n) { return sum(n, n); }");
    Programs.shell(project, "cc -O2 -c sum.c twice.c && ar rc libtwice.a sum.o twice.o");
    Path program = Programs.buildResource(project, "exec/errors.cc", "-O2", "-w", "libtwice.a");
    Programs.shell(
        project,
        Programs.CLANG.tool("clang++") + " -w -fsanitize=address errors.cc libtwice.a -o ordinary");
    target =
        new Target(new Variants(Program.open(program), Cache.ofUser()), SANDBOX, Arguments.of());
  }

  @Test
  void catchesWhatAnOrdinaryBuildDoes() throws IOException {
    Launch ordinary = Launch.of(project.resolve("ordinary"), Arguments.of());
    StringBuilder caught = new StringBuilder();
    for (byte letter : INPUTS.getBytes(US_ASCII)) {
      if (SANDBOX.run(ordinary, new byte[] {letter}, PATIENCE).output().contains("Sanitizer")) {
        caught.append((char) letter);
      }
    }
    assertThat(caught).hasToString(ERRORS);
    assertThat(caughtBy(target.checkedThoroughly(PATIENCE))).isEqualTo(ERRORS);
  }

  @Test
  void fromASnapshotMissesOnlyLeaksAndUseAfterReturn() throws IOException {
    assertThat(caughtBy(target.checked(PATIENCE))).isEqualTo(ERRORS.replaceAll("[lr]", ""));
  }

  @Test
  void theOtherVariantsLinkAndRunWithoutTheSanitizer() throws IOException {
    assertThat(caughtBy(target.fast(PATIENCE, _ -> {}))).doesNotContain("-", "p");
    assertThat(caughtBy(target.comparing(PATIENCE))).doesNotContain("-", "p");
  }

  private static String caughtBy(Executor executor) throws IOException {
    try (executor) {
      StringBuilder caught = new StringBuilder();
      for (byte letter : INPUTS.getBytes(US_ASCII)) {
        TestCase input = new TestCase(Arguments.of(), new byte[] {letter});
        if (!executor.run(input, 1_000_000, Tracing.NEVER).exited()) {
          caught.append((char) letter);
        }
      }
      return caught.toString();
    }
  }
}
