package faultline.confine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What a program cannot do, tried by {@code probe.c} on things that the test has set up. */
@ParameterizedClass
@EnumSource
@Timeout(45) // Sooner than the probe ends by itself.
class ConfinementTest {
  enum User {
    CURRENT,
    /** Root and other users are confined by different means, so root tests both. */
    NOBODY
  }

  @TempDir static Path home;
  @Parameter User user;
  private Path work;

  @BeforeAll
  static void buildProbe() throws IOException {
    Path source = Path.of("src/test/resources/faultline/confine/probe.c").toAbsolutePath();
    Path target = Path.of("target").toAbsolutePath();
    Programs.shell(
        home,
        "mkdir -p project classes; cc -w -O0 %s -o project/probe; cp -r %s/* %s/* classes; chmod -R a+rX ."
            .formatted(source, target.resolve("classes"), target.resolve("test-classes")));
  }

  @BeforeEach
  void makeWorkingFolder() throws IOException {
    assumeTrue(user == User.CURRENT || System.getProperty("user.name").equals("root"));
    work = owned(Files.createTempDirectory(home, "work"));
  }

  @Test
  void aFileOutsideIsOutOfReach() throws IOException {
    Path file = owned(Programs.write(work, "diary", "private"));
    var permissions = Files.getPosixFilePermissions(file);
    for (String action : List.of("read", "chmod", "remove")) {
      assertThat(probe(file, action)).as(action).isEqualTo("refused");
    }
    probe(file, "write");
    assertThat(file).hasContent("private");
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(permissions);
  }

  @Test
  void theProjectIsReadOnlyEvenWherePrivateToItsOwner() throws IOException {
    Path file = owned(Programs.write(home, "project/" + user, "source"));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    assertThat(probe(file, "read")).isEqualTo("done");
    for (String action : List.of("write", "chmod", "remove")) {
      assertThat(probe(file, action)).as(action).isEqualTo("refused");
    }
    assertThat(file).hasContent("source");
  }

  @Test
  void accessAgreesWithOpenInAPrivateFolder() throws IOException {
    Path file = owned(Programs.write(home, "project/private-" + user + "/data", "table"));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Files.setPosixFilePermissions(
        owned(file.getParent()), PosixFilePermissions.fromString("rwx------"));
    assertThat(probe(file, "access")).isEqualTo("done");
    assertThat(probe(owned(Programs.write(work, "diary", "")), "access")).isEqualTo("refused");
  }

  @Test
  void noCapabilityIsKeptButThatForReading() {
    long dacOverride = 1 << 1;
    for (String set : List.of("CapPrm:", "CapInh:")) {
      assertThat(Long.parseLong(probe(set, "rights"), 16) & ~dacOverride).as(set).isZero();
    }
  }

  @Test
  void aNamedFileIsAPrivateCopy() throws IOException {
    Path file = owned(Programs.write(work, "out.aiff", "old"));
    assertThat(probe("", "rewrite-argument", "out.aiff")).isEqualTo("old done");
    assertThat(probe("", "rewrite-argument", file.toString())).isEqualTo("old done");
    assertThat(file).hasContent("old");
  }

