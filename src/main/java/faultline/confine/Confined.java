package faultline.confine;

import faultline.model.Arguments;
import faultline.model.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * A program that runs in a {@link Sandbox}. Its three standard streams are pipes, and it blocks
 * when one that nobody reads is full. The time limit is for the caller to keep.
 */
public final class Confined implements Running {
  private final Process process;
  private final Isolation isolation;
  private final Function<Arguments, List<String>> words;
  private final String input;
  private final Watchdog watchdog;
  private boolean ended;

  Confined(
      Process process,
      Isolation isolation,
      Function<Arguments, List<String>> words,
      String input,
      Limits limits) {
    this.input = input;
    this.process = process;
    this.isolation = isolation;
    this.words = words;
    this.watchdog = new Watchdog(process, limits, this::kill);
  }

  public OutputStream stdin() {
    return process.getOutputStream();
  }

  public InputStream stdout() {
    return process.getInputStream();
  }

  public InputStream stderr() {
    return process.getErrorStream();
  }

  /** The working folder, as the program sees it. */
  public String scratch() {
    return isolation.scratch();
  }

  /** The path that stands in for {@code @@}. No file is there until someone inside makes it. */
  public String input() {
    return input;
  }

  /** The {@code argv} for a command line. It shows no path that the sandbox did not start with. */
  public List<String> words(Arguments arguments) {
    return words.apply(arguments);
  }

  /** For a server: says when it has been given work, and when it has answered. */
  public void expectAnswer(boolean expected) {
    watchdog.expectAnswer(expected);
  }

  @Override
  public boolean waitFor(Duration time) throws InterruptedException {
    return process.waitFor(time);
  }

  void awaitEnd() {
    process.onExit().join();
  }

  @Override
  public Usage usage() {
    return Usage.of(process.pid());
  }

  @Override
  public int exitStatus() {
    return process.exitValue();
  }

  /** Whether it was killed for passing the memory limit. */
  public boolean exceededMemory() {
    return watchdog.exceededMemory();
  }

  /** Sends {@code SIGABRT} to the process that is furthest from the sandbox's own. */
  void abortInnermost() throws IOException {
    Shell.run("kill -ABRT $0", Proc.family(process.pid()).getLast());
  }

  /** Kills everything inside and waits. What the program wrote can still be read. */
  public synchronized void kill() {
    if (!ended) {
      ended = true;
      isolation.end(process);
    }
  }

  /** Kills everything inside, waits, and closes the pipes. Any thread may call it, repeatedly. */
  @Override
  public void close() {
    watchdog.close();
    kill();
    for (Closeable pipe : List.of(stdin(), stdout(), stderr())) {
      try {
        pipe.close();
      } catch (IOException _) {
        // Bytes that the program did not live to read.
      }
    }
  }
}
