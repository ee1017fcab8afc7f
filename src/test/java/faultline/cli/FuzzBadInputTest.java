package faultline.cli;

import static faultline.cli.Fuzzing.headlines;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Each of these works, or gets one message with the cure. */
class FuzzBadInputTest {
  @TempDir Path folder;
  private Fuzzing fuzzing;

  @BeforeEach
  void enter() throws IOException {
    fuzzing = Fuzzing.in(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "-o out -- /bin/true, faultline build",
    "-i missing -o out -- ./puzzles maze, Correct -i",
    "-o seeds -- ./puzzles maze, Name a new or empty folder",
    "-o seeds/0/out -- ./puzzles maze, Use another path",
    "-E 0 -o out -- ./puzzles maze, -E must be above 0",
  })
  void refusesBeforeWritingAnything(String arguments, String cure) throws IOException {
    fuzzing.seed("mine");
    assertRefused(fuzzing.run(2, arguments), cure);
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(folder.resolve("seeds").toFile().list()).containsExactly("0");
  }

  @Test
  void followsALibtoolWrapperAndStartsFromAnEmptySeedFolder() throws IOException {
    Files.createDirectory(folder.resolve("seeds"));
    Path wrapper =
        Programs.write(
            folder, "wrapper", "#! /bin/sh\n\n# wrapper - temporary wrapper script for puzzles\n");
    assertThat(wrapper.toFile().setExecutable(true)).isTrue();

    assertThat(fuzzing.run(0, "-E 500 -i seeds -o out -- ./wrapper maze").err())
        .contains("no seeds");
    assertThat(fuzzing.inputs("out/default/queue")).isNotEmpty();
  }

  @Test
  void aLinkThatLeadsBackIntoTheSeedsIsNamed() throws IOException {
    fuzzing.seed("mine");
    Files.createSymbolicLink(folder.resolve("seeds/again"), Path.of("."));
    assertRefused(fuzzing.run(2, "-i seeds -o out -- ./puzzles maze"), "seeds/again is a link");
  }

  @Test
  void seedsThatCrashOrHangAreFindings() throws IOException {
    fuzzing.seed("C", "H", "fine");
    JsonNode result = fuzzing.json(1, "-E 10 -t 300 -i seeds -o out -- ./puzzles troubles");
    assertThat(headlines(result.get("findings"))).containsExactly("abort in troubles");
    assertThat(headlines(result.get("hangs"))).containsExactly("hang in troubles");
    assertThat(fuzzing.inputs("out/default/queue").firstKey()).endsWith("orig:2");
  }

  @Test
  void aProgramThatAlwaysCrashesHasThatBug() {
    Cli.Result result = fuzzing.run(1, "-o out -- ./puzzles doomed");
    assertThat(result.err()).contains("nothing to search from");
    assertThat(result.out()).contains("abort");
  }

  @Test
  void nothingToSearchFromAndNothingFoundIsAnError() {
    Cli.Result result = fuzzing.run(2, "-o out -- ./puzzles elusive");
    assertThat(result.err()).contains("faultline: the program ends normally on no input");
  }

  @Test
  void aFolderBelongsToTheFirstCommandThatSavesAnything() throws IOException {
    assertRefused(fuzzing.run(2, "-o out -- ./puzzles deaf"), "put @@");
    fuzzing.run(0, "-E 500 -o out -- ./puzzles maze @@");
    Map<String, String> queue = fuzzing.inputs("out/default/queue");

    assertRefused(fuzzing.run(2, "-o out -- ./puzzles magic"), "Name another folder");
    assertThat(fuzzing.inputs("out/default/queue")).isEqualTo(queue);
  }

  @Test
  void aSearchThatStandsStillSaysSo() {
    assertThat(fuzzing.run(0, "-E 1000 -o out -- ./puzzles wandering").err())
        .containsOnlyOnce("may not be reading it");
  }

  @Test
  void aFullDiskIsNamed() throws IOException {
    Path out = Files.createDirectory(folder.resolve("out"));
    assertRefused(fuzzWithLittleRoomIn(out), "Free some space");
  }

  @Test
  void doesWithoutSharedMemory() {
    Cli.Result result = fuzzWithLittleRoomIn(Path.of("/dev/shm"));
    assertThat(result.status()).as(result.err()).isZero();
  }

  /** The small file system exists only in a namespace of this one command. */
  private Cli.Result fuzzWithLittleRoomIn(Path place) {
    ProcessBuilder command = fuzzing.command("-E 5000 -o out -- ./puzzles maze");
    command
        .command()
        .addAll(
            0, List.of("bwrap", "--dev-bind", "/", "/", "--size", "32768", "--tmpfs", "" + place));
    return Cli.run(command);
  }

  @Test
  void findsBubblewrapOnTheUsersPath() throws IOException {
    Path tool = Programs.write(folder, "bin/bwrap", "#!/bin/sh\necho this is mine >&2\n");
    assertThat(tool.toFile().setExecutable(true)).isTrue();
    ProcessBuilder command = fuzzing.command("-o out -- ./puzzles maze");
    command.environment().merge("PATH", tool.getParent() + ":", (old, first) -> first + old);
    assertThat(Cli.run(command).err()).contains("cannot confine the program: this is mine");
  }

  @Test
  void hasAVersionAndHelpDespiteItsOwnV() {
    assertThat(Cli.run(folder, "-V").out()).startsWith("faultline ");
    assertThat(fuzzing.run(0, "--help").out()).contains("-V=SECONDS");
  }

  private static void assertRefused(Cli.Result result, String cure) {
    assertThat(result.status()).as(result.err()).isEqualTo(2);
    assertThat(result.err().lines().filter(line -> !line.startsWith("Deriving")))
        .singleElement()
        .asString()
        .startsWith("faultline: ")
        .contains(cure);
  }
}
