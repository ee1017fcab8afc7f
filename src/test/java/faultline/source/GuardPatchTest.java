package faultline.source;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.program.Code;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.testing.Programs;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardPatchTest {
  private static final String HEAD =
      "int slot;\nint main(int argc, char **argv) {\n  slot = argc;\n";

  @ParameterizedTest
  @ValueSource(strings = {"}\n", "}"})
  void appliesWhetherOrNotTheFileEndsInANewline(String end, @TempDir Path folder)
      throws IOException {
    Program program = Program.open(Programs.build(folder, "last.c", HEAD + end));
    Instruction store =
        new Code(program)
            .units().getFirst().instructions().stream()
                .filter(it -> it.is(Opcode.STORE) && it.line() == 3)
                .findFirst()
                .orElseThrow();
    GuardPatch patch =
        GuardPatch.forms(
                new Sources(program), store, Expression.literal("slot > 1"), /* after= */ true)
            .getFirst();

    Files.write(folder.resolve("guard.patch"), patch.diff(folder));
    Programs.shell(folder, "patch -p1 -i guard.patch");

    assertThat(folder.resolve("last.c"))
        .content()
        .isEqualTo(HEAD + "  if (slot > 1) exit(1);\n" + end);
  }
}
