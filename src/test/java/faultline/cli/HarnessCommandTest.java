package faultline.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.DebianSources;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class HarnessCommandTest {
  @TempDir static Path parent;
  private static Path folder;

  @BeforeAll
  static void buildLibraries() throws IOException {
    folder = Files.createDirectory(parent.resolve("bibliothèque à part"));
    Path sources = Path.of("src/test/resources/faultline/harness").toAbsolutePath();
    Programs.shell(
        folder,
        """
        mkdir include; cp '%1$s'/*.h* include; cp '%1$s'/*.c* .
        cc -std=c11 -Iinclude -fPIC -c records.c; ar rcs librecords.a records.o
        cc -shared records.o -o librecords.so
        """
            .formatted(sources));
    Programs.write(folder, "good", "good");
    Programs.write(folder, "rejected", "!");
    Programs.write(folder, "bad", "BUG!");
  }

  @Test
  void listsWhatTakesInputAndNothingElse() {
    JsonNode functions = json(0, "harness", "--json", "librecords.a").get("functions");

    assertThat(functions.valueStream().collect(toMap(text("function"), text("takes"))))
        .isEqualTo(
            Map.of(
                "reader_feed", "buffer",
                "scan_range", "buffer",
                "unpack", "buffer",
                "load_named", "buffer",
                "undeclared", "buffer",
                "parse_text", "string",
                "load_path", "path",
                "load_stream", "FILE",
                "load_descriptor", "descriptor"));
    assertThat(text("signature").apply(functions.get(0)))
        .as("the one that reaches most")
        .isEqualTo("int load_path(const char *filename, int *error)");
  }

  @Test
  void aHarnessBuildsAndFuzzes() {
    json(0, "harness", "--json", "librecords.a", "--function", "reader_feed", "-o", "feed.c");

    JsonNode result = json(1, "fuzz --json --no-explain -E 20000 -s 1 -o out -- ./feed".split(" "));
    assertThat(result.at("/findings/0/function").asString()).isEqualTo("look");
    assertThat(result.get("leaks")).isEmpty();
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "librecords.a, scan_range",
    "librecords.a, parse_text",
    "librecords.a, unpack",
    "librecords.a, load_named",
    "librecords.so, load_path",
    "records.o, load_stream",
    "librecords.a, load_descriptor",
    "librecords.a, undeclared",
    "tables.o, tables::load",
    "tables.o, _ZN6tables4loadB5cxx11ERSi",
    "tables.o, Table::Table",
    "tables.o, append"
  })
  void theInputArrivesAndTheHarnessItselfIsClean(String library, String function) {
    if (library.equals("tables.o") && !Files.exists(folder.resolve(library))) {
      Programs.shell(folder, "c++ -Iinclude -c tables.cc");
    }
    String file = function.replace(':', '-') + (library.equals("tables.o") ? ".cc" : ".c");
    String program =
        json(0, "harness", "--json", library, "--function", function, "-o", "harnesses/" + file)
            .get("program")
            .asString();

    JsonNode result =
        json(1, "triage", "--json", "--minimize=0", "good", "rejected", "bad", "--", program);
    assertThat(result.at("/findings/0/kind").asString()).isEqualTo("abort");
    assertThat(result.get("notReproduced")).hasSize(2);
  }

  @Tag("slow")
  @Test
  void aRealLibraryIsFuzzed() {
    Path tree = DebianSources.unpack("giflib", parent);
    Programs.shell(tree, "make libgif.a");
    json(
        0,
        "harness",
        "--json",
        tree + "/libgif.a",
        "--function",
        "DGifOpenFileName",
        "-o",
        "gif.c");

    JsonNode result = json(0, "fuzz --json -E 20000 -s 1 -o gifs -- ./gif".split(" "));
    assertThat(result.get("edges").asInt()).isGreaterThan(20);
    assertThat(result.get("leaks")).isEmpty();
  }

  @Test
  void badInputGetsItsCure() {
    Programs.write(folder, "mine.c", "kept");
    Programs.shell(folder, "/usr/bin/gcc -Iinclude -c records.c -o foreign.o");

    assertThat(refusal("librecords.a", "--function", "unpack", "-o", "mine.c")).contains("exists");
    assertThat(folder.resolve("mine.c")).hasContent("kept");
    assertThat(refusal("librecords.so", "--function", "add")).contains("Leave out --function");
    assertThat(refusal("foreign.o")).contains("was not built by faultline");
    assertThat(refusal("good")).contains("is not a library");
  }

  private static String refusal(String... arguments) {
    ProcessBuilder command = Cli.command(folder, "harness");
    command.command().addAll(List.of(arguments));
    return Cli.run(command).expecting(Main.WRONG_USE).err();
  }

  private static JsonNode json(int status, String... arguments) {
    return Cli.run(folder, arguments).expecting(status).json();
  }

  private static Function<JsonNode, String> text(String field) {
    return node -> node.get(field).asString();
  }
}
