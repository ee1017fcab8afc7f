package faultline.experiment.fuzzers;

import faultline.confine.InputPlace;
import faultline.model.Arguments;
import faultline.store.TomlTable;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a fuzzer is given for one trial.
 *
 * @param trees a built tree for each of its toolchains
 * @param executable the program's path within a tree
 * @param out an empty folder, which is all that it may write to
 */
public record Bench(
    List<Path> trees,
    Path executable,
    Arguments arguments,
    InputPlace input,
    Path seeds,
    Optional<Path> dictionary,
    Path out,
    Duration duration,
    int seed) {
  static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)\\{(\\w+)}");
  private static final String ARGUMENTS = "{arguments}";
  private static final String BASE = "{base}";
  private static final List<String> NAMES =
      List.of("program", "tree", "seeds", "dictionary", "out", "seconds", "seed");

  /** The words under {@code key}, whose placeholders are checked. */
  static List<String> template(TomlTable table, String key, Surroundings around) {
    List<String> words =
        table.texts(key).stream()
            .map(word -> word.replace(BASE, around.base().toString()))
            .toList();
    words.stream()
        .filter(word -> !word.equals(ARGUMENTS))
        .flatMap(word -> PLACEHOLDER.matcher(word).results())
        .filter(found -> !NAMES.contains(found.group(1)))
        .forEach(found ->
            table.problem(
                "%s has %s. There are {%s}, %s, and %s as a word of its own."
                    .formatted(key, found.group(), String.join("}, {", NAMES), BASE, ARGUMENTS)));
    return words;
  }

  /** The {@code flags} of a fuzzer that has AFL++'s. */
  static List<String> aflFlags(TomlTable table, Surroundings around) {
    List<String> flags = template(table, "flags", around);
    flags.stream()
        .filter(flag -> flag.matches("-[ioMSV].*"))
        .forEach(flag ->
            table.problem(
                "the experiment sets the folders and the time. Leave out %s.".formatted(flag)));
    return flags;
  }

  /** What the user's own words name by an absolute path, and the fuzzer must therefore see. */
  static List<Path> pathsIn(List<String> words) {
    return words.stream()
        .map(word -> word.replaceFirst("^-[^/]*", ""))
        .filter(word -> word.matches("/\\P{Cntrl}+"))
        .map(Path::of)
        .filter(Files::exists)
        .toList();
  }

  Path program(int tree) throws IOException {
    return Program.resolve(trees.get(tree).resolve(executable));
  }

  /** The end of a command line like AFL++'s: the first tree's program, and how it is run. */
  List<String> command() throws IOException {
    List<String> words = new ArrayList<>();
    if (!input.equals(InputPlace.USUAL)) {
      words.addAll(List.of("-f", input.path().toString()));
    }
    words.addAll(List.of("--", program(0).toString()));
    words.addAll(arguments.words());
    return words;
  }

  /** A word that names the dictionary is left out where there is none. */
  List<String> fill(List<String> template) throws IOException {
    Map<String, Object> values =
        Map.of(
            "program", program(0),
            "tree", trees.getFirst(),
            "seeds", seeds,
            "dictionary", dictionary.map(Path::toString).orElse(""),
            "out", out,
            "seconds", duration.toSeconds(),
            "seed", seed);
    List<String> words = new ArrayList<>();
    for (String word : template) {
      if (word.equals(ARGUMENTS)) {
        words.addAll(arguments.words());
      } else if (dictionary.isPresent() || !word.contains("{dictionary}")) {
        words.add(
            PLACEHOLDER
                .matcher(word)
                .replaceAll(it -> Matcher.quoteReplacement("" + values.get(it.group(1)))));
      }
    }
    return words;
  }
}
