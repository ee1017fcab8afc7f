package faultline.benchmark;

import faultline.confine.InputPlace;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a benchmark says of itself: {@code benchmark.json}, which docs/benchmarks.md describes.
 *
 * @param maker the command that made it, such as {@code inject} or {@code generate maze}
 * @param arguments the program's, with {@code @@} for the input file
 * @param parameters whatever the maker wants to keep: strings, numbers, lists and maps
 */
public record Description(
    String name,
    String maker,
    List<String> arguments,
    Build build,
    List<Bug> bugs,
    List<Unproven> unproven,
    Map<String, Object> parameters) {
  /** The parameter that has the input file's name, if the program goes by it. */
  public static final String INPUT_FILE = "inputFile";

  public Description {
    arguments = List.copyOf(arguments);
    bugs = List.copyOf(bugs);
    unproven = List.copyOf(unproven);
    parameters = Collections.unmodifiableSortedMap(new TreeMap<>(parameters));
    if (bugs.stream().map(Bug::id).distinct().count() < bugs.size()
        || bugs.stream().map(Bug::canary).distinct().count() < bugs.size()) {
      throw new IllegalArgumentException("two bugs have the same id or canary");
    }
  }

  public InputPlace inputPlace() {
    return parameters.get(INPUT_FILE) instanceof String name
        ? new InputPlace(Path.of(name))
        : InputPlace.USUAL;
  }
}
