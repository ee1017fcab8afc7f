package faultline.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import faultline.model.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Source files as they are now, each read once. */
public final class Sources {
  private final Map<String, List<String>> files = new HashMap<>();

  /** Without the space around it. Empty if the file cannot be read, or has no such line. */
  public Optional<String> line(Place place) {
    String file = place.file();
    Integer line = place.line();
    if (file == null || line == null || line > lines(file).size()) {
      return Optional.empty();
    }
    return Optional.of(new String(lines(file).get(line - 1).getBytes(ISO_8859_1), UTF_8).strip());
  }

  /** With one character for each byte, and any carriage returns. None if it cannot be read. */
  public List<String> lines(String file) {
    return files.computeIfAbsent(file, Sources::read);
  }

  private static List<String> read(String file) {
    try {
      return List.of(Files.readString(Path.of(file), ISO_8859_1).split("\n", -1));
    } catch (IOException _) {
      return List.of();
    }
  }
}
