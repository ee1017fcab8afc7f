package faultline.confine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.model.Arguments;
import faultline.model.Limits;
import faultline.model.UserError;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program gets, and what its caller learns. */
class SandboxTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Path BASH = Path.of("/bin/bash");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void tellsAnExitFromASignalAndAHang(boolean confined) throws IOException {
    Sandbox sandbox = sandbox(confined);
    assertThat(run(sandbox, "exit 139").ending()).isEqualTo(new Run.Exited(139));
    assertThat(run(sandbox, "kill -SEGV $$").ending()).isEqualTo(new Run.Signalled(11));
    Run hang = sandbox.run(bash("exec sleep 30"), new byte[0], Duration.ofMillis(100));
    assertThat(hang.ending()).isEqualTo(new Run.TimedOut());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void givesTheInputAsAFileOrOnStandardInput(boolean confined) throws IOException {
    assertThat(run(sandbox(confined), "cat").output()).isEqualTo("bytes");
    assertThat(run(sandbox(confined), "cat - \"${1#*=}\"", "--in=@@").output()).isEqualTo("bytes");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void relativePathsKeepTheirPlace(boolean confined) throws IOException {
    Programs.write(folder, "conf/a b.ini", "one ");
    Programs.write(folder, "data/table", "two ");
    Programs.write(folder, "build/stale", "");
    Run run =
        run(
            sandbox(confined),
            "cat \"${1#*=}\" $2/table; echo three >$3; cat $3",
            "--config=conf/a b.ini",
            "data",
            "build/out");
    assertThat(run.output()).isEqualTo("one two three\n");
    assertThat(folder.resolve("build/out")).doesNotExist();
  }

  @Test
  void aWordThatTheUserDidNotTypeShowsNothing() throws IOException {
    Programs.write(folder, "typed", "shown");
    String secret = Programs.write(folder, "private", "hidden").toString();
    Sandbox sandbox = sandbox(true).showingPathsOf(Arguments.of("typed"));
    Run run = run(sandbox, "cat \"$@\" 2>&-", "private", secret, "typed");
    assertThat(run.output()).isEqualTo("shown");
  }

  @Test
  void aWordThatOnlyLooksLikeAPathShowsNothing() throws IOException {
    Programs.write(folder, "diary", "");
    Run run =
        run(
            sandbox(true),
            "echo \"$@\"; ls . " + folder + " 2>&-",
            ".",
            "..",
            "/",
            "/tmp",
            "/needle/",
            "");
    assertThat(run.output()).startsWith(". .. / /tmp /needle/ \n").doesNotContain("diary");
  }

  @Test
  void theUsersOwnFileNamedInputIsNotTheInput() throws IOException {
    Programs.write(folder, "input/rules", "rules ");
    assertThat(run(sandbox(true), "cat $1 $2", "input/rules", "@@").output())
        .isEqualTo("rules bytes");
  }

  @Test
  void anAbsoluteOutputLandsInScratch() throws IOException {
    Path out = folder.resolve("new.png");
    assertThat(run(sandbox(true), "echo $1 >$1; cat $1", out.toString()).output())
        .isEqualTo("/scratch/new.png\n");
    assertThat(out).doesNotExist();
  }

  @Test
  void pathsMayLeadUpwardsOrThroughLinks() throws IOException {
    Path table = Programs.write(folder, "elsewhere/table", "rows ");
    Path project = Files.createDirectory(folder.resolve("project"));
    Path link = Files.createSymbolicLink(project.resolve("link"), table);
    Sandbox sandbox = Sandbox.confined(List.of(project), Limits.DEFAULT).from(project);
    assertThat(run(sandbox, "cat $1", "../elsewhere/table").output()).isEqualTo("rows ");
    assertThat(run(sandbox, "cat $1 $2", "link", link.toString()).output()).isEqualTo("rows rows ");
  }

  @Test
  void theReportIsApartFromAnyAmountOfOutput() throws IOException {
    Run run =
        run(
            sandbox(true),
            "echo found >$1.7; head -c 5000000 /dev/zero; echo last >&2",
            Run.REPORT);
    assertThat(run.report().strip()).isEqualTo("found");
    assertThat(run.output()).endsWith("last\n").hasSizeLessThan(1 << 20);
  }

  @Test
  void addressesRepeat() throws IOException {
    String script = "grep -e stack -e heap /proc/self/maps";
    assertThat(run(sandbox(true), script).output())
        .contains("[stack]")
        .isEqualTo(run(sandbox(true), script).output());
  }

  @Test
  void aServerOutlivesTheThreadThatStartedIt() throws Exception {
    Path shared = Programs.write(folder, "shared", "");
    Arguments script = Arguments.of("-c", "read word; echo $word >" + shared + "; echo $0 $GIVEN");
    Launch launch =
        new Launch(BASH, "original", script, Map.of("GIVEN", "it's"), List.of(), List.of(shared));
    FutureTask<Confined> start = new FutureTask<>(() -> sandbox(true).start(launch));
    Thread.ofPlatform().start(start).join();
    try (Confined server = start.get()) {
      server.stdin().write("ring\n".getBytes(UTF_8));
      server.stdin().flush();
      assertThat(server.stdout()).hasContent("original it's");
      assertThat(shared).hasContent("ring");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void closingEndsEverythingInside(boolean confined) throws Exception {
    List<Long> before = Proc.family(ProcessHandle.current().pid());
    List<Long> inside;
    try (Confined program = sandbox(confined).start(bash("setsid sleep 30 & echo; sleep 30"))) {
      assertThat(program.stdout().read()).isEqualTo('\n');
      inside = new ArrayList<>(Proc.family(ProcessHandle.current().pid()));
      inside.removeAll(before);
    }
    assertThat(inside).hasSizeGreaterThan(1).allMatch(pid -> Proc.residentBytes(pid) == 0);
  }

  @Test
  void aSandboxThatCannotBeBuiltNamesTheCure() {
    Launch launch =
        new Launch(
            BASH, "bash", Arguments.of(), Map.of(), List.of(), List.of(folder.resolve("missing")));
    assertThatThrownBy(() -> sandbox(true).start(launch))
        .isInstanceOf(UserError.class)
        .hasMessageContainingAll("missing", "docs/confinement.md");
  }

  @Test
  void secretsAreWhatNotEveryoneMayRead() throws IOException {
    Path key = Programs.write(folder, "key", "");
    Path vault = Programs.write(folder, "vault/inner", "").getParent();
    for (Path path : List.of(folder, Programs.write(folder, "public", ""), key, vault)) {
      boolean secret = path.equals(key) || path.equals(vault);
      Files.setPosixFilePermissions(
          path, PosixFilePermissions.fromString(secret ? "rwxr-x---" : "rwxr-xr-x"));
    }
    assertThat(Secrets.under(folder)).containsExactlyInAnyOrder(key, vault);
  }

  private Sandbox sandbox(boolean confined) {
    return (confined
            ? Sandbox.confined(List.of(), Limits.DEFAULT)
            : Sandbox.unconfined(Limits.DEFAULT))
        .from(folder);
  }

  private static Run run(Sandbox sandbox, String script, String... arguments) throws IOException {
    return sandbox.run(bash(script, arguments), "bytes".getBytes(UTF_8), PATIENCE);
  }

  private static Launch bash(String script, String... arguments) {
    List<String> words = new ArrayList<>(List.of("-c", script, "bash"));
    words.addAll(List.of(arguments));
    return Launch.of(BASH, new Arguments(words));
  }
}
