package faultline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.confine.Shell;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** An interactive bash on a real pseudo-terminal, in a tmux server that is this test's alone. */
public record Tmux(Path folder) implements AutoCloseable {
  public static final String PROMPT = "prompt>";

  /** Only there so that a failure shows the screen instead of blocking. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** The shell has a command {@code faultline}. */
  public static Tmux in(Path folder, int columns, int rows) throws InterruptedException {
    String faultline = Shell.join(Cli.command(folder).command());
    Path launcher = Programs.write(folder, "faultline", "#!/bin/sh\nexec " + faultline + " \"$@\"");
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
    Tmux tmux = new Tmux(folder);
    String shell =
        "exec env -u NO_COLOR --default-signal PATH=%s:\"$PATH\" PS1='%s ' HISTFILE= bash --norc"
            .formatted(Shell.quote(folder.toString()), PROMPT);
    tmux.tell("new-session", "-d", "-x", "" + columns, "-y", "" + rows, shell);
    tmux.awaitPrompt();
    return tmux;
  }

  public void type(String command) {
    tell("send-keys", "-l", command + "\n");
  }

  /** A key such as {@code C-c}. */
  public void press(String key) {
    tell("send-keys", key);
  }

  public void resize(int columns, int rows) {
    tell("resize-window", "-x", "" + columns, "-y", "" + rows);
  }

  /** The screen and all that has scrolled off it, once that meets the condition. */
  public String await(Predicate<String> condition) throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      String text = tell("capture-pane", "-p", "-S", "-").strip();
      if (condition.test(text)) {
        return text;
      }
      assertThat(System.nanoTime() - deadline).as(text).isNegative();
      Thread.sleep(100);
    }
  }

  public String awaitPrompt() throws InterruptedException {
    return await(text -> text.endsWith(PROMPT));
  }

  public boolean showsStyles() {
    return tell("capture-pane", "-p", "-e").contains("\033[");
  }

  /** Whether lines wrap and the cursor shows, as they did at first. */
  public boolean hasUsualModes() {
    return tell("display-message", "-p", "#{wrap_flag}#{cursor_flag}").strip().equals("11");
  }

  private String tell(String... words) {
    List<String> command = new ArrayList<>(List.of("tmux", "-u", "-f", "/dev/null", "-S", "tmux"));
    command.addAll(List.of(words));
    Cli.Result result = Cli.run(new ProcessBuilder(command).directory(folder.toFile()));
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }

  @Override
  public void close() {
    tell("kill-server");
  }
}
