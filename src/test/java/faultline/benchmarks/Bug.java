package faultline.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import faultline.store.Cache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** A real bug: a folder with a crashing {@code input} and a {@code case.json}. */
record Bug(Path folder, Facts facts) {
  /** The content of {@code case.json}; {@code benchmarks/README.md} describes the fields. */
  record Facts(
      String source,
      String version,
      String patch,
      List<String> needs,
      String build,
      String program,
      List<String> arguments,
      String seeds,
      List<Fix> fix) {}

  /** Lines of the buggy source that the patch changes, or between which it inserts. */
  record Fix(String file, int first, int last, String digest) {
    private static final int TOLERANCE = 2;

    boolean isNear(String otherFile, int line) {
      return Path.of(file).getFileName().equals(Path.of(otherFile).getFileName())
          && line >= first - TOLERANCE
          && line <= last + TOLERANCE;
    }

    /** Whether these lines, and one on each side, still read as they did when labelled. */
    boolean isIntactIn(Path tree) throws IOException {
      List<String> lines = Files.readAllLines(tree.resolve(file), ISO_8859_1);
      return last < lines.size()
          && Cache.key(String.join("\n", lines.subList(first - 2, last + 1))).startsWith(digest);
    }
  }

  /** Every {@code SET/NAME/case.json} in {@code folder}, by set and name. */
  static List<Bug> allIn(Path folder) throws IOException {
    JsonMapper json = new JsonMapper();
    try (Stream<Path> files = Files.find(folder, 3, (file, _) -> file.endsWith("case.json"))) {
      return files
          .sorted()
          .map(file -> new Bug(file.getParent(), json.readValue(file, Facts.class)))
          .toList();
    }
  }

  String name() {
    return folder.getFileName().toString();
  }

  String set() {
    return folder.getParent().getFileName().toString();
  }

  Path input() {
    return folder.resolve("input");
  }

  Path seeds() {
    return folder.resolve("../../../seeds").resolve(facts.seeds()).normalize();
  }

  boolean isFixedNear(String file, int line) {
    return facts.fix().stream().anyMatch(fix -> fix.isNear(file, line));
  }
}
