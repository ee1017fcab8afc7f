package faultline.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.model.UserError;
import faultline.store.Trees;
import faultline.toolchain.Clang;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
  private static final String SOURCE = "int main(int count, char **words) {\n  return %s;\n}";
  private static final String FIXED = SOURCE.formatted("count > 0");
  private static final String FAULTY = SOURCE.formatted("0");
  private static final String FILE = "src/a b.c";

  /** As the first release with benchmarks wrote it. */
  private static final String FORMAT_1 =
      """
      {"format": 1, "name": "tiny", "maker": "inject", "arguments": ["@@"],
       "build": {"images": [{"name": "tiny", "cxx": false, "flags": ["-lm"],
                             "units": [{"source": "src/a b.c", "cxx": false, "flags": []}]}]},
       "bugs": [{"id": "guard-1", "canary": 1, "technique": "guard", "real": false, "cwe": 476,
                 "summary": "drops a test", "related": [], "crash": null,
                 "cause": {"file": "src/a b.c", "line": 2, "function": "main"},
                 "kind": "null-dereference", "onSeedPath": true, "details": {"pattern": "abort"}}],
       "unproven": [{"id": "guard-2", "technique": "guard", "summary": "drops another",
                     "site": {"file": "src/a b.c", "line": 1, "function": null},
                     "reason": "never reached"}],
       "parameters": {"size": [3, 4]}}
      """;

  @TempDir Path folder;

  private Benchmark write() throws IOException {
    Bug bug =
        new Bug(
            "guard-1",
            1,
            "guard",
            false,
            476,
            "drops a test",
            new Position(FILE, 2, "main"),
            List.of(),
            null,
            "null-dereference",
            true,
            Map.of("pattern", "abort"));
    Unproven other =
        new Unproven(
            "guard-2", "guard", "drops another", new Position(FILE, 1, null), "never reached");
    try (BenchmarkWriter writer = new BenchmarkWriter(folder.resolve("the benchmark"))) {
      writer.source(FILE, FIXED.getBytes(UTF_8));
      writer.source(Form.FAULTY, FILE, FAULTY.getBytes(UTF_8));
      writer.source(
          Form.MEASURING,
          FILE,
          SOURCE.formatted("faultline_either(1, count > 0, 0)").getBytes(UTF_8));
      writer.proof(bug.id(), Diffs.unified(FILE, FIXED, FAULTY), new byte[1]);
      return writer.finish(
          new Description(
              "tiny",
              "inject",
              List.of("@@"),
              Build.ofOneFile("tiny", FILE, "-lm"),
              List.of(bug),
              List.of(other),
              Map.of("size", List.of(3, 4))));
    }
  }

  @Test
  void aKillWhileTheDraftIsPutInPlaceLosesNothing() throws IOException {
    Path benchmark = write().folder();
    String whole = Trees.digest(benchmark);
    Path draft = Files.createDirectory(benchmark.resolve(".draft"));
    for (String part : List.of("benchmark.json", "patches")) {
      Files.move(benchmark.resolve(part), draft.resolve(part));
    }
    Files.writeString(Files.createDirectory(benchmark.resolve("patches")).resolve("older"), "");
    new BenchmarkWriter(benchmark).close();
    assertThat(Trees.digest(benchmark)).isEqualTo(whole);
  }

  private static int run(List<String> command, Map<String, String> variables) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(variables);
    return builder.start().waitFor();
  }

  private List<String> built(Benchmark benchmark, Form form) throws Exception {
    Path out = folder.resolve("out " + form);
    Map<String, String> compiler = Map.of("CC", Clang.find().tool("clang").toString(), "JOBS", "2");
    assertThat(run(benchmark.buildCommand(form, out), compiler)).isZero();
    return List.of(benchmark.program(out).toString());
  }

  @Test
  void writesAndReadsFormat1() throws IOException {
    Benchmark benchmark = write();
    Path file = benchmark.folder().resolve("benchmark.json");
    assertThat(Benchmark.JSON.readTree(file)).isEqualTo(Benchmark.JSON.readTree(FORMAT_1));
    Files.writeString(file, FORMAT_1);
    assertThat(Benchmark.open(benchmark.folder())).isEqualTo(benchmark);
  }

  @Test
  void buildsEachForm() throws Exception {
    Benchmark benchmark = write();
    assertThat(run(built(benchmark, Form.FIXED), Map.of())).isOne();
    assertThat(run(built(benchmark, Form.FAULTY), Map.of())).isZero();
    List<String> measuring = built(benchmark, Form.MEASURING);
    assertThat(run(measuring, Map.of())).isZero();
    assertThat(run(measuring, Map.of("FAULTLINE_BUGS", "2,1"))).isZero();
    assertThat(run(measuring, Map.of("FAULTLINE_BUGS", "2"))).isOne();
  }

  @Test
  void aFailedCompileFailsTheBuild() throws Exception {
    assertThat(run(write().buildCommand(Form.FIXED, folder.resolve("out")), Map.of("CC", "false")))
        .isOne();
  }

  @Test
  void aPatchAppliesToAFileWithoutALastNewline() throws Exception {
    Benchmark benchmark = write();
    String patch = benchmark.patch(benchmark.bugs().getFirst()).toString();
    Path fixed = benchmark.tree(Form.FIXED);
    assertThat(run(List.of("patch", "-p1", "-F0", "-d", fixed.toString(), "-i", patch), Map.of()))
        .isZero();
    assertThat(fixed.resolve(FILE)).hasContent(FAULTY);
  }

  @Test
  void anAbandonedDraftLeavesTheEarlierBenchmark() throws IOException {
    Benchmark first = write();
    try (BenchmarkWriter writer = new BenchmarkWriter(first.folder())) {
      writer.source(FILE, new byte[0]);
    }
    assertThat(Benchmark.open(first.folder()).tree(Form.FIXED).resolve(FILE)).hasContent(FIXED);
    assertThat(write()).isEqualTo(first);
  }

  @Test
  void refusesWhatIsNotItsOwn() throws IOException {
    Path benchmark = write().folder();
    assertThatThrownBy(() -> new BenchmarkWriter(folder)).hasMessageContaining("not a benchmark");
    Map.of(
            FORMAT_1.replace("\"format\": 1", "\"format\": 2"), "newer faultline",
            FORMAT_1.replace("src/a b.c", "../a.c"), "not a path inside",
            FORMAT_1.substring(0, 99), "damaged")
        .forEach((text, message) ->
            assertThatThrownBy(
                    () -> {
                      Files.writeString(benchmark.resolve("benchmark.json"), text);
                      Benchmark.open(benchmark);
                    })
                .isInstanceOf(UserError.class)
                .hasMessageContaining(message));
  }

  @Test
  void followsLinesThroughEdits() {
    LineMap map = LineMap.between("a\nb\nc\nd\ne\n", "new\na\nB\nc\ne\n");
    assertThat(List.of(1, 2, 3, 4, 5).stream().map(map::follow)).containsExactly(2, 3, 4, 5, 5);
  }
}
