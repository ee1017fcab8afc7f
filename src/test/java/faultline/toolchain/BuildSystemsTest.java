package faultline.toolchain;

import static faultline.testing.Programs.CLANG;
import static faultline.testing.Programs.shell;
import static faultline.testing.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One project, a C++ library that throws and a program that catches, under each build system. */
class BuildSystemsTest {
  @TempDir Path folder;
  @TempDir Path elsewhere;

  @BeforeEach
  void writeSources() {
    write(folder, "seven.c", "int seven(void) { return 7; }");
    write(folder, "raise.cc", "extern \"C\" int seven(); void raise() { throw seven(); }");
    write(
        folder,
        "main.cc",
        "void raise(); int main() { try { raise(); } catch (int status) { return status; } }");
  }

  @Test
  void makefileThatNamesGcc() throws IOException {
    buildWithMake(CLANG);
  }

  @Test
  void autotoolsWithLibtool() throws IOException {
    buildWithAutotools(CLANG);
  }

  @Test
  @Tag("slow")
  void clang22() throws IOException {
    Clang clang = Clang.named("clang-22").orElseThrow();
    buildWithMake(clang);
    shell(folder, "rm Makefile *.o *.so p");
    buildWithAutotools(clang);
    assertThat(clang.libLlvm()).exists();
  }

  @Test
  void cmakeThenAPlainMake() throws IOException {
    write(
        folder,
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.16)
        project(p C CXX)
        add_library(raise SHARED raise.cc seven.c)
        set_target_properties(raise PROPERTIES VERSION 1.2.3 SOVERSION 1)
        add_executable(p main.cc)
        target_precompile_headers(p PRIVATE <cstddef>)
        target_link_libraries(p raise)
        """);
    shell(folder, "cmake -B build -DCMAKE_BUILD_TYPE=Release");
    Cli.Result make = Cli.run(new ProcessBuilder("make", "-C", folder + "/build"));

    assertThat(make.status()).as(make.err()).isZero();
    assertRelinks(CLANG, "build/p", "libraise.so.1");
  }

  @Test
  void meson() throws IOException {
    write(
        folder,
        "meson.build",
        """
        project('p', 'c', 'cpp', default_options: ['werror=true', 'b_lto=true'])
        assert(not meson.get_compiler('c').has_function('no_such_function'))
        seven = static_library('seven', 'seven.c')
        raise = shared_library('raise', 'raise.cc', link_whole: seven)
        executable('p', 'main.cc', link_with: raise)
        """);
    shell(folder, "meson setup build && ninja -C build");

    assertRelinks(CLANG, "build/p", "libraise.so");
  }

  private void buildWithMake(Clang clang) throws IOException {
    write(
        folder,
        "Makefile",
        """
        CC = gcc -fPIC
        CXX = g++ -fPIC
        p: main.o libraise.so; g++ main.o -L. -lraise -o p
        libraise.so: raise.o seven.o; g++ -shared $^ -o $@
        """);
    shell(clang, folder, "make");

    assertRelinks(clang, "p", "libraise.so");
  }

  private void buildWithAutotools(Clang clang) throws IOException {
    write(
        folder,
        "configure.ac",
        """
        AC_INIT([p], [1])
        AM_INIT_AUTOMAKE([foreign])
        AC_PROG_CC
        AC_PROG_CXX
        LT_INIT([disable-static])
        AC_CHECK_DECL([strchr], [AC_MSG_ERROR([declared without a header])], [], [/**/])
        AC_CONFIG_FILES([Makefile])
        AC_OUTPUT
        """);
    write(
        folder,
        "Makefile.am",
        """
        lib_LTLIBRARIES = libraise.la
        libraise_la_SOURCES = raise.cc seven.c
        libraise_la_LDFLAGS = -no-undefined -export-symbols-regex raise
        bin_PROGRAMS = p
        p_SOURCES = main.cc
        p_LDADD = libraise.la
        """);
    shell(clang, folder, "autoreconf -i && ./configure && make");

    assertThat(Program.resolve(folder.resolve("p"))).isEqualTo(folder.resolve(".libs/p"));
    assertRelinks(clang, "p", "libraise.so.0");
  }

  private void assertRelinks(Clang clang, String executable, String library) throws IOException {
    Program program = Program.open(folder.resolve(executable));
    assertThat(program.clang()).isEqualTo(clang);
    assertThat(program.sourceRoot()).isEqualTo(folder);
    assertThat(program.libraries()).extracting(Image::soname).containsExactly(library);
    assertThat(program.libraries().getFirst().units()).hasSize(2);
    assertThat(program.images()).noneMatch(Image::hasCodeWithoutIr);
    assertThat(Variants.run(Variants.sanitized(program, elsewhere)).status()).isEqualTo(7);
  }
}
