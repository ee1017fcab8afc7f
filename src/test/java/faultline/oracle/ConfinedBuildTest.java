package faultline.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.benchmark.Benchmark;
import faultline.benchmark.BenchmarkWriter;
import faultline.benchmark.Build;
import faultline.benchmark.Description;
import faultline.benchmark.Form;
import faultline.model.Steps;
import faultline.store.Cache;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfinedBuildTest {
  @TempDir Path folder;

  @Test
  void theScriptReadsWhatItsFlagsNameAndChangesNothingOutside() throws IOException {
    Path headers = Files.createDirectory(folder.resolve("headers"));
    Files.writeString(headers.resolve("status.h"), "#define STATUS 0\n");
    Build.Compilation unit = new Build.Compilation("a.c", false, List.of("-I" + headers));
    Build build = new Build(List.of(new Build.Image("a", false, List.of(unit), List.of())));
    Benchmark benchmark;
    try (BenchmarkWriter writer = new BenchmarkWriter(folder.resolve("bench"))) {
      writer.source(
          "a.c", "#include <status.h>\nint main(void) { return STATUS; }".getBytes(UTF_8));
      writer.seed("a", new byte[1]);
      benchmark =
          writer.finish(
              new Description("a", "test", List.of(), build, List.of(), List.of(), Map.of()));
    }
    List<Path> strays =
        List.of(
            folder.resolve("stray"), headers.resolve("stray"), benchmark.folder().resolve("stray"));
    for (Path stray : strays) {
      Files.writeString(
          benchmark.folder().resolve("build.sh"), "touch '%s' || true\n".formatted(stray), APPEND);
    }

    Program program =
        ConfinedBuild.of(benchmark, Form.FAULTY, new Cache(folder.resolve("cache")), Steps.UNSEEN);

    assertThat(program.sourceRoot()).isEqualTo(benchmark.tree(Form.FAULTY));
    assertThat(strays).noneMatch(Files::exists);
  }
}
