package faultline.toolchain;

import static faultline.testing.Programs.build;
import static faultline.testing.Programs.shell;
import static faultline.testing.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.store.Cache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shim as a compiler: the command lines it takes, and the IR it leaves. */
class CompileTest {
  private static final String RETURNS_7 = "int main(void) { return 7; }\n";

  @TempDir Path folder;

  @Test
  void recordsWhereEachUnitCameFrom() throws IOException {
    write(folder, "a dir/ünï code.c", "int seven(void) { return VALUE; }");
    write(folder, "main.cc", "extern \"C\" int seven(); int main() { return seven(); }");
    shell(
        folder,
        """
        cd 'a dir'
        gcc -c -fPIC -msse4.2 -Xclang -mframe-pointer=all '-DVALUE=3 + 4' ./*.c
        g++ ../main.cc ./*.o -o '../a program'
        """);

    Program program = Program.open(folder.resolve("a program"));
    List<Unit> units = program.executable().units();
    assertThat(units).extracting(Unit::cxx).containsExactly(true, false);
    assertThat(units.getFirst().source()).isEqualTo(folder.resolve("main.cc"));
    assertThat(units.getLast().source()).isEqualTo(folder.resolve("a dir/ünï code.c"));
    assertThat(units.getLast().folder()).isEqualTo(folder.resolve("a dir"));
    assertThat(units.getLast().command()).contains("-DVALUE=3 + 4");
    assertThat(units.getLast().codegenFlags()).containsExactly("-fPIC", "-msse4.2");
    assertThat(units.getLast().hash()).isEqualTo(Cache.key(units.getLast().bitcode()));
    assertThat(Variants.run(program.executable().file()).status()).isEqualTo(7);
  }

