package faultline.confine;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds the programs that set a sandbox up. Without root they may have come from conda. */
final class SystemTools {
  /** The PATH of a sandbox, which says nothing of the user. */
  static final String PATH = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin";

  private SystemTools() {}

  /** The first on the user's PATH or the system's; if none, where the system's would be. */
  static Path find(String name) {
    String folders = System.getenv().getOrDefault("PATH", "") + ":" + PATH;
    return Stream.of(folders.split(":"))
        .map(folder -> Path.of(folder, name).normalize())
        .filter(file -> file.isAbsolute() && Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .orElse(Path.of("/usr/bin", name));
  }

  /** What a sandbox must show for {@code tool} to run inside it. */
  static List<Path> neededBy(Path tool) {
    Path prefix = tool.resolveSibling("..").normalize();
    boolean fromConda = Files.isDirectory(prefix.resolve("conda-meta"));
    return fromConda ? List.of(tool, prefix.resolve("lib")) : List.of(tool);
  }
}
