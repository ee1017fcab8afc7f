package faultline.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.store.Disks;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ToolsTest {
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void allThatAToolStartsEndsWithItsTether() throws IOException {
    String stubborn = "trap '' TERM; sleep 100 & echo started; wait";
    Process tool = Tools.tethered(new ProcessBuilder("sh", "-c", stubborn)).start();
    try (BufferedReader output = tool.inputReader()) {
      assertThat(output.readLine()).isEqualTo("started");
      List<ProcessHandle> family = tool.descendants().toList();
      tool.getOutputStream().close(); // As the kernel does when faultline is killed.
      assertThat(family).hasSize(3);
      // One that nobody has reaped yet has no command.
      while (family.stream().anyMatch(it -> it.info().command().isPresent())) {
        Thread.onSpinWait();
      }
    }
  }

  @Test
  void aFullDiskIsNotTheToolsFailure() {
    assertThatThrownBy(() -> Tools.run(Path.of("cp"), List.of("/bin/sh", "/dev/full")))
        .isNotInstanceOf(Tools.Failure.class)
        .matches(Disks::areToBlame);
    assertThatThrownBy(() -> Tools.run(Path.of("sh"), List.of("-c", "echo no; exit 1")))
        .isInstanceOf(Tools.Failure.class)
        .hasMessage("sh failed:\nno");
  }
}
