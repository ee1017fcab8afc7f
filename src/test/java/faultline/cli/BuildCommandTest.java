package faultline.cli;

import static faultline.testing.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.toolchain.Clang;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildCommandTest {
  @TempDir Path folder;

  @Test
  void buildsWithTheShimEvenFromAnAwkwardCacheFolder() throws IOException {
    write(folder, "src/p.c", "int main(void) { return 0; }");
    ProcessBuilder build = Cli.command(folder, "build", "--", "sh", "-c", "cd src; $CC p.c -o p");
    build.environment().put("XDG_CACHE_HOME", folder + "/the user's cache");

    assertThat(Cli.run(build)).isEqualTo(new Cli.Result(0, "", ""));
    assertThat(Program.open(folder.resolve("src/p")).sourceRoot()).isEqualTo(folder);
  }

  @Test
  void reportsAFailedBuild() {
    assertWrongUse(Cli.run(folder, "build", "--", "sh", "-c", "exit 9"), "failed with status 9");
  }

  @Test
  void reportsAMissingCommand() {
    assertWrongUse(Cli.run(folder, "build", "--", "./configure && make"), "sh -c");
  }

  @Test
  void reportsAWrongClang() {
    ProcessBuilder build = Cli.command(folder, "build", "--", "true");
    build.environment().put(Clang.VARIABLE, "/bin/true");

    assertWrongUse(Cli.run(build), "not clang 19 or newer");
  }

  @Test
  void standAloneCompilersNeedNoBuildCommand() throws IOException {
    write(folder, "a.c", "int f(void) { return 0; }");
    write(folder, "b.cc", "extern \"C\" int f(); int main() { delete new int; return f(); }");
    String script = "\"$0/faultline-cc\" -c a.c && \"$0/faultline-c++\" a.o b.cc -o p";
    String checkout = Path.of("").toAbsolutePath().toString();

    assertThat(Cli.run(new ProcessBuilder("sh", "-c", script, checkout).directory(folder.toFile())))
        .isEqualTo(new Cli.Result(0, "", ""));
    Program program = Program.open(folder.resolve("p"));
    assertThat(program.executable().units()).hasSize(2);
    assertThat(program.sourceRoot()).isEqualTo(folder);
  }

  private static void assertWrongUse(Cli.Result result, String message) {
    assertThat(result.status()).isEqualTo(Main.WRONG_USE);
    assertThat(result.err()).contains(message).hasLineCount(1);
  }
}
