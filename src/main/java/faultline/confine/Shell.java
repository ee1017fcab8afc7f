package faultline.confine;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Writes words so that a POSIX shell reads them back unchanged. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  private Shell() {}

  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  public static String join(List<String> words) {
    return words.stream().map(Shell::quote).collect(joining(" "));
  }

  /** Runs {@code script} with {@code pid} as {@code $0}. Java alone cannot send most signals. */
  static void run(String script, long pid) throws IOException {
    new ProcessBuilder("bash", "-c", script, Long.toString(pid))
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start()
        .onExit()
        .join();
  }
}
