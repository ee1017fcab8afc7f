package faultline.confine;

import static java.nio.charset.StandardCharsets.UTF_8;

import faultline.model.Limits;
import faultline.model.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * The terms on which a program runs: what it may read and how much it may use. Immutable; each
 * start makes a new, empty place.
 *
 * <p>Inside, {@link #SCRATCH} and {@code /tmp} are the only folders to write to. Files and folders
 * that the command line names by a relative path are in the scratch folder from the start. Sockets
 * and {@code memfd_create} are refused (see {@link SyscallFilter}).
 */
public final class Sandbox {
  /** The working and home folder of a confined program. */
  public static final String SCRATCH = "/scratch";

  /** Where {@code @@} points for a confined program. */
  public static final String INPUT = inputIn(SCRATCH);

  private static final String PATH = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin";

  /**
   * The last step before the program: say that the set-up worked, and wait for an answer. A
   * faultline that is killed before the kernel knows to kill the sandbox with it never answers.
   */
  private static final String HANDSHAKE = "echo && read -r || exit";

  /** The kernel kills a sandbox when the <em>thread</em> that started it ends. This one stays. */
  private static final Executor PARENT =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("sandbox-parent").daemon().factory());

  private final Supplier<Isolation> isolations;
  private final Limits limits;
  private final Path workingFolder;

  private Sandbox(Supplier<Isolation> isolations, Limits limits, Path workingFolder) {
    this.isolations = isolations;
    this.limits = limits;
    this.workingFolder = workingFolder;
  }

  /** Where confinement cannot be had, {@link #start} throws a {@link UserError} with the cure. */
  public static Sandbox confined(List<Path> readable, Limits limits) {
    Isolation isolation = new Bubblewrap(List.copyOf(readable), limits);
    return new Sandbox(() -> isolation, limits, Path.of("").toAbsolutePath());
  }

  /** Keeps the limits and a scratch folder, and protects nothing. Only for a user who asks. */
  public static Sandbox unconfined(Limits limits) {
    return new Sandbox(NoIsolation::inNewFolder, limits, Path.of("").toAbsolutePath());
  }

  /** The same, with relative paths on a command line taken from {@code folder}. */
  public Sandbox from(Path folder) {
    return new Sandbox(isolations, limits, folder.toAbsolutePath().normalize());
  }

  public Limits limits() {
    return limits;
  }

  /** Returns once the sandbox stands and the program is about to be loaded. */
  public Confined start(Launch launch) throws IOException {
    Isolation isolation = isolations.get();
    NamedPaths named =
        new NamedPaths(launch.arguments(), workingFolder, Path.of(isolation.scratch()));
    List<String> words = new ArrayList<>(List.of(launch.name()));
    words.addAll(named.arguments().withInput(inputIn(isolation.scratch())));

    String script =
        String.join(
            "\n",
            "ulimit -c 0 -f " + (limits.diskBytes() >> 10) + " 2>&-",
            isolation.ownLimits(),
            "export " + Shell.join(environment(launch, isolation.scratch())),
            HANDSHAKE,
            "exec -a \"$0\" " + Shell.quote(launch.executable().toString()) + " \"$@\"");
    List<String> command = new ArrayList<>(List.of("bash", "-c", script));
    command.addAll(words);

    Process process = spawn(isolation.script(launch, named, command));
    Confined confined = new Confined(process, isolation, List.copyOf(words), limits);
    try {
      if (confined.stdout().read() < 0) {
        String complaint = new String(confined.stderr().readAllBytes(), UTF_8).strip();
        if (complaint.isEmpty()) {
          throw new IOException("the sandbox was killed as it started");
        }
        throw new UserError(isolation.explain(complaint));
      }
      confined.stdin().write('\n');
      confined.stdin().flush();
      return confined;
    } catch (IOException | UserError e) {
      confined.close();
      throw e;
    }
  }

  static String inputIn(String scratch) {
    return scratch + "/input";
  }

  /** Of the user's locale only the encoding is kept: it decides which code handles text. */
  private static List<String> environment(Launch launch, String scratch) {
    String locale = System.getProperty("native.encoding").equals("UTF-8") ? "C.UTF-8" : "C";
    Map<String, String> variables =
        new TreeMap<>(Map.of("PATH", PATH, "HOME", scratch, "TMPDIR", scratch, "LANG", locale));
    variables.putAll(launch.environment());
    return variables.entrySet().stream().map(Object::toString).toList();
  }

  /** In a session of its own, where a Ctrl-C at the terminal does not reach it. */
  private static Process spawn(String script) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("setsid", "bash", "-c", script);
    builder.environment().clear();
    // Without SHELL, bash spends a millisecond on looking the user up.
    builder.environment().putAll(Map.of("PATH", PATH, "SHELL", "/bin/sh"));
    Supplier<Process> start =
        () -> {
          try {
            return builder.start();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    try {
      return CompletableFuture.supplyAsync(start, PARENT).join();
    } catch (CompletionException e) {
      throw new IOException("cannot start a sandbox: " + e.getMessage(), e);
    }
  }
}
