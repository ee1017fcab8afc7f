package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HelpAndCompletionTest {
  private static final Pattern WORD = Pattern.compile("'[^']*'|\\S+");

  private static final String ZSHRC =
      """
      fpath=($PWD $fpath)
      autoload compinit && compinit -u -D
      show() { print -r -- "<<$BUFFER>> DONE"; BUFFER= }
      zle -N show
      bindkey -e '^T' show
      PS1=READY
      """;

  /** Types a line and Tab into an interactive zsh, then has it print the line as it stands. */
  private static final String TYPE_INTO_ZSH =
      """
      zmodload zsh/zpty
      zpty shell ZDOTDIR=. zsh -d -i
      zpty -r shell seen '*READY*'
      for line; do
        zpty -wn shell "$line"$'\\t\\C-t'
        zpty -r shell seen '*DONE*'
        print -r -- ${${seen##*<<}%%>>*}
      done
      zpty -d shell
      """;

  private final Completion completion = new Completion(Main.commandLine().getCommandSpec());

  @TempDir Path folder;

  @Test
  void everyCommandHasExamplesThatItAccepts() {
    Main.commandLine()
        .getSubcommands()
        .forEach((name, command) -> {
          String help = command.getUsageMessage();
          List<String> examples = List.of(command.getCommandSpec().usageMessage().footer());
          assertThat(examples).as(name).anyMatch(line -> line.contains("faultline " + name));
          for (String example : examples) {
            assertThat(help).as("not wrapped").contains(example);
            if (example.startsWith("  faultline ")) {
              String[] words =
                  WORD.matcher(example.replaceFirst(" [>|] .*", ""))
                      .results()
                      .skip(1)
                      .map(MatchResult::group)
                      .toArray(String[]::new);
              assertThat(Main.commandLine(words).parseArgs(words).hasSubcommand()).isTrue();
            }
          }
        });
  }

  @Test
  void theShortcutToHelpListsTheSame() {
    assertThat(Main.commandLine("--help").getUsageMessage())
        .isEqualTo(Main.commandLine().getUsageMessage());
  }

  @Test
  void bashCompletesCommandsOptionsAndValuesButNotTheProgramsWords() {
    Programs.write(folder, "completion", completion.bash());

    assertThat(bashOffers("mini")).containsExactly("minimize");
    assertThat(bashOffers("fuzz -i seeds --unc")).containsExactly("--unconfined");
    assertThat(bashOffers("explain --method sl")).containsExactly("slice");
    assertThat(bashOffers("fuzz -i see")).as("left to bash's files").isEmpty();
    assertThat(bashOffers("fuzz -- ./program --unc")).isEmpty();
  }

  @Test
  void zshDoesTheSame() {
    Programs.write(folder, "_faultline", completion.zsh());
    Programs.write(folder, ".zshrc", ZSHRC);
    Programs.write(folder, "seeds.txt", "");
    ProcessBuilder zsh = new ProcessBuilder("timeout", "120", "zsh", "-fc", TYPE_INTO_ZSH, "zsh");
    List.of("mini", "fuzz --unc", "explain --method sl", "fuzz -i see", "fuzz -- true --unc")
        .forEach(typed -> zsh.command().add("faultline " + typed));

    assertThat(Cli.run(zsh.directory(folder.toFile())).out().lines().map(String::strip))
        .containsExactly(
            "faultline minimize",
            "faultline fuzz --unconfined",
            "faultline explain --method slice",
            "faultline fuzz -i seeds.txt",
            "faultline fuzz -- true --unc");
  }

  private List<String> bashOffers(String typed) {
    String script =
        """
        source ./completion
        COMP_WORDS=(faultline $1) COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _faultline
        printf '%s\\n' "${COMPREPLY[@]}"
        """;
    ProcessBuilder bash = new ProcessBuilder("bash", "-c", script, "bash", typed);
    return Cli.run(bash.directory(folder.toFile())).expecting(0).out().strip().lines().toList();
  }
}
