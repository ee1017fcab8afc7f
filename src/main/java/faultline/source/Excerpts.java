package faultline.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import faultline.model.Finding;
import faultline.model.Place;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The source around some places, for showing.
 *
 * @param lines by file and number
 */
public record Excerpts(Map<String, SortedMap<Integer, String>> lines) {
  /** Lines on each side of a place. */
  private static final int CONTEXT = 3;

  /** Generated code can have megabytes on a line. */
  private static final int LONGEST_LINE = 300;

  /** For each finding's crash, causes and paths. */
  public static Excerpts of(List<Finding> findings, Sources sources) {
    Stream<Place> places = findings.stream().flatMap(Excerpts::places);
    Map<String, SortedMap<Integer, String>> lines = new TreeMap<>();
    places.forEach(place -> {
      String file = place.file();
      Integer line = place.line();
      if (file != null && line != null) {
        List<String> all = sources.lines(file);
        for (int n = Math.max(1, line - CONTEXT); n <= Math.min(all.size(), line + CONTEXT); n++) {
          lines.computeIfAbsent(file, _ -> new TreeMap<>()).put(n, readable(all.get(n - 1)));
        }
      }
    });
    return new Excerpts(lines);
  }

  /** A line from {@link Sources#lines} as text. */
  public static String readable(String raw) {
    String line = new String(raw.getBytes(ISO_8859_1), UTF_8).stripTrailing();
    return line.codePointCount(0, line.length()) <= LONGEST_LINE
        ? line
        : line.substring(0, line.offsetByCodePoints(0, LONGEST_LINE)) + "…";
  }

  private static Stream<Place> places(Finding finding) {

    return Stream.of(
            Stream.of(finding.fault().place()),
            finding.causes().stream()
                .flatMap(it -> Stream.concat(Stream.of(it.place()), it.path().places().stream())),
            finding.members().stream().flatMap(Excerpts::places))
        .flatMap(part -> part);
  }

  /** Consecutive lines with the place's among them, or none. */
  public SortedMap<Integer, String> around(Place place) {
    Integer line = place.line();
    SortedMap<Integer, String> file = place.file() == null ? null : lines.get(place.file());
    return line != null && file != null && file.containsKey(line)
        ? file.subMap(line - CONTEXT, line + CONTEXT + 1)
        : new TreeMap<>();
  }

  /** Without the space around it. */
  public Optional<String> line(Place place) {
    return Optional.ofNullable(place.line())
        .map(line -> around(place).get(line))
        .map(String::strip);
  }
}
