package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.confine.Sandbox;
import faultline.experiment.Toy;
import faultline.model.UserError;
import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class FailuresTest {
  @TempDir Path folder;

  /** Runs a script in which {@code "$@"} is faultline, and disk/ has these mount options. */
  private Cli.Result withDisk(String options, String script) throws IOException {
    Files.createDirectory(folder.resolve("disk"));
    String mounted = "mount -t tmpfs -o %s disk disk || exit; %s".formatted(options, script);
    List<String> words =
        new ArrayList<>(List.of("unshare", "-cm", "--keep-caps", "sh", "-c", mounted, "sh"));
    ProcessBuilder faultline = Cli.command(folder);
    words.addAll(faultline.command());
    return Cli.run(faultline.command(words));
  }

  @Test
  void aReadOnlyCacheNamesTheCure() throws IOException {
    Programs.build(folder, "empty.c", "int main(void) {}");
    assertThat(withDisk("ro", "XDG_CACHE_HOME=disk \"$@\" prepare ./empty").expecting(2).err())
        .contains("cannot write to the cache, " + folder.toRealPath(), "XDG_CACHE_HOME");
  }

  @Test
  @Tag("slow")
  void aTrialThatMeetsAFullDiskIsNotRecorded() throws IOException {
    String filler = Toy.scripted("filler", "head -c 2000000 /dev/zero >big");
    Toy.write(folder, "duration = \"1s\"\ntrials = 1\n" + filler + Toy.PROJECT);
    String script =
        """
        "$@" compare experiment.toml -o disk/out; test $? = 2 || exit
        mount -o remount,size=9m disk
        "$@" compare disk/out >/dev/null && find disk -name trial.json -exec cat {} +
        """;
    Cli.Result result = withDisk("size=1m", script).expecting(0);
    assertThat(result.err()).contains("the disk is full at " + folder.toRealPath() + "/disk/out");
    assertThat(result.json().get("failure").isNull()).isTrue();
  }

  @Test
  void unconfinedIsSuggestedOnlyWhereItWouldBeTaken() {
    assertThat(onRefusal("fuzz -o out -- p")).contains("--unconfined");
    assertThat(onRefusal("fuzz --options -o out -- p")).doesNotContain("--unconfined");
    assertThat(onRefusal("compare out")).doesNotContain("--unconfined");
  }

  private static String onRefusal(String line) {
    String[] words = line.split(" ");
    StringWriter err = new StringWriter();
    CommandLine faultline = Main.commandLine(words).setErr(new PrintWriter(err));
    new Failures(faultline.parseArgs(words).asCommandLineList().getLast())
        .explain(new UserError(Sandbox.REFUSAL));
    return err.toString();
  }
}
