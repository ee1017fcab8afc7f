package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LauncherTest {
  @TempDir Path folder;

  private Cli.Result bash(String script) {
    ProcessBuilder bash =
        new ProcessBuilder("bash", "-euc", "source scripts/jvm.sh; cd $TMPDIR; " + script);
    bash.environment().put("TMPDIR", folder.toString());
    bash.environment().put("jdk", System.getProperty("java.home"));
    return Cli.run(bash);
  }

  @Test
  @Timeout(60)
  void temporaryFilesGoAfterAKill() throws InterruptedException {
    String script =
        "use_own_temporary_folder; own=${flags#*=}; touch $own/file; echo $own; kill -9 $$";
    Path own = Path.of(bash(script).expecting(137).out().strip());
    assertThat(own).hasParentRaw(folder);
    while (Files.exists(own)) {
      Thread.sleep(10);
    }
  }

  @Test
  void aDamagedClassArchiveIsMadeAgain() {
    Programs.write(folder, "META-INF/MANIFEST.MF", "");
    String script =
        """
        $jdk/bin/jar cMf some.jar META-INF
        choose() { flags=(); use_class_archive $jdk/bin/java some.jar $PWD/a.jsa; echo ${flags%=*}; }
        choose; $jdk/bin/java $flags -cp some.jar --version >/dev/null
        choose; chmod u+w a.jsa; printf %2000s | dd of=a.jsa bs=4k seek=1 conv=notrunc
        choose
        """;
    assertThat(bash(script).expecting(0).out().lines())
        .containsExactly(
            "-XX:ArchiveClassesAtExit", "-XX:SharedArchiveFile", "-XX:ArchiveClassesAtExit");
  }
}