  @Test
  void leavesDependencyFilesAsClangWritesThem() throws IOException {
    write(folder, "a.h", "");
    write(folder, "a.c", "#include \"a.h\"\n" + RETURNS_7);
    shell(
        folder,
        """
        cc -MMD -c a.c
        cc -MMD -MT target -MF named.d -c a.c -o b.o
        cc -Wp,-MMD,kernel.d -c a.c
        cc -MMD a.c -o linked
        """);

    assertThat(folder.resolve("a.d")).hasContent("a.o: a.c a.h");
    assertThat(folder.resolve("named.d")).hasContent("target: a.c a.h");
    assertThat(folder.resolve("kernel.d")).hasContent("a.o: a.c a.h");
    assertThat(folder.resolve("linked.d")).hasContent("linked: a.c a.h");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cc -x c - -o p < a.c",
        "cc -E a.c -o a.i && cc a.i -op",
        "cp a.c a.txt && cc -xc a.txt -x none -lm -o p",
        "echo '-c \"a.c\" -o a\\ b.sho' > in && echo \"@in\" > out && cc @out && cc 'a b.sho' -o p",
        "echo 'int b;' > b.c && cc -c a.c b.c && cc -r a.o b.o -o ab.o && cc ab.o -o p",
        "cc -Werror -Wlogical-op -fconserve-stack -fno-tree-loop-im -mno-push-args a.c -o p",
        "cc -save-temps -O2 -flto -c a.c && ar rc a.a a.o && cc -flto a.a -o p",
        "touch h.h && cc -x c-header h.h -o h.h.gch && cc -include h.h a.c -o p",
        "cc -s -ffunction-sections -Wl,--gc-sections a.c -o p && strip p",
        "cc -static -Wl,-z,defs,-Map,map --coverage a.c -o p",
        "cc -fsanitize=thread -c a.c && cc -fsanitize=thread a.o -o p",
      })
  void relinksWhateverTheCommandLine(String script) throws IOException {
    write(folder, "a.c", RETURNS_7);
    shell(folder, script);

    Path variant = Variants.sanitized(Program.open(folder.resolve("p")), folder.resolve("variant"));
    assertThat(Variants.run(variant).status()).isEqualTo(7);
  }

  @Test
  void passesQuestionsThrough() {
    write(folder, "a.c", "int answer = ANSWER;");

    assertThat(shell(folder, "cc -E -DANSWER=42 a.c").out()).contains("int answer = 42;");
    assertThat(shell(folder, "cc -S -DANSWER=42 a.c -o -").out()).contains("answer:");
    assertThat(shell(folder, "gcc --version").out()).contains("clang version");
    assertThat(shell(folder, "gcc -v").err()).contains("clang version").doesNotContain("warning");
  }

  @Test
  void reportsAnErrorOnceAndLeavesNoObject() {
    write(folder, "a.c", "int broken = ;");

    assertThat(shell(folder, "! cc -c a.c").err()).containsOnlyOnce("expected expression");
    assertThat(folder.resolve("a.o")).doesNotExist();
  }

  @Test
  void keepsAnObjectThatHasNoIrAndSaysSo() throws IOException {
    write(folder, "a.c", RETURNS_7);
    write(folder, "b.c", "#if __has_feature(address_sanitizer)\n#error refused\n#endif");

    assertThat(shell(folder, "cc a.c b.c -o p").err()).contains("refused", "warning: b.c");
    assertThat(Program.open(folder.resolve("p")).executable().hasCodeWithoutIr()).isTrue();
  }

  @Test
  void acceptsOldCodeWithWarningsAsErrors() {
    String oldC =
        """
        static count = 7;
        nothing() { return; }
        main() { char *p = count; void (*f)(int *) = nothing; int *q = p; return later(); }
        later() { return count; }
        """;
    String oldCxx =
        "int main(int n, char **) { register int r = n + 6; char c[] = {r}; return *c; }";

    assertThat(Variants.run(build(folder, "c.c", oldC, "-Wall", "-Werror")).status()).isEqualTo(7);
    assertThat(Variants.run(build(folder, "cxx.cc", oldCxx, "-Werror")).status()).isEqualTo(7);
  }

  @Test
  void answersProbesAsGccWould() {
    write(folder, "conftest.c", "main() { exit(0); }");

    shell(
        folder,
        """
        cc conftest.c -o conftest
        cc -Werror -c conftest.c && exit 1
        cc -Werror=implicit-function-declaration -c conftest.c && exit 1
        cc -Werror -Wlogical-op -c -x c /dev/null -o /dev/null && exit 1
        cc -Werror -c -x c /dev/null -o /dev/null
        """);
  }

  @Test
  void unoptimisedIrCanBeOptimisedAndIgnoresTheUsersInstrumentation() throws IOException {
    String source =
        """
        #ifdef __OPTIMIZE__
        #error the macros must be those of -O0
        #endif
        int main(int n, char **v) { int a[2] = {n + 1}; return a[1]; }
        """;
    Program program =
        Program.open(
            build(
                folder,
                "p.c",
                source,
                "-fsanitize=undefined",
                "-fprofile-instr-generate",
                "-ffile-prefix-map=" + folder + "=/elsewhere",
                "-g0"));

    assertThat(Variants.ir(program, program.executable().units().getFirst(), folder))
        .contains("sanitize_address", "llvm.lifetime.start", "directory: \"" + folder + "\"")
        .doesNotContain("optnone", "noinline", "__ubsan", "instrprof", "__asan_report");
  }

  @Test
  void fortifyDoesNotHideAnOverRead() throws IOException {
    String source =
        """
        #include <stdlib.h>
        #include <string.h>
        char to[64];
        int main(int n, char **v) { char *from = strdup(*v + strlen(*v)); memcpy(to, from, n + 8); }
        """;
    Program program = Program.open(build(folder, "p.c", source, "-O2", "-Wp,-D_FORTIFY_SOURCE=2"));

    assertThat(Variants.run(Variants.sanitized(program, folder.resolve("variant"))).err())
        .contains("heap-buffer-overflow");
  }
}
