package faultline.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import faultline.model.UserError;
import faultline.store.Cache;
import faultline.store.Disks;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Runs the programs of the toolchain, and others that faultline trusts. */
public final class Tools {
  /** A tool ended with a status other than 0, and not for a full disk. */
  public static final class Failure extends IOException {
    private static final long serialVersionUID = 1;

    private final String printed;

    private Failure(Path tool, String printed) {
      super(tool.getFileName() + " failed:\n" + printed);
      this.printed = printed;
    }

    public String ending() {
      return Tools.ending(printed);
    }
  }

  private static final int LAST_LINES = 12;
  private static final int LAST_BYTES = 2000;

  /**
   * Runs its arguments, and ends its own process group if its standard input ends first. That is a
   * pipe which only faultline holds. A moment's notice lets git remove its lock files.
   */
  private static final String KEEPER =
      """
      exec 3<&0 </dev/null
      { trap '' TERM; read -r _ <&3; kill -TERM 0; sleep 0.1; kill -KILL 0; } >/dev/null 2>&1 &
      "$@" 3<&-
      status=$?
      { kill -KILL $!; wait; } 2>/dev/null
      exit $status
      """;

  private static final Set<Process> running = ConcurrentHashMap.newKeySet();

  private Tools() {}

  /** Has the tools that are running fail, as the terminal's Ctrl-C would if it reached them. */
  public static void interruptAll() {
    for (Process process : running) {
      try {
        process.getOutputStream().close();
      } catch (IOException _) {
        // It has ended already.
      }
    }
  }

  /** The same for a log. */
  public static String ending(Path log) throws IOException {
    try (InputStream in = Files.newInputStream(log)) {
      in.skipNBytes(Math.max(0, Files.size(log) - LAST_BYTES));
      return ending(new String(in.readAllBytes(), UTF_8));
    }
  }

  /** The program of this name on PATH, whose Debian package has the same name. */
  public static Path find(String name) {
    return Executables.find(Path.of(name))
        .map(Path::toAbsolutePath)
        .orElseThrow(() ->
            new UserError("%s is not installed. Run: sudo apt-get install %1$s".formatted(name)));
  }

  /** The last lines that a program printed, where its complaint is, without colours. */
  public static String ending(String printed) {
    List<String> lines =
        printed
            .replaceAll("\033[\\[(][\\d;?]*[a-zA-Z]|[\016\017]", "")
            .lines()
            .filter(line -> !line.isBlank())
            .toList();
    return String.join("\n", lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size()));
  }

  /** Returns all that {@code tool} printed, or throws with it if the tool failed. */
  public static String run(Path tool, List<String> arguments) throws IOException {
    List<String> command = Stream.concat(Stream.of(tool.toString()), arguments.stream()).toList();
    return run(new ProcessBuilder(command));
  }

  /** The same for a command with a folder or an environment of its own. */
  public static String run(ProcessBuilder command) throws IOException {
    Path tool = Path.of(command.command().getFirst());
    Process process = tethered(command).start();
    running.add(process);
    try (OutputStream _ = process.getOutputStream();
        InputStream output = process.getInputStream()) {
      String printed = new String(output.readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        requireNoFullDisk(printed);
        throw new Failure(tool, printed.strip());
      }
      return printed;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(tool.getFileName() + " was interrupted");
    } finally {
      running.remove(process);
    }
  }

  /** For a tool that has failed, before that is held against the code that it was given. */
  public static void requireNoFullDisk(String printed) throws IOException {
    Disks.requireNoComplaint(printed);
    Disks.requireRoom(Disks.temporary(), Cache.ofUser().root());
  }

  /**
   * Has the command, and all that it starts, end when its standard input is closed or faultline is
   * killed. A Ctrl-C at the terminal does not reach it. Its two outputs become one, and its
   * temporary files go where faultline's do.
   */
  public static ProcessBuilder tethered(ProcessBuilder command) {
    List<String> words = new ArrayList<>(List.of("setsid", "/bin/sh", "-c", KEEPER, "sh"));
    words.addAll(command.command());
    command.environment().put("TMPDIR", Disks.temporary().toString());
    return command.command(words).redirectErrorStream(true);
  }
}
