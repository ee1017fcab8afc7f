package faultline.confine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Both ends of a run on one input. A shell inside the sandbox stores the input, runs the program
 * and hands back the reports, since the scratch folder is gone when the sandbox is.
 */
final class SingleRun {
  private static final int KEPT_BYTES = 256 << 10;

  /** How long a sanitizer or debugger may take over the stack of a program that hangs. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  private static final Executor PIPES =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("sandbox-pipe").daemon().factory());

  private SingleRun() {}

  /**
   * Answers on standard output with three fields, NUL between them: the shell's remark, which it
   * makes only if a signal ended the program; the status; the reports.
   */
  static String script(String exec, String input, boolean onStdin, String report) {
    return """
    cat >%1$s || exit
    exec 3>&2 2>&1
    (%2$s <%3$s >&3 2>&3 3>&-)
    printf '\\0%%d\\0' $?
    for file in %4$s*; do [ -f "$file" ] && all+="$(<"$file")"$'\\n'; done 2>&-
    echo "${all::100000}"
    """
        .formatted(
            Shell.quote(input),
            exec,
            onStdin ? Shell.quote(input) : "/dev/null",
            Shell.quote(report));
  }

  static Run finish(Confined shell, byte[] input, Duration time) throws IOException {
    CompletableFuture<String> answer = tail(shell.stdout());
    CompletableFuture<String> output = tail(shell.stderr());
    try (OutputStream stdin = shell.stdin()) {
      stdin.write(input);
    }
    boolean inTime;
    try {
      inTime = shell.waitFor(time);
      if (!inTime) {
        shell.abortInnermost();
        shell.waitFor(GRACE);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while the program ran");
    }
    shell.kill();

    String[] fields = answer.join().split("\0", 3);
    Run.Ending ending;
    if (shell.exceededMemory()) {
      ending = new Run.OutOfMemory();
    } else if (!inTime) {
      ending = new Run.TimedOut();
    } else if (fields.length < 3) { // The program killed the shell.
      ending = new Run.Exited(shell.exitStatus());
    } else {
      int status = Integer.parseInt(fields[1]);
      boolean signalled = status > 128 && !fields[0].isEmpty();
      ending = signalled ? new Run.Signalled(status - 128) : new Run.Exited(status);
    }
    return new Run(ending, output.join(), fields.length < 3 ? "" : fields[2]);
  }

  private static CompletableFuture<String> tail(InputStream pipe) {
    return CompletableFuture.supplyAsync(() -> readTail(pipe), PIPES);
  }

  private static String readTail(InputStream pipe) {
    byte[] kept = new byte[4096];
    int length = 0;
    try {
      for (int n; (n = pipe.read(kept, length, kept.length - length)) >= 0; ) {
        length += n;
        if (length == 2 * KEPT_BYTES) {
          System.arraycopy(kept, KEPT_BYTES, kept, 0, KEPT_BYTES);
          length = KEPT_BYTES;
        } else if (length == kept.length) {
          kept = Arrays.copyOf(kept, 2 * length);
        }
      }
    } catch (IOException _) {
      // The sandbox was closed; what was read stands.
    }
    return new String(kept, 0, length, UTF_8);
  }
}
