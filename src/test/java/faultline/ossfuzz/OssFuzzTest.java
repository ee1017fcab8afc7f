package faultline.ossfuzz;

import static faultline.testing.Programs.write;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.store.Cache;
import faultline.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class OssFuzzTest {
  /** The crash takes the seed's first word and the dictionary's, which only their hashes show. */
  private static final String HARNESS =
      """
      #include <stdint.h>
      #include <stdlib.h>
      #ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
      #error
      #endif
      static uint64_t hash(const void *word) {
        uint64_t sum = 0;
        for (int i = 0; i < 8; i++) sum = (sum ^ ((const uint8_t *)word)[i]) * 0x100000001b3;
        return sum;
      }
      int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
        if (size > 20) __builtin_trap();
        if (size >= 16 && hash(data) == hash(SEED) && hash(data + 8) == hash(TOKEN)) abort();
        return 0;
      }
      """;

  private static final String BUILD =
      """
      cd "$WORK"
      $CC $CFLAGS -DSEED='"overture"' -DTOKEN='"password"' -c "$SRC/project/words.c"
      $CXX $CXXFLAGS words.o $LIB_FUZZING_ENGINE -o "$OUT/words"
      cp "$SRC"/words* "$OUT"
      """;

  @TempDir Path folder;

  @Test
  void aBuildScriptsHarnessIsFuzzedWithItsSeedsDictionaryAndOptions() throws IOException {
    Path project = write(folder, "project/words.c", HARNESS).getParent();
    write(folder, "build.sh", BUILD);
    write(folder, "words.dict", "secret=\"password\"\n");
    write(folder, "words.options", "[libfuzzer]\nmax_len = 20\nrss_limit_mb = 3000\nmax_lne = 1\n");
    zip(folder.resolve("words_seed_corpus.zip"), Map.of("corpus/one", "overture12345678"));

    Cli.run(project, "build", "--", "../build.sh").expecting(0);
    String fuzz = "fuzz --json --no-explain -E 30000 -s 1 -o out -- oss-fuzz/out/words";
    Cli.Result result = Cli.run(project, fuzz.split(" ")).expecting(1);

    JsonNode findings = result.json().get("findings");
    assertThat(findings.valueStream().map(it -> it.get("kind").asString()))
        .containsExactly("abort");
    assertThat(findings.at("/0/replay").asString()).contains("-m 3000");
    assertThat(result.err()).contains("no effect here: max_lne (line 4)");
  }

  @Test
  void aScriptInsideTheProjectHasTheFolderAboveAsItsSources() throws IOException {
    Path project = write(folder, "project/fuzz/build.sh", "").getParent().getParent();

    assertThat(new BuildScript(List.of("fuzz/build.sh"), project).environment(Map.of("OUT", "bin")))
        .containsEntry("SRC", folder.toString())
        .containsEntry("OUT", project + "/bin");
    assertThat(project.resolve("bin")).isDirectory();
  }

  @Test
  void optionsReadTheSameAsPeopleSaveThem() throws IOException {
    write(folder, "other.dict", "");
    String saved =
        "\uFEFF# Why\r\n[asan]\r\nmax_len=1\r\n\r\n[libfuzzer]\r\n  MAX_LEN : 64 ; bytes\r\ndict=\u00a0'other.dict'";
    OptionsFile options = new OptionsFile(write(folder, "x.options", saved));

    assertThat(options.limit("max_len")).hasValue(64);
    assertThat(options.path("dict")).hasValue(folder.resolve("other.dict"));
    assertThat(options.unused()).containsExactly("max_len (line 3)");
  }

  @Test
  void aBadOptionIsNamedWithItsLine() {
    assertThatThrownBy(() -> new OptionsFile(write(folder, "a", "max_len = 1")))
        .hasMessageContaining("line 1: expected a heading");
    assertThatThrownBy(
            () -> new OptionsFile(write(folder, "b", "[libfuzzer]\nmax_len = 1k")).limit("max_len"))
        .hasMessageContaining("line 2: max_len takes a whole number");
  }

  @Test
  void anArchiveWritesOnlyIntoTheCacheAndADamagedOneIsRefused() throws IOException {
    Path zip = folder.resolve("seeds.zip");
    zip(zip, Map.of("../../escaped", "seed", "huge", "0".repeat(2 << 20)));
    Cache cache = new Cache(folder.resolve("cache"));

    List<Path> seeds = SeedArchive.unpack(zip, cache, note -> assertThat(note).contains("1 MB"));
    assertThat(seeds).hasSize(1);
    assertThat(seeds.getFirst()).startsWith(cache.root()).hasContent("seed");
    assertThatThrownBy(() -> SeedArchive.unpack(write(folder, "bad.zip", "PK"), cache, _ -> {}))
        .hasMessageContaining("is damaged");
  }

  private static void zip(Path file, Map<String, String> entries) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue().getBytes(US_ASCII));
      }
    }
  }
}
