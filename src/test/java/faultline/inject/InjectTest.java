package faultline.inject;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.benchmark.Benchmark;
import faultline.benchmark.Bug;
import faultline.benchmark.Diffs;
import faultline.benchmark.Form;
import faultline.confine.Sandbox;
import faultline.model.Limits;
import faultline.model.Steps;
import faultline.model.TestCase;
import faultline.oracle.Oracle;
import faultline.store.Cache;
import faultline.store.Trees;
import faultline.testing.Cli;
import faultline.testing.Programs;
import faultline.testing.Waiting;
import faultline.triage.Triage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class InjectTest {
  private static final Sandbox SANDBOX = Sandbox.confined(List.of(), Limits.DEFAULT);

  @TempDir Path folder;

  private Path project() throws IOException {
    Path project = folder.resolve("a project");
    Programs.buildResource(project, "inject/records.c");
    Programs.write(folder, "seeds/valid", "SabcdM\1...N\2ok.A\2...Q\2...");
    return project;
  }

  private ProcessBuilder command(String options, Path program) {
    List<String> words =
        new ArrayList<>(
            List.of(("inject --json -j 1 -s 1 -V 600 -i seeds -o bench " + options).split(" ")));
    words.addAll(List.of("--", program.toString()));
    return Cli.command(folder, words.toArray(String[]::new));
  }

  private JsonNode inject(String options, Path program) {
    return Cli.run(command(options, program)).expecting(0).json();
  }

  private Benchmark benchmark() throws IOException {
    return Benchmark.open(folder.resolve("bench"));
  }

  /** As a stranger would: with patch, the benchmark's script, and a sanitizer. */
  private void assertHoldsAlone(Benchmark benchmark, Bug bug, String sanitizer) throws IOException {
    Path copy = folder.resolve(bug.id());
    Trees.copy(benchmark.folder(), copy);
    String script =
        "patch -s -p1 -F0 -d fixed -i ../patches/%s.patch && sh build.sh fixed out"
            .formatted(bug.id());
    ProcessBuilder build = new ProcessBuilder("sh", "-c", script).directory(copy.toFile());
    build
        .environment()
        .putAll(
            Map.of(
                "CC",
                Programs.CLANG.tool("clang").toString(),
                "CXX",
                Programs.CLANG.tool("clang++").toString(),
                "CFLAGS",
                "-g -O1 -fsanitize=" + sanitizer));
    Cli.run(build).expecting(0);
    try (Triage triage = Triage.ofSanitized(benchmark.program(copy.resolve("out")), SANDBOX)) {
      assertThat(
              triage.confirm(
                  new TestCase(benchmark.arguments(), Files.readAllBytes(benchmark.witness(bug)))))
          .as(bug.summary())
          .hasValueSatisfying(fault -> assertThat(fault.kind().label()).isEqualTo(bug.kind()));
    }
  }

  private static void assertCanariesTell(Benchmark benchmark) throws IOException {
    try (Oracle oracle = new Oracle(benchmark, SANDBOX, Cache.ofUser(), Steps.UNSEEN)) {
      assertThat(oracle.observe(Files.readAllBytes(benchmark.seeds().resolve("valid"))).triggered())
          .isEmpty();
      for (Bug bug : benchmark.bugs()) {
        assertThat(oracle.observe(Files.readAllBytes(benchmark.witness(bug))).triggered())
            .as(bug.summary())
            .isNotEmpty();
      }
    }
  }

  @Test
  void provesBugsWithoutTouchingTheProject() throws IOException {
    Path project = project();
    String before = Trees.digest(project);
    JsonNode result =
        inject("--technique guard,dataflow --count 1 -E 6000", project.resolve("records"));
    assertThat(Trees.digest(project)).isEqualTo(before);
    assertThat(result.get("bugs").valueStream().map(bug -> bug.get("technique").asString()))
        .containsExactly("guard", "dataflow");
    assertThat(result.at("/bugs/0/file").asString())
        .isEqualTo(project.toRealPath().resolve("records.c").toString());
    assertThat(result.at("/skipped/branchesInMacros").asInt()).isOne();
    Benchmark benchmark = benchmark();
    assertThat(benchmark.tree(Form.FAULTY).resolve("records.c"))
        .content()
        .doesNotContain("faultline");
    assertThat(benchmark.description().unproven())
        .isNotEmpty()
        .noneMatch(it -> result.get("bugs").toString().contains(it.id()));
    assertHoldsAlone(benchmark, benchmark.bugs().getLast(), "address");
  }

  private Path program(String body) {
    return Programs.build(
        folder.resolve("p"),
        "p.c",
        """
        #include <stdio.h>
        #include <stdlib.h>
        """
            + body);
  }

  @Test
  void theSolverMeetsAConditionThatNoInputComesNear() throws IOException {
    Path program =
        program(
            """
            int main(void) {
              unsigned word = 0;
              if (fread(&word, sizeof word, 1, stdin) != 1) return 1;
              unsigned parts = word * 2654435761u + 12345;
              // No branch depends on it, so the search of the original has nothing to solve.
              printf("%u\\n", 1000 / (parts < 1 ? 1 : parts));
            }
            """);
    Programs.write(folder, "seeds/valid", "abcd");

    inject("--technique guard --count 1 -E 4000", program);

    assertThat(benchmark().bugs()).extracting(Bug::kind).containsExactly("divide-by-zero");
  }

  @Test
  void aBugThatAnotherAlwaysStopsFirstIsNotCounted() throws IOException {
    Path program =
        program(
            """
            int main(void) {
              int *first = calloc(4, sizeof(int)), *second = calloc(4, sizeof(int));
              int slot = getchar() % 5;
              if (slot < 4) first[slot] = 1;
              if (slot < 4) second[slot] = 1;
              printf("%d %d\\n", first[slot & 3], second[slot & 3]);
            }
            """);
    Programs.write(folder, "seeds/valid", "a");

    JsonNode result = inject("--technique guard -E 1500", program);

    assertThat(benchmark().bugs()).hasSize(1);
    assertThat(result.get("unproven").toString())
        .containsPattern("another bug('s| stops its) witness");
  }

  @Test
  @Tag("slow")
  void onlyWhatAReleaseHadIsReal() throws IOException {
    String text =
        """
        static char *make(void) {
          return calloc(%d, 1);
        }

        static void mark(char *block) {
          block[%d] = 1;
        }

        static int table[4];
        static int look(int slot) {
        %s  return table[slot]++;
        }

        int main(void) {
          int command = getchar();
          char *block = make();
          if (command == 'm') mark(block);
          printf("%%d %%s\\n", look(command & 7), block + 1);
        }
        """;
    String check = "  if (slot >= 4) return 0;\n";
    String today = text.formatted(16, 12, check);
    Path program = program(today);
    Programs.write(folder, "seeds/valid", "a");
    Programs.write(
        folder, "fixes/grow.patch", Diffs.unified("p.c", text.formatted(8, 4, check), today));
    Programs.write(
        folder,
        "fixes/half.patch",
        Diffs.unified("p.c", text.formatted(16, 12, ""), today)
            + Diffs.unified("p.c", "old;\n", "gone;\n"));

    JsonNode result = inject("--technique history --fixes fixes -E 3000", program);

    assertThat(result.get("unproven").toString()).contains("needs the rest of its fix");
    assertThat(benchmark().bugs())
        .singleElement()
        .matches(bug -> !bug.real() && bug.summary().equals("partly undoes half.patch"));
  }

  @Test
  void refusesAHeaderThatHasChangedSinceTheBuild() throws IOException {
    Path header = Programs.write(folder, "p/p.h", "int shared;\n");
    Path program =
        Programs.build(folder.resolve("p"), "p.c", "#include \"p.h\"\nint main(void) {}\n");
    Files.setLastModifiedTime(
        header, FileTime.from(Files.getLastModifiedTime(program).toInstant().plusSeconds(1)));
    Programs.write(folder, "seeds/valid", "x");
    assertThat(Cli.run(command("--technique guard", program)).expecting(2).err())
        .contains("p.h is newer than the program");
  }

  @Test
  void refusesAProgramThatFailsOnASeed() {
    Path program =
        Programs.build(
            folder.resolve("p"), "p.c", "int main(void) {\n  return *(volatile int *) 0;\n}\n");
    Programs.write(folder, "seeds/valid", "x");
    assertThat(Cli.run(command("--technique guard", program)).expecting(2).err())
        .contains("already fails on the seed", "null-dereference at p.c:2");
    assertThat(folder.resolve("bench")).doesNotExist();
  }

  @Test
  @Tag("slow")
  void everyTechniqueGivesBugsThatHoldAlone() throws IOException {
    Path project = project();
    String source = Files.readString(project.resolve("records.c"), ISO_8859_1);
    String old = source.replace("  if (slot >= 8) return -1;\n", "");
    Programs.write(folder, "fixes/slot.patch", Diffs.unified("records.c", old, source));
    Programs.write(folder, "fixes/stale.patch", Diffs.unified("records.c", "one;\n", "another;\n"));
    Programs.write(
        folder,
        "fixes/other.patch",
        Diffs.unified("other.c", "x = f(a != 7);\n", "x = f(n < 9 && a != 7);\n"));
    Path program = project.resolve("records");
    JsonNode first = inject("--technique history,learned --fixes fixes -E 8000", program);
    assertThat(first.get("unappliedFixes").toString()).contains("stale.patch", "no longer applies");
    JsonNode second =
        inject("--technique guard,mutation,state,template,dataflow --count 2 -E 40000", program);
    assertThat(second.at("/mutationScore/killed").asInt())
        .isBetween(1, second.at("/mutationScore/covered").asInt());
    Benchmark benchmark = benchmark();
    assertThat(benchmark.bugs().stream().map(Bug::technique).distinct())
        .containsExactly(
            "history", "guard", "learned", "mutation", "state", "template", "dataflow");
    assertThat(benchmark.bugs()).extracting(Bug::cause).doesNotHaveDuplicates();
    assertThat(benchmark.bugs())
        .anyMatch(bug -> !bug.onSeedPath())
        .filteredOn(Bug::real)
        .hasSize(1);
    List<String> faulty = Files.readAllLines(benchmark.tree(Form.FAULTY).resolve("records.c"));
    for (Bug bug : benchmark.bugs()) {
      assertHoldsAlone(benchmark, bug, "address");
      if (bug.technique().equals("dataflow")) {
        assertThat(faulty.get(bug.cause().line() - 1)).contains("* 0x");
      }
    }
    assertCanariesTell(benchmark);
    assertNoneIsHidden(benchmark);
  }

  private static void assertNoneIsHidden(Benchmark benchmark) throws IOException {
    try (Oracle oracle = new Oracle(benchmark, SANDBOX, Cache.ofUser(), Steps.UNSEEN)) {
      for (Bug bug : benchmark.bugs()) {
        assertThat(oracle.observe(Files.readAllBytes(benchmark.witness(bug))).blame().individual())
            .contains(bug);
      }
    }
  }

  @Test
  @Tag("slow")
  void provesARaceWithThreadSanitizer() throws IOException {
    Path program = Programs.buildResource(folder.resolve("p"), "inject/workers.c", "-pthread");
    Programs.write(folder, "seeds/valid", "abcd");
    inject("--technique race --count 1 -E 1500", program);
    assertThat(benchmark().bugs()).singleElement().extracting(Bug::kind).isEqualTo("data-race");
    assertHoldsAlone(benchmark(), benchmark().bugs().getFirst(), "thread");
  }

  @Test
  @Tag("slow")
  void aKilledRunKeepsItsProofsInASharedLibraryOfCxx() throws Exception {
    Path project = project();
    Programs.write(project, "main.cc", "int run();\nint main() { return run(); }\n");
    Programs.shell(
        project,
        "c++ -shared -fPIC -Dmain=run -x c++ records.c -o librecords.so && c++ main.cc -L. -lrecords -o main");
    String options = "--technique template --count 4 -E 3000";
    Process process =
        command(options, project.resolve("main"))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    Path proven = folder.resolve("bench/progress/proven");
    Waiting.until(process, () -> !proofsIn(proven).isEmpty());
    process.destroyForcibly().waitFor();
    List<String> kept = proofsIn(proven);
    inject(options.replace("3000", "1"), project.resolve("main"));
    assertThat(benchmark().bugs())
        .extracting(bug -> bug.id() + ".json")
        .hasSize(4)
        .containsAll(kept);
    assertThat(kept).isNotEmpty();
    assertHoldsAlone(benchmark(), benchmark().bugs().getFirst(), "address");
    assertCanariesTell(benchmark());
  }

  private static List<String> proofsIn(Path folder) {
    String[] names = folder.toFile().list((_, name) -> name.endsWith(".json"));
    return names == null ? List.of() : List.of(names);
  }
}
