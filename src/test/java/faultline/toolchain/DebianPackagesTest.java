package faultline.toolchain;

import static faultline.testing.Programs.shell;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.confine.Confined;
import faultline.confine.Launch;
import faultline.confine.Sandbox;
import faultline.model.Arguments;
import faultline.model.Limits;
import faultline.testing.DebianSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real programs, built by their own build systems, do their work once relinked from their IR. */
@Tag("slow")
class DebianPackagesTest {
  private static final String TEXT = "a fault lies in wait\n";

  @TempDir Path folder;

  @Test
  void bzip2NamesGccAndItsObjectsOddly() throws Exception {
    Program bzip2 = build("bzip2", "make bzip2", "bzip2");

    assertThat(bzip2.libraries()).extracting(Image::soname).containsExactly("libbz2.so.1.0");
    assertRoundTrip(bzip2);
  }

  @Test
  void xzUsesLibtoolAndSymbolVersions() throws Exception {
    String script = "./configure --disable-static --disable-nls; make -j2 -C src";
    Program xz = build("xz-utils", script, "src/xz/xz");

    assertThat(xz.libraries()).extracting(Image::soname).containsExactly("liblzma.so.5");
    assertRoundTrip(xz);
  }

  @Test
  void fribidiUsesMeson() throws Exception {
    String script = "meson setup b -Ddocs=false; ninja -C b";
    Path fribidi = relink(build("fribidi", script, "b/bin/fribidi"));

    assertThat(run(fribidi, "car IS\n", "--caprtl", "--nopad")).isEqualTo("car SI\n");
  }

  @Test
  void libjpegTurboUsesCmakeAndNasm() throws Exception {
    Program cjpeg = build("libjpeg-turbo", "cmake -B b; make -j2 -C b cjpeg", "b/cjpeg");

    assertThat(cjpeg.libraries()).singleElement().matches(Image::hasCodeWithoutIr);
    assertThat(run(relink(cjpeg), "P3 1 1 255 10 20 30\n"))
        .contains("JFIF")
        .endsWith("\u00ff\u00d9");
  }

  private Program build(String name, String script, String executable) throws IOException {
    Path tree = DebianSources.unpack(name, folder);
    shell(tree, script);
    return Program.open(tree.resolve(executable));
  }

  private Path relink(Program program) throws IOException {
    return Variants.sanitized(program, Files.createTempDirectory(folder, "variant"));
  }

  private void assertRoundTrip(Program compressor) throws Exception {
    Path variant = relink(compressor);
    String packed = run(variant, TEXT, "-c");

    assertThat(packed).isNotEqualTo(TEXT);
    assertThat(run(variant, packed, "-dc")).isEqualTo(TEXT);
  }

  /** Returns the program's output, a character for each byte. */
  private String run(Path executable, String input, String... args) throws Exception {
    Sandbox sandbox = Sandbox.confined(List.of(folder), Limits.DEFAULT);
    try (Confined program = sandbox.start(Launch.of(executable, Arguments.of(args)))) {
      program.stdin().write(input.getBytes(ISO_8859_1));
      program.stdin().close();
      assertThat(program.waitFor(Duration.ofMinutes(1))).isTrue();
      return new String(program.stdout().readAllBytes(), ISO_8859_1);
    }
  }
}
