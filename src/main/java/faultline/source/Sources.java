package faultline.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import faultline.model.Place;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A program's source files, each read once. One that is newer than the program counts as gone. */
public final class Sources {
  private final Map<String, List<String>> files = new ConcurrentHashMap<>();
  private final long built;

  public Sources(Program program) {
    built =
        program.images().stream()
            .mapToLong(image -> image.file().toFile().lastModified())
            .max()
            .orElse(0);
  }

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
    return files.computeIfAbsent(file, this::read);
  }

  private List<String> read(String file) {
    if (Path.of(file).toFile().lastModified() > built) {
      return List.of();
    }
    try {
      return List.of(Files.readString(Path.of(file), ISO_8859_1).split("\n", -1));
    } catch (IOException _) {
      return List.of();
    }
  }
}
