package faultline.toolchain;

import static faultline.testing.Programs.shell;
import static faultline.testing.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.model.UserError;
import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Linking again from the IR gives the same program. */
class RelinkTest {
  private static final String ASSEMBLY =
      """
      .globl two
      two: mov $2, %eax
           ret
      .section .note.GNU-stack,"",@progbits
      """;
  private static final String NASM =
      """
      global four
      four: mov eax, 4
            ret
      section .note.GNU-stack noalloc noexec nowrite progbits
      """;

  @TempDir Path folder;
  @TempDir Path elsewhere;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cc main.c one.o two.S asm/one.o -o p",
        "cc -c two.S && ar qc libx.a one.o asm/one.o two.o && cc main.c -L. -lx -o p",
        "cc -c two.S && ar rcT x.a two.o asm/one.o one.o && cc main.c x.a -o p",
        "ar rc x.a one.o asm/one.o && cc main.c two.S -Wl,--whole-archive,x.a,--no-whole-archive -o p",
        "cc -r one.o two.S asm/one.o -o x.o && cc main.c x.o -o p",
      })
  void keepsCodeWithoutIrAfterTheTreeIsCleaned(String link) throws IOException {
    write(folder, "main.c", "int main() { return one() + two() + four(); }");
    write(folder, "one.c", "int one(void) { return 1; }");
    write(folder, "two.S", ASSEMBLY);
    write(folder, "asm/one.asm", NASM);
    shell(folder, "cc -c one.c; nasm -f elf64 asm/one.asm; " + link + "; rm -rf asm *.*");

    Image image = open().executable();
    assertThat(image.units()).hasSize(2);
    assertThat(image.hasCodeWithoutIr()).isTrue();
    assertThat(runVariant().status()).isEqualTo(7);
  }

  @Test
  void takesOnlyTheArchiveMembersThatWereLinked() throws IOException {
    write(folder, "main.c", "#include <math.h>\nint main(int n) { return used() + cbrt(n); }");
    write(folder, "used.c", "int used(void) { return 6; }");
    write(folder, "spare.c", "int spare(void) { return undefined(); }");
    shell(folder, "cc -c used.c spare.c; ar rc x.a *.o; cc main.c x.a -lm -o p; rm *.*");

    assertThat(open().executable().units())
        .extracting(unit -> unit.source().getFileName().toString())
        .containsExactly("main.c", "used.c");
    assertThat(open().executable().hasCodeWithoutIr()).isFalse();
    assertThat(runVariant().status()).isEqualTo(7);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bfd", "gold", "lld"})
  void keepsAUnitWhoseCodeTheLinkerDiscarded(String linker) throws IOException {
    write(folder, "main.c", "int dead() { return unused(); } int main() { return 7; }");
    write(folder, "unused.c", "int unused(void) { return 0; }");
    shell(folder, "cc *.c -ffunction-sections -Wl,--gc-sections -o p -fuse-ld=" + linker);

    assertThat(open().executable().units()).hasSize(2);
    assertThat(runVariant().status()).isEqualTo(7);
  }

  @Test
  void keepsWrappedSymbols() throws IOException {
    write(folder, "main.c", "int __wrap_f() { return __real_f() + 1; } int main() { return f(); }");
    write(folder, "f.c", "int f(void) { return 6; }");
    shell(folder, "cc main.c f.c -Xlinker --wrap -Xlinker f -o p");

    assertThat(runVariant().status()).isEqualTo(7);
  }

  @Test
  void mergesTentativeDefinitionsAndStillGuardsThem() throws IOException {
    write(folder, "main.c", "int first, table[2]; int main(int n) { return first + table[n]; }");
    write(folder, "other.c", "int first = 7, table[2];");
    shell(folder, "cc main.c other.c -o p");

    Path variant = Variants.sanitized(open(), elsewhere);
    assertThat(Variants.run(variant).status()).isEqualTo(7);
    assertThat(Variants.run(variant, "further").err()).contains("global-buffer-overflow");
  }

  @Test
  void followsTheProjectsLibrariesAndKeepsTheirSymbolVersions() throws IOException {
    buildWithLibraries();

    assertThat(open().libraries())
        .extracting(Image::soname)
        .containsExactly("libinner.so.1", "libouter.so");
    Path variant = Variants.sanitized(open(), elsewhere);
    assertThat(Variants.run(variant).status()).isEqualTo(7);
    assertThat(Variants.run(variant, "further").err())
        .contains("global-buffer-overflow", "inner.c");
  }

  @Test
  void findsLibrariesBesideAMovedProgramOrSaysWhichIsGone() throws IOException {
    buildWithLibraries();
    shell(folder, "cp lib/libouter.so lib/libinner.so .; rm -r lib");
    assertThat(runVariant().status()).isEqualTo(7);

    shell(folder, "rm libinner.so");
    assertThatThrownBy(this::open)
        .isInstanceOf(UserError.class)
        .hasMessageContaining("libinner.so, which is gone");
  }

  @Test
  void leavesALibraryFromAnotherCompilerWhereItIs() throws IOException {
    write(folder, "main.c", "int main() { return f(); }");
    write(folder, "f.c", "int f(void) { return 7; }");
    shell(folder, Programs.CLANG.tool("clang") + " -shared f.c -o libf.so; cc main.c -L. -lf -o p");

    assertThat(open().libraries()).isEmpty();
    assertThat(runVariant().status()).isEqualTo(7);
    shell(folder, "rm libf.so");
    assertThatThrownBy(this::runVariant)
        .isInstanceOf(UserError.class)
        .hasMessageContaining("libf.so, which is gone");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cc target.c -o p",
        "cc -fsanitize=address,fuzzer target.c -o p",
        "cc -fsanitize=fuzzer-no-link -c target.c && ar rc t.a target.o && c++ t.a -o p"
      })
  void givesAHarnessAMain(String script) throws IOException {
    write(
        folder,
        "target.c",
        """
        #include <stdio.h>
        int LLVMFuzzerInitialize(int *argc, char ***argv) { return printf("ready"), 0; }
        int LLVMFuzzerTestOneInput(const char *data, size_t size) {
          printf(" %zu", size);
          return size == 1 && data[1];
        }
        """);
    shell(folder, script + "; printf abc > three; printf a > one; touch none");

    assertThat(shell(folder, "./p -runs=1 three none").out()).isEqualTo("ready 3 0");
    assertThat(shell(folder, "./p < three").out()).isEqualTo("ready 3");
    assertThat(shell(folder, "head -c 100000 /dev/zero | ./p").out()).isEqualTo("ready 100000");
    assertThat(open().executable().units()).filteredOn(Unit::isHarnessMain).hasSize(1);
    assertThat(runVariant(folder.resolve("one").toString()).err()).contains("heap-buffer-overflow");
  }

  @Test
  void leavesAHarnessThatHasAMainAlone() throws IOException {
    write(folder, "p.c", "int LLVMFuzzerTestOneInput() { return 0; } int main() { return 7; }");
    shell(folder, "cc p.c -o p");

    assertThat(runVariant().status()).isEqualTo(7);
  }

  private void buildWithLibraries() {
    write(folder, "main.c", "int main(int n) { return outer(n); }");
    write(folder, "outer.c", "int outer(int n) { return inner(n); }");
    write(
        folder,
        "inner.c",
        """
        static int table[] = {0, 7};
        int inner_2(int n) { return table[n]; }
        __asm__(".symver inner_2, inner@@V2");
        """);
    write(folder, "versions", "V2 { global: inner; local: *; };");
    shell(
        folder,
        """
        mkdir lib
        cc -shared -fPIC inner.c -Wl,-soname,libinner.so.1 -Wl,--version-script=versions \
          -Wl,--no-undefined -o lib/libinner.so.1
        ln -s libinner.so.1 lib/libinner.so
        cc -shared -fPIC outer.c -L lib -l inner -Wl,-z,defs -o lib/libouter.so
        cc main.c lib/libouter.so -Wl,-rpath,"$PWD/lib" -o p
        rm versions
        """);
  }

  private Program open() throws IOException {
    return Program.open(folder.resolve("p"));
  }

  private Cli.Result runVariant(String... args) throws IOException {
    return Variants.run(Variants.sanitized(open(), elsewhere), args);
  }
}
