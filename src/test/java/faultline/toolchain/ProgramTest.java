package faultline.toolchain;

import static faultline.testing.Programs.CLANG;
import static faultline.testing.Programs.build;
import static faultline.testing.Programs.shell;
import static faultline.testing.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.model.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramTest {
  private static final String SOURCE = "int main(void) { return 0; }";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true                                                  | There is no program
          mkdir p                                               | is a folder
          cc a.c -o p; chmod -x p                               | chmod +x
          echo true > p; chmod +x p                             | not a 64-bit ELF file
          touch p; chmod +x p                                   | not a 64-bit ELF file
          cp /bin/true p                                        | was not built by faultline
          cc -c a.c; $REAL a.o -o p                             | was not linked by faultline
          cc -shared a.c -o p                                   | is a shared library
          cc a.c -o p; truncate -s 5000 p                       | is damaged
          """)
  void explainsWhatCannotBeOpened(String script, String message) {
    write(folder, "a.c", SOURCE);
    shell(folder, "REAL=" + CLANG.tool("clang") + "; " + script);

    assertThatThrownBy(() -> Program.open(folder.resolve("p")))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }

  @Test
  void tellsItsOwnProgramsFromOthers() throws IOException {
    assertThat(Program.carriesIr(build(folder, "p.c", SOURCE))).isTrue();
    assertThat(Program.carriesIr(Program.resolve(Path.of("sh")))).isFalse();
    assertThat(Program.carriesIr(folder.resolve("p.c"))).isFalse();
  }

  @Test
  void idFollowsTheIrAndTheLink() throws IOException {
    String id = Program.open(build(folder, "p.c", SOURCE)).id();

    assertThat(Program.open(build(folder, "p.c", SOURCE)).id()).isEqualTo(id);
    assertThat(Program.open(build(folder, "p.c", SOURCE, "-lm")).id()).isNotEqualTo(id);
    assertThat(Program.open(build(folder, "p.c", SOURCE.replace('0', '1'))).id()).isNotEqualTo(id);
  }

  @Test
  void sourceRootIsNeverTheWholeDisk() throws IOException {
    write(folder, "src/a.c", SOURCE);
    shell(Path.of("/"), "cd %s; mkdir out; cc src/a.c -o out/p".formatted(folder));

    assertThat(Program.open(folder.resolve("out/p")).sourceRoot()).isEqualTo(folder);
  }

  @Test
  void clangHasItsLibraryAndReportsItsDiagnostics() {
    assertThat(CLANG.libLlvm()).exists();
    assertThatThrownBy(() -> CLANG.run(List.of("absent.c")))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("no such file or directory: 'absent.c'");
  }
}
