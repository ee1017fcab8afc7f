package faultline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/** The program {@code habits.c}, and the words that no fuzzer finds in it unaided. */
final class Habits {
  static final String THEIR_WORD = "from-afl";
  static final String OUR_WORD = "from-us!";
  static final String CRASHING_WORD = "cr\0sh\"it";

  private static final Path BUILT = Fuzzing.build("habits");

  private Habits() {}

  /** Puts {@code ./habits} into a folder. */
  static Fuzzing in(Path folder) throws IOException {
    Files.copy(BUILT, folder.resolve("habits"));
    return new Fuzzing(folder);
  }

  /** The names of the inputs on a shelf that are {@code word}. */
  static List<String> namesOf(String word, Fuzzing fuzzing, String shelf) throws IOException {
    String hex = HexFormat.of().formatHex(word.getBytes(UTF_8));
    return fuzzing.inputs(shelf).entrySet().stream()
        .filter(input -> input.getValue().startsWith(hex))
        .map(input -> input.getKey())
        .toList();
  }
}
