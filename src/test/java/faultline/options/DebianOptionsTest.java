package faultline.options;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.model.Option;
import faultline.store.Cache;
import faultline.testing.DebianSources;
import faultline.testing.Programs;
import faultline.toolchain.Program;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Scores the analysis on the programs in {@code benchmarks/options}, and prints the table that the
 * manual has. The system property {@code programs} is a pattern that picks among them.
 */
@Tag("slow")
class DebianOptionsTest {
  private static final Path LISTS = Path.of("benchmarks/options");
  private static final String SUFFIX = ".properties";

  /** One of each common style, with no need of other packages. */
  private static final String QUICK_TO_BUILD = "bzip2|jhead|lzip|pngcheck|tree|xxhsum";

  /** The kind of a name that can be read as taking a value or not. */
  private static final String UNCLEAR = "unclear";

  private record Score(String program, double found, double real) {}

  @TempDir Path folder;

  /** By package and build command, since several programs come from one build. */
  private final Map<List<String>, Path> trees = new HashMap<>();

  @Test
  void nearlyAllOptionsAreFoundAndFewInvented() throws IOException {
    String wanted = "(" + System.getProperty("programs", QUICK_TO_BUILD) + ")" + SUFFIX;
    List<Score> scores = new ArrayList<>();
    try (Stream<Path> lists = Files.list(LISTS)) {
      for (Path list :
          lists.filter(it -> ("" + it.getFileName()).matches(wanted)).sorted().toList()) {
        scores.add(score(list));
      }
    }
    double found = scores.stream().mapToDouble(Score::found).average().orElseThrow();
    double real = scores.stream().mapToDouble(Score::real).average().orElseThrow();
    System.out.printf(
        Locale.ROOT, "mean of %d: found %.1f%%, real %.1f%%%n", scores.size(), found, real);

    assertThat(scores).allMatch(score -> score.found >= 85);
    assertThat(found).isGreaterThanOrEqualTo(97);
    assertThat(real).isGreaterThanOrEqualTo(95);
  }

  private Score score(Path list) throws IOException {
    Properties facts = new Properties();
    try (Reader reader = Files.newBufferedReader(list)) {
      facts.load(reader);
    }
    Map<String, String> truth = new TreeMap<>();
    for (String kind : List.of("none", "required", "optional", UNCLEAR)) {
      Stream.of(facts.getProperty(kind, "").split(" "))
          .filter(name -> !name.isEmpty())
          .forEach(name -> truth.put(name, kind));
    }
    Map<String, String> reported = new TreeMap<>();
    for (Option option :
        OptionAnalysis.of(build(facts), new Cache(folder.resolve("cache"))).options().options()) {
      option
          .names()
          .forEach(name -> reported.put(name, option.argument().name().toLowerCase(Locale.ROOT)));
    }
    List<String> missed =
        truth.keySet().stream()
            .filter(name ->
                !reported.containsKey(name)
                    || !List.of(UNCLEAR, reported.get(name)).contains(truth.get(name)))
            .toList();
    List<String> extra =
        reported.keySet().stream().filter(name -> !truth.containsKey(name)).toList();
    Score score =
        new Score(
            ("" + list.getFileName()).replace(SUFFIX, ""),
            100 - 100.0 * missed.size() / truth.size(),
            100 - 100.0 * extra.size() / Math.max(1, reported.size()));
    System.out.printf(
        Locale.ROOT,
        "%-10s %3d names, found %3.0f%%, real %3.0f%%; missed %s, extra %s%n",
        score.program,
        truth.size(),
        score.found,
        score.real,
        missed,
        extra);
    return score;
  }

  private Program build(Properties facts) throws IOException {
    List<String> recipe = List.of(facts.getProperty("package"), facts.getProperty("build"));
    Path tree = trees.get(recipe);
    if (tree == null) {
      tree = DebianSources.unpack(recipe.getFirst(), Files.createTempDirectory(folder, "tree"));
      Programs.shell(tree, "export CFLAGS='-g -O2' CXXFLAGS='-g -O2'; " + recipe.getLast());
      trees.put(recipe, tree);
    }
    return Program.open(tree.resolve(facts.getProperty("program")));
  }
}
