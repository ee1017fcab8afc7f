package faultline.cli;

import static faultline.cli.Habits.CRASHING_WORD;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Tmux;
import faultline.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the user sees, and what Ctrl-C does. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class FuzzTerminalTest {
  private static final String PANEL = "in the corpus";

  /** Explaining its two crashes would take an hour each. */
  private static final String STUBBORN = "fuzz -t 60000 -i seeds -o out -- ./habits stubborn";

  @TempDir Path folder;

  @BeforeEach
  void enter() throws IOException {
    Habits.in(folder).seed("12345678", CRASHING_WORD, "N2345678");
  }

  @Test
  void theViewFollowsTheWindowAndLeavesOnlyTheSummary() throws Exception {
    try (Tmux terminal = Tmux.in(folder, 100, 30)) {
      terminal.type("seq 30; faultline " + STUBBORN);
      assertThat(terminal.await(text -> text.contains("2 findings")))
          .contains("runs a second", "⣀", "abort at habits.c:", "null-dereference at")
          .containsOnlyOnce(PANEL);
      assertThat(terminal.showsStyles()).isTrue();

      terminal.resize(40, 30);
      assertThat(terminal.await(text -> text.contains("at hab.."))).containsOnlyOnce(PANEL);
      terminal.resize(100, 30);

      terminal.press("C-z");
      assertThat(terminal.awaitPrompt()).contains("Stopped").doesNotContain(PANEL);
      terminal.type("fg");
      terminal.await(text -> text.contains(PANEL));

      terminal.press("C-c");
      terminal.await(text -> text.contains("Explaining finding 1 of 2  ░"));
      terminal.press("C-c");
      assertThat(terminal.awaitPrompt())
          .contains("Crashes (2)", "abort (CWE-", "null-dereference (CWE-")
          .doesNotContain(PANEL, "░", "⣀", "^C");
      assertThat(terminal.hasUsualModes()).isTrue();
    }
  }

  @Test
  void withoutColourOrUnicodeItIsPlainAscii() throws Exception {
    try (Tmux terminal = Tmux.in(folder, 60, 12)) {
      terminal.type(
          "NO_COLOR=1 LC_ALL=C faultline fuzz --no-explain -i seeds -o out -- ./habits plain");
      assertThat(terminal.await(text -> text.contains("1 finding"))).matches("\\p{ASCII}*");
      assertThat(terminal.showsStyles()).isFalse();
      terminal.press("C-c");
      assertThat(terminal.awaitPrompt()).contains("Crashes (1)").doesNotContain(PANEL);
    }
  }

  /** It waits half a minute for the first look to begin. */
  @Test
  @Tag("slow")
  void aFirstLookThatIsStuckHoldsUpNeitherTheLogNorTheEnd() throws Exception {
    Path log = folder.resolve("log");
    Process faultline =
        Cli.command(folder, STUBBORN.replace("-t", "-V 36 -t").split(" "))
            .redirectError(log.toFile())
            .start();
    try {
      Waiting.until(faultline, () -> Files.readString(log).contains("Explaining finding 1"));
      faultline.toHandle().destroy();

      assertThat(Cli.finish(faultline).out()).contains("Crashes (2)");
      assertThat(Files.readString(log)).containsPattern(" 3[5-9] s ").doesNotContain("\033");
    } finally {
      faultline.destroyForcibly();
    }
  }
}
