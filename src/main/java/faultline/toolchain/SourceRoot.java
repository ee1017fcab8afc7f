package faultline.toolchain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.stream.Stream;

/** Chooses the folder that counts as the project, and that the confined program may read. */
final class SourceRoot {
  private SourceRoot() {}

  /**
   * Takes the first of these that is there and is not too wide: a folder in which {@code faultline
   * build} ran, the common ancestor of the sources and the executable, that of the sources, the
   * executable's folder, and the executable alone.
   *
   * @param buildFolders with an empty string for what was built without {@code faultline build}
   */
  static Path choose(SequencedSet<String> buildFolders, Image executable, List<Image> libraries) {
    Path folder = executable.file().resolveSibling("");
    Optional<Path> sources =
        Stream.concat(Stream.of(executable), libraries.stream())
            .flatMap(image -> image.units().stream())
            .filter(unit -> !unit.isHarnessMain())
            .map(unit -> unit.source().resolveSibling(""))
            .reduce(SourceRoot::commonAncestor);
    return Stream.of(
            buildFolders.stream().filter(name -> !name.isEmpty()).map(Path::of),
            sources.map(ancestor -> commonAncestor(ancestor, folder)).stream(),
            sources.stream(),
            Stream.of(folder))
        .flatMap(candidates -> candidates)
        .filter(candidate -> Files.isDirectory(candidate) && !isTooWide(candidate))
        .findFirst()
        .orElse(executable.file());
  }

  private static Path commonAncestor(Path one, Path other) {
    return other.startsWith(one) ? one : commonAncestor(one.resolve("..").normalize(), other);
  }

  /** Whether the folder holds a home, or everybody's temporary files. */
  private static boolean isTooWide(Path folder) {
    return Stream.of(
            System.getenv().getOrDefault("HOME", "/"),
            System.getProperty("user.home"),
            "/home",
            "/tmp",
            "/var/tmp")
        .anyMatch(wide -> real(Path.of(wide)).startsWith(real(folder)));
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException _) {
      return path; // A home that does not exist has no other name.
    }
  }
}
