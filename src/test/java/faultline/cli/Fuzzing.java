package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs {@code faultline fuzz} in a folder, where {@code ./puzzles} is {@code puzzles.c}. */
record Fuzzing(Path folder) {
  /** One build for all tests, so that its variants are derived once. */
  private static final Path PUZZLES = build("puzzles");

  static Fuzzing in(Path folder) throws IOException {
    Files.copy(PUZZLES, folder.resolve("puzzles"));
    return new Fuzzing(folder);
  }

  /** The program {@code NAME.c} among this package's resources. */
  static Path build(String name) {
    try {
      Path project = Path.of("target/test-programs", name).toAbsolutePath();
      return Programs.buildResource(project, "cli/" + name + ".c");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Puts each text in a file of its own in {@code seeds}. */
  void seed(String... texts) {
    for (int i = 0; i < texts.length; i++) {
      Programs.write(folder, "seeds/" + i, texts[i]);
    }
  }

  /** Explaining takes longer than these searches, and has tests of its own. */
  ProcessBuilder command(String arguments) {
    return Cli.command(folder, ("fuzz --no-explain " + arguments).split(" "));
  }

  Cli.Result run(int status, String arguments) {
    Cli.Result result = Cli.run(command(arguments));
    assertThat(result.status()).as("%s%s", result.err(), result.out()).isEqualTo(status);
    assertThat(result.err()).doesNotContain("\tat ");
    return result;
  }

  JsonNode json(int status, String arguments) {
    return JsonMapper.shared().readTree(run(status, "--json " + arguments).out());
  }

  /** The names and contents of the inputs in a folder such as {@code out/default/queue}. */
  SortedMap<String, String> inputs(String shelf) throws IOException {
    SortedMap<String, String> inputs = new TreeMap<>();
    if (Files.exists(folder.resolve(shelf))) {
      try (Stream<Path> files = Files.list(folder.resolve(shelf))) {
        for (Path file : files.toList()) {
          String name = file.getFileName().toString();
          if (!name.startsWith(".")) {
            inputs.put(name, HexFormat.of().formatHex(Files.readAllBytes(file)));
          }
        }
      }
    }
    return inputs;
  }

  /** Each as "KIND in FUNCTION". */
  static List<String> headlines(JsonNode findings) {
    return findings
        .valueStream()
        .map(it -> it.get("kind").asString() + " in " + it.get("function").asString())
        .toList();
  }
}
