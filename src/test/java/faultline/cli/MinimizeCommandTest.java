package faultline.cli;

import static faultline.testing.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class MinimizeCommandTest {
  /** Each of the letters a to c has code of its own, and all else is skipped in one call. */
  private static final String LETTERS =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      static char text[4096];
      int main(int argc, char **argv) {
        if (argc < 2) return 2;
        fread(text, 1, sizeof text - 1, fopen(argv[1], "r"));
        char *volatile lost = malloc(1);
        lost = NULL;
        for (char *at = text; (at = strpbrk(at, "abc!~")); at++) {
          if (*at == 'a') puts("a");
          if (*at == 'b') fputs("b", stderr);
          if (*at == 'c') fflush(stdout);
          if (*at == '!') abort();
          if (*at == '~') for (;;) lost++;
        }
      }
      """;

  @TempDir static Path project;
  @TempDir Path folder;
  private static String program;

  @BeforeAll
  static void build() {
    program = Programs.build(project.resolve("mon été"), "letters.c", LETTERS).toString();
  }

  @Test
  void aCorpusKeepsEachEdgeAndHitCountInItsSmallestInput() throws IOException {
    for (int i = 1; i <= 1100; i++) { // Enough for two workers.
      write(folder, "entrées/padded " + i, "abc".charAt(i % 3) + "-".repeat(i));
    }
    write(folder, "entrées/one/é", "aaaaaaaa");
    write(folder, "entrées/other/é", "bbbbbbbb");
    write(folder, "entrées/crash", "!");

    JsonNode result = minimize(0, "--json", "entrées", "-o", "petit corpus").json();

    assertThat(contents("petit corpus")).contains("aaaaaaaa", "bbbbbbbb", "c--");
    assertThat(contents("petit corpus")).allMatch(text -> text.length() <= 8).hasSizeLessThan(6);
    assertThat(result.get("crashed")).hasSize(1);
    assertThat(result.get("inputs").asInt()).isEqualTo(1103);
    assertThat(folder.resolve("entrées").toFile().list()).hasSize(1103);
  }

  @Test
  void aFuzzersFolderStandsForItsQueuesAndWhatCannotBeRunIsKept() throws IOException {
    write(folder, "out/default/queue/once", "a");
    write(folder, "out/default/queue/often", "aaaa");
    write(folder, "out/default/queue/huge", "-".repeat((1 << 20) + 1));
    write(folder, "out/default/crashes/other", "b");

    assertThat(minimize(0, "-e", "-i", "out").out()).contains("over 1 MB");
    assertThat(folder.resolve("out.min").toFile().list()).contains("huge").hasSize(2);
    assertThat(contents("out.min")).doesNotContain("b");
  }

  @Test
  void linesThatTheOptimiserTurnsIntoATableAreKept() throws IOException {
    String table =
        """
        #include <stdio.h>
        static int worth(int digit) {
          switch (digit) {
            case '0': return 7;
            case '1': return 3;
            case '2': return 9;
            case '3': return 4;
          }
          return 0;
        }
        int main(void) { return worth(getchar()); }
        """;
    Programs.build(folder, "table.c", table, "-O2");
    List.of("0", "1", "2", "3", "33").forEach(text -> write(folder, "corpus/" + text, text));

    Cli.run(folder, "minimize", "corpus", "--", "./table").expecting(0);
    assertThat(contents("corpus.min")).containsExactlyInAnyOrder("0", "1", "2", "3");
  }

  @Test
  void oneInputKeepsItsFault() {
    write(folder, "crash é", "abc--".repeat(100) + "!" + "c".repeat(100));

    assertThat(minimize(0, "crash é").out()).contains("abort");
    assertThat(folder.resolve("crash é.min")).hasContent("!");
    assertThat(folder.resolve("crash é")).hasSize(601);
  }

  @Test
  void oneInputKeepsItsHang() {
    write(folder, "hang", "abc~abc");

    assertThat(minimize(0, "-t", "200", "hang").out()).contains("hang");
    assertThat(folder.resolve("hang.min")).hasContent("~");
  }

  @Test
  void aLeakOnEveryInputDoesNotReplaceTheCoverage() {
    write(folder, "valid", "--a----b--b-----");

    assertThat(minimize(0, "valid", "-o", "small").out()).contains("same coverage");
    assertThat(folder.resolve("small")).hasContent("abb");
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    write(folder, "corpus/input", "--!--");
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("nowhere"));

    assertThat(minimize(2, "corpus", "-o", "corpus").err()).contains("is not empty");
    assertThat(minimize(2, "corpus/input", "-o", "corpus/input").err()).contains("exists");
    assertThat(minimize(2, "corpus/input", "-o", "link").err()).contains("exists");
    assertThat(contents("corpus")).containsExactly("--!--");
  }

  @Test
  void aProgramThatIgnoresItsInputIsRefused() {
    write(folder, "corpus/input", "a");

    Cli.Result result = Cli.run(folder, "minimize", "corpus", "--", program).expecting(2);
    assertThat(result.err()).contains("put @@");
    assertThat(folder.resolve("corpus.min")).doesNotExist();
  }

  private Cli.Result minimize(int status, String... arguments) {
    ProcessBuilder command = Cli.command(folder, "minimize");
    command.command().addAll(List.of(arguments));
    command.command().addAll(List.of("--", program, "@@"));
    return Cli.run(command).expecting(status);
  }

  private List<String> contents(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      return files.map(file -> contentOf(file.toFile())).toList();
    }
  }
}