  @Test
  void aListenerIsOutOfReach() throws IOException {
    Path path = home.resolve("project/socket-" + user);
    try (ServerSocketChannel tcp = ServerSocketChannel.open();
        ServerSocketChannel unix = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      tcp.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).configureBlocking(false);
      unix.bind(UnixDomainSocketAddress.of(path)).configureBlocking(false);
      assertThat(probe(tcp.socket().getLocalPort(), "tcp")).isEqualTo("refused");
      assertThat(probe(owned(path), "unix")).isEqualTo("refused");
      assertThat(tcp.accept()).isNull();
      assertThat(unix.accept()).isNull();
    }
    assertThat(probe("", "pairs")).isEqualTo("done\nrefused");
  }

  @Test
  void aProcessOutsideIsOutOfReach() throws IOException {
    Process bystander = new ProcessBuilder(asUser("sleep", "60")).start();
    try {
      probe(bystander.pid(), "signal");
      assertThat(bystander.isAlive()).isTrue();
    } finally {
      bystander.destroy();
    }
  }

  @Test
  void theEnvironmentIsScrubbed() {
    assertThat(probe("USERS_OWN", "getenv")).isEqualTo("refused");
  }

  @Test
  void thereAreNoNewUserNamespaces() {
    assertThat(probe("", "namespace")).isEqualTo("refused");
  }

  @Test
  void aProgramCanInspectItself() {
    assertThat(probe("/proc/self/pagemap", "read")).isEqualTo("done");
  }

  @Test
  void processesAreLimited() {
    assertThat(Integer.valueOf(probe("", "fork"))).isBetween(8, Driver.LIMITS.processes());
  }

  @Test
  void diskIsLimited() {
    assertThat(Integer.valueOf(probe(".", "fill"))).isBetween(6, 8);
    assertThat(Integer.valueOf(probe("/tmp", "fill"))).isBetween(6, 8);
    assertThat(probe("/dev/shm", "fill")).isEqualTo("0");
  }

  @Test
  void memoryIsLimitedAndSharedPagesCountOnce() {
    assertThat(probe(200, "hold", "long")).isEqualTo("OutOfMemory[]");
    assertThat(probe(50, "hold")).isEqualTo("done");
  }

  @Test
  void killingFaultlineLeavesNoProcess() throws Exception {
    Process jvm = driver("confined", "", "linger").start();
    BufferedReader out = jvm.inputReader();
    assertThat(List.of(out.readLine(), out.readLine()))
        .containsExactly(Sandbox.SCRATCH, "lingering");
    List<Long> inside = Proc.family(jvm.pid());
    assertThat(inside).hasSizeGreaterThan(3);
    assertThat(inside.stream().skip(1).map(ConfinementTest::session))
        .as("out of reach of the terminal's Ctrl-C")
        .doesNotContain(session(jvm.pid()));

    jvm.destroyForcibly();
    while (inside.stream().anyMatch(pid -> Proc.residentBytes(pid) > 0)) {
      Thread.sleep(20);
    }
  }

  @Test
  void killingAnUnconfinedFaultlineLeavesNoProcessOrFolder() throws Exception {
    Process jvm = driver("unconfined", "", "linger").start();
    BufferedReader out = jvm.inputReader();
    Path scratch = Path.of(out.readLine());
    assertThat(out.readLine()).isEqualTo("lingering");
    List<Long> inside = Proc.family(jvm.pid());
    assertThat(scratch).isDirectory();

    jvm.destroyForcibly();
    while (Files.exists(scratch) || inside.stream().anyMatch(pid -> Proc.residentBytes(pid) > 0)) {
      Thread.sleep(20);
    }
  }

  private static String session(long pid) {
    try {
      return Files.readString(Path.of("/proc/" + pid + "/stat")).split(" ", -1)[5];
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private String probe(Object object, String... arguments) {
    Cli.Result result = Cli.run(driver("confined", object.toString(), arguments));
    assertThat(result.status()).as(result.err()).isZero();
    return result.out().strip();
  }

  private ProcessBuilder driver(String mode, String input, String... arguments) {
    List<String> words =
        asUser(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:-UsePerfData",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            home.resolve("classes").toString(),
            Driver.class.getName(),
            mode,
            home.resolve("project/probe").toString(),
            input);
    words.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(words).directory(work.toFile());
    builder.environment().put("USERS_OWN", "1");
    return builder;
  }

  private List<String> asUser(String... command) {
    List<String> words = new ArrayList<>();
    if (user == User.NOBODY) {
      words.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    words.addAll(List.of(command));
    return words;
  }

  private Path owned(Path path) throws IOException {
    return user == User.NOBODY ? Files.setAttribute(path, "unix:uid", 65534) : path;
  }
}
