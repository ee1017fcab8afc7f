package faultline.terminal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The terminal that standard error goes to. It is only written to: its modes are never changed and
 * it is asked nothing, so there is nothing to restore and the user's type-ahead stays theirs.
 */
public record Terminal(boolean colour, boolean unicode) {
  /** In characters. */
  public record Size(int columns, int rows) {
    /** For a serial line, or a container's terminal that has not been told its size. */
    static final Size USUAL = new Size(80, 24);
  }

  /** Empty unless it is one that can be drawn on now. */
  public static Optional<Terminal> ofStandardError() {
    String kind = System.getenv().getOrDefault("TERM", "");
    if (kind.isEmpty() || kind.equals("dumb") || !isAttached() || !inForeground()) {
      return Optional.empty();
    }
    return Optional.of(
        new Terminal(
            System.getenv().getOrDefault("NO_COLOR", "").isEmpty(),
            "UTF-8".equals(System.getProperty("native.encoding"))));
  }

  private static boolean isAttached() {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return device.matches("/dev/(pts/\\d+|tty\\w*|console)");
    } catch (IOException _) {
      return false;
    }
  }

  /** A job in the background would draw over the shell's prompt. */
  static boolean inForeground() {
    try {
      String stat = new String(Files.readAllBytes(Path.of("/proc/self/stat")), US_ASCII);
      // After the name, as proc_pid_stat(5) lists them: state ppid pgrp session tty_nr tpgid
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", 7);
      return fields[5].equals(fields[2]) || fields[5].equals("-1");
    } catch (IOException _) {
      return true;
    }
  }

  /** It takes a process, which is still quicker than setting up a native call. */
  static Size size() {
    try {
      Process stty =
          new ProcessBuilder("sh", "-c", "exec stty size <&2 2>&-")
              .redirectError(Redirect.INHERIT)
              .start();
      String answer = new String(stty.getInputStream().readAllBytes(), US_ASCII).strip();
      if (answer.matches("[1-9]\\d{0,4} [1-9]\\d{0,4}")) {
        String[] rowsAndColumns = answer.split(" ", 2);
        return new Size(Integer.parseInt(rowsAndColumns[1]), Integer.parseInt(rowsAndColumns[0]));
      }
      return Size.USUAL;
    } catch (IOException _) {
      return Size.USUAL;
    }
  }
}
