package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.model.Arguments;
import faultline.model.TestCase;
import faultline.store.CampaignFolder;
import faultline.store.CampaignFolder.Shelf;
import faultline.store.Instance;
import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CoverageCommandTest {
  @TempDir static Path folder;
  private static List<String> source;
  private static JsonNode coverage;

  @BeforeAll
  static void measure() throws IOException {
    Programs.buildResource(folder, "coverage/gates.c", "-w");
    source = Files.readAllLines(folder.resolve("gates.c"));
    List.of("1-", "3-", "-f", "2c").forEach(text -> Programs.write(folder, "in/_" + text, text));
    coverage = json("--lcov", "gates.info", "in", "--", "./gates");
  }

  @Test
  void countsLinesUpToAnExitOrACrash() {
    assertThat(List.of("version", "crash", "end", "unreached", "after exit"))
        .map(mark -> count(coverage, mark))
        .containsExactly(4L, 1L, 2L, 0L, 0L);
    assertThat(count(coverage, "option")).as("before the snapshot").isEqualTo(1);
    assertThat(coverage.get("crashed").asInt()).isEqualTo(1);
    assertThat(coverage.get("functions").toString()).isEqualTo("{\"reached\":2,\"total\":4}");
  }

  @Test
  void countsEachWayOfABranchAndASwitch() {
    assertThat(onLine(coverage.at("/files/0/branches"), "version").get("ways"))
        .hasToString("[0,4]");
    assertThat(onLine(coverage.at("/files/0/branches"), "kind").get("ways"))
        .hasToString("[2,1,1,0]");
  }

  @Test
  void ranksBlockersAndGivesTheValuesSeen() {
    JsonNode blockers = coverage.get("blockers");
    assertThat(blockers.valueStream().map(it -> it.get("needs").asString()))
        .containsExactly("version > 40", "in[1] == 115", "argc > 1");
    assertThat(blockers.get(0).get("seen")).hasToString("[\"version is -3 to 3\"]");
    assertThat(Path.of(blockers.get(0).get("input").asString())).hasParent(folder.resolve("in"));
    assertThat(onLine(blockers, "option").get("input").isNull()).isTrue();
  }

  @Test
  void genhtmlReadsTheSameTotals() {
    Cli.Result result =
        Cli.run(
            new ProcessBuilder("genhtml", "--branch-coverage", "-o", "html", "gates.info")
                .directory(folder.toFile()));
    assertThat(result.status()).as(result.err()).isZero();
    for (String kind : List.of("lines", "branches", "functions")) {
      JsonNode share = coverage.get(kind);
      assertThat(result.out())
          .contains("(%s of %s %s)".formatted(share.get("reached"), share.get("total"), kind));
    }
  }

  @Test
  void printsText() {
    assertThat(Cli.run(folder, "coverage", "--blockers", "1", "in", "--", "./gates").out())
        .contains("gates.c", "of which 1 crashed", "if (version > 40)", "version is -3 to 3")
        .doesNotContain("\n2. ");
  }

  @Test
  void runsACampaignsInputsWithTheirOwnArguments() throws IOException {
    Path program = folder.resolve("gates");
    try (CampaignFolder out =
        CampaignFolder.open(
            new Instance(folder.resolve("varied"), Instance.DEFAULT, false),
            program,
            Arguments.of(),
            true)) {
      out.save(Shelf.QUEUE, "plain", new TestCase(Arguments.of(), new byte[] {'1'}));
      out.save(Shelf.QUEUE, "verbose", new TestCase(Arguments.of("-v"), new byte[] {'1'}));
    }
    JsonNode both = json("varied", "--", "./gates");
    assertThat(count(both, "verbose")).isEqualTo(1);
    assertThat(count(both, "end")).isEqualTo(2);
    assertThat(Cli.run(folder, "coverage", "--unconfined", "varied", "--", "./gates").err())
        .contains("Leave out --unconfined");
  }

  @Test
  void addsUpAHeaderOverUnitsAndASharedLibrary() {
    Programs.write(
        folder,
        "cxx/twice.h",
        "template <class T> static T twice(T n) {\n  return n > 9 ? n : n + n;\n}\n");
    Programs.write(
        folder, "cxx/lib.cc", "#include \"twice.h\"\nlong wide(long n) { return twice(n); }\n");
    Programs.write(
        folder,
        "cxx/main.cc",
        """
        #include <cstdio>
        #include "twice.h"
        long wide(long);
        int main() {
          try { if (getchar() == '1') throw 1; } catch (int) { return wide(20) + twice(1L); }
        }
        """);
    Programs.shell(
        folder.resolve("cxx"),
        "c++ -shared -fPIC lib.cc -o libwide.so; c++ main.cc -L. -lwide -Wl,-rpath,$PWD -o main");
    JsonNode header = json("in/_1-", "--", "cxx/main").at("/files/2");
    assertThat(header.get("path").asString()).endsWith("twice.h");
    assertThat(header.at("/branches/0/ways")).hasToString("[1,1]");
    assertThat(header.get("functions"))
        .singleElement()
        .satisfies(it -> assertThat(it.get("calls").asInt()).isEqualTo(2));
  }

  @Test
  void refusesWhatItCannotReadOrWrite() {
    assertThat(Cli.run(folder, "coverage", "--", "./gates").err()).contains("there are no inputs");
    Cli.Result result = Cli.run(folder, "coverage", "--lcov", "none/a.info", "in", "--", "./gates");
    assertThat(result.status()).isEqualTo(Main.WRONG_USE);
    assertThat(result.err()).contains("cannot write none/a.info");
  }

  private static JsonNode json(String... arguments) {
    Stream<String> words = Stream.concat(Stream.of("coverage", "--json"), Stream.of(arguments));
    Cli.Result result = Cli.run(folder, words.toArray(String[]::new));
    assertThat(result.status()).as(result.err()).isZero();
    return JsonMapper.shared().readTree(result.out());
  }

  private static long count(JsonNode document, String mark) {
    return document.at("/files/0/lines/" + line(mark)).asLong();
  }

  private static JsonNode onLine(JsonNode items, String mark) {
    return items
        .valueStream()
        .filter(it -> it.get("line").asInt() == line(mark))
        .findFirst()
        .orElseThrow();
  }

  private static int line(String mark) {
    return IntStream.rangeClosed(1, source.size())
        .filter(number -> source.get(number - 1).endsWith("/* " + mark + " */"))
        .findFirst()
        .orElseThrow();
  }
}
