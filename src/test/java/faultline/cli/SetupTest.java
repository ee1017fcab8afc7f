package faultline.cli;

import static faultline.testing.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's set-up, on a PATH that holds mock package managers and no real one. */
class SetupTest {
  @TempDir Path folder;

  @BeforeEach
  void provideBasicTools() throws IOException {
    Files.createDirectory(folder.resolve("bin"));
    for (String name : List.of("mkdir", "flock", "xargs", "echo", "cp")) {
      Files.copy(Program.resolve(Path.of(name)), folder.resolve("bin/" + name));
    }
  }

  @Test
  void installsFromCondaOnceAndKeepsStandardOutputClean() {
    mock("micromamba", "echo \"$@\"; mkdir -p \"$5/bin\"; cp /bin/true \"$5/bin/bwrap\"");

    Cli.Result first = requireAndRunBubblewrap();
    assertThat(first.status()).isZero();
    assertThat(first.out()).isEmpty();
    assertThat(first.err()).contains("--override-channels --channel conda-forge bubblewrap");
    assertThat(requireAndRunBubblewrap()).isEqualTo(new Cli.Result(0, "", ""));
  }

  @Test
  void printsTheCommandWhenItCannotInstall() {
    mock("apt-cache", "echo 'Candidate: 0.8.0'");

    Cli.Result result = requireAndRunBubblewrap();
    assertThat(result.status()).isEqualTo(Main.WRONG_USE);
    assertThat(result.err()).contains("sudo apt-get install bubblewrap");
  }

  private void mock(String name, String script) {
    assertThat(write(folder, "bin/" + name, "#!/bin/sh\n" + script).toFile().setExecutable(true))
        .isTrue();
  }

  private Cli.Result requireAndRunBubblewrap() {
    ProcessBuilder bash =
        new ProcessBuilder("bash", "-euc", "source scripts/setup.sh; require bwrap; bwrap");
    bash.environment().put("PATH", folder.resolve("bin").toString());
    bash.environment().put("FAULTLINE_TOOLS", folder.resolve("tools").toString());
    return Cli.run(bash);
  }
}
