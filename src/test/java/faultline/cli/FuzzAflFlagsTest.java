package faultline.cli;

import static faultline.cli.Fuzzing.headlines;
import static faultline.cli.Habits.CRASHING_WORD;
import static faultline.cli.Habits.OUR_WORD;
import static faultline.cli.Habits.THEIR_WORD;
import static faultline.cli.Habits.namesOf;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import faultline.testing.Waiting;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Command lines as the users of afl-fuzz type them. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class FuzzAflFlagsTest {
  @TempDir Path folder;
  private Fuzzing fuzzing;

  @BeforeEach
  void enter() throws IOException {
    fuzzing = Habits.in(folder);
    fuzzing.seed("12345678");
  }

  @Test
  void everyDictionaryIsUsed() throws IOException {
    Programs.write(folder, "words", "\ufeff# mine\r\n\r\nkey@1=\"cr\\x00sh\\\"it\"\r\n");
    Programs.write(folder, "tokens/one", OUR_WORD);
    JsonNode result =
        fuzzing.json(
            1,
            "-s 1 -E 5000 -t 500+ -m none -p fast -D -x words@1 -x tokens -i seeds -o out ./habits -x @@");
    assertThat(headlines(result.get("findings"))).containsExactly("abort in main");
    assertThat(namesOf(OUR_WORD, fuzzing, "out/default/queue")).isNotEmpty();
    assertThat(namesOf(THEIR_WORD, fuzzing, "out/default/queue")).isEmpty();
    assertThat(fuzzing.run(0, "-E 1 -x words -o other ./habits plain").err())
        .contains("words gives no tokens");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-e png -- ./habits png @@",
        "-f /nowhere/now.png -- ./habits png /nowhere/now.png",
        "-f conf/app.conf -- ./habits nested",
        "-f /tmp/habits.conf -- ./habits tmp"
      })
  void theInputIsWhereTheProgramLooksAlsoOnReplay(String place) throws IOException {
    fuzzing.seed("12345678", CRASHING_WORD);
    Path real = Programs.write(folder, "conf/app.conf", "the user's own");

    JsonNode result = fuzzing.json(1, "-E 200 -i seeds -o out " + place);

    String replay = result.at("/findings/0/replay").asString().replace("'", "");
    Cli.Result replayed = Cli.run(folder, replay.substring("faultline ".length()).split(" "));
    assertThat(replayed.out()).as(replayed.err()).contains("abort");
    assertThat(real).hasContent("the user's own");
  }

  @Test
  void afterAnEditAndARebuildItCarriesOnFromItsCorpus() throws IOException {
    String source = Files.readString(Path.of("src/test/resources/faultline/cli/habits.c"));
    fuzzing.seed("12345678", OUR_WORD, CRASHING_WORD);
    fuzzing.run(1, "-E 300 -i seeds -o out -- ./habits plain");
    Map<String, String> queue = fuzzing.inputs("out/default/queue");

    // The old bug is fixed, and there is a new one where only a saved input leads.
    String edited = source.replace("abort();", ";").replace("sink++;", "*nowhere = 2;");
    Programs.build(folder, "habits.c", edited);
    Cli.Result result = fuzzing.run(1, "-E 300 -i - -o out -- ./habits plain");

    assertThat(result.err()).contains("Resuming", "1 of the 1 saved faulty inputs no longer fail");
    assertThat(result.out()).contains("null-dereference").doesNotContain("abort");
    assertThat(fuzzing.inputs("out/default/queue")).containsAllEntriesOf(queue);
  }

  @Test
  void instancesAndForeignFoldersAreReadWhileItRuns() throws Exception {
    Process main = fuzzing.command("-M main -F corpus -i seeds -o out -- ./habits plain").start();
    try {
      Waiting.until(main, () -> Files.exists(folder.resolve("out/main/fuzzer_stats")));
      assertThat(folder.resolve("out/main/is_main_node")).exists();
      Programs.write(folder, "corpus/da39a3", THEIR_WORD);
      Programs.write(folder, "corpus/huge", "x".repeat((1 << 20) + 1));
      Programs.write(folder, "more/ours", OUR_WORD);
      Programs.write(folder, "more/crash", CRASHING_WORD);
      fuzzing.run(1, "-S second -E 100 -i more -o out -- ./habits plain @@");
      Waiting.until(main, () -> !fuzzing.inputs("out/main/crashes").isEmpty());
      Waiting.until(
          main, () -> fuzzing.inputs("out/main/queue").toString().contains("sync:corpus"));
      main.toHandle().destroy();

      assertThat(Cli.finish(main).err()).contains("does not exist yet", "corpus are over 1 MB");
    } finally {
      main.destroyForcibly();
    }
    assertThat(namesOf(THEIR_WORD, fuzzing, "out/main/queue").getFirst()).contains(",sync:corpus,");
    assertThat(namesOf(OUR_WORD, fuzzing, "out/main/queue").getFirst())
        .contains(",sync:second,src:000000,");
    assertThat(folder.resolve("out/main/is_main_node")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "-i - -o out, there is none in out",
    "-x seeds/0 -o out, 'seeds/0, line 1: '",
    "-S ../up -o out, cannot name an instance",
    "-f /var/fixed -o out, below its working folder",
    "-o afl, -S faultline",
    "-S new -o afl/default, the folder above",
    "-i big -o out, 512 MB in all",
  })
  void refusesBeforeWritingAnything(String arguments, String cure) throws IOException {
    Programs.write(folder, "afl/default/queue/id:000000,orig:x", "x");
    Files.createDirectory(folder.resolve("big"));
    for (int i = 0; arguments.contains("big") && i <= 512; i++) {
      try (RandomAccessFile sparse = new RandomAccessFile(folder + "/big/" + i, "rw")) {
        sparse.setLength(1 << 20);
      }
    }

    assertThat(fuzzing.run(2, arguments + " -- ./habits plain").err())
        .hasLineCount(1)
        .contains(cure);
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(folder.resolve("afl").toFile().list()).containsExactly("default");
    assertThat(folder.resolve("afl/default").toFile().list()).containsExactly("queue");
  }
}
