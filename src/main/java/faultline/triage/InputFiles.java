package faultline.triage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import faultline.model.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the inputs among the files and folders that a user names. */
public final class InputFiles {
  /** An input has to fit in memory and in the sandbox's scratch folder. */
  private static final long LARGEST = 64 << 20;

  private InputFiles() {}

  /**
   * Absolute paths, each once. A folder stands for all files below it; one that AFL++ or faultline
   * fuzzed into stands for its crashes and hangs.
   */
  public static List<Path> under(List<Path> paths) throws IOException {
    // AFL++ moves crashes to crashes.DATE when it resumes.
    return find(paths, shelf -> shelf.startsWith("crashes") || shelf.startsWith("hangs"));
  }

  /** The same, but a folder that was fuzzed into stands for its queues. */
  public static List<Path> corpus(List<Path> paths) throws IOException {
    return find(paths, "queue"::equals);
  }

  private static List<Path> find(List<Path> paths, Predicate<String> shelves) throws IOException {
    Set<Path> inputs = new LinkedHashSet<>();
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        collect(path, shelves, inputs);
      } else {
        inputs.add(single(path));
      }
    }
    return List.copyOf(inputs);
  }

  /** The absolute path of one input, which must be fit to run. */
  public static Path single(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      String trouble = Files.exists(file) ? "is not a readable file" : "does not exist";
      throw new UserError("%s %s. Name a file that holds an input.".formatted(file, trouble));
    }
    if (Files.size(file) > LARGEST) {
      throw new UserError(
          "%s is over %d MB, too large for an input. Leave it out.".formatted(file, LARGEST >> 20));
    }
    return file.toAbsolutePath().normalize();
  }

  private static void collect(Path folder, Predicate<String> shelves, Set<Path> inputs)
      throws IOException {
    if (!Files.isReadable(folder)) {
      throw new UserError(folder + " cannot be read. Change its permissions or leave it out.");
    }
    List<Path> children;
    try (Stream<Path> listing = Files.list(folder)) {
      children = listing.sorted().toList();
    }
    for (Path child : children.stream().filter(wantedIn(folder, children, shelves)).toList()) {
      if (Files.isRegularFile(child)) {
        inputs.add(single(child));
      } else if (Files.isDirectory(child, NOFOLLOW_LINKS)) {
        collect(child, shelves, inputs);
      }
    }
  }

  private static Predicate<Path> wantedIn(
      Path folder, List<Path> children, Predicate<String> shelves) {
    if (isFuzzerInstance(folder)) {
      return child -> shelves.test(name(child));
    }
    if (children.stream().anyMatch(InputFiles::isFuzzerInstance)) {
      return InputFiles::isFuzzerInstance;
    }
    return child -> !name(child).startsWith(".") && !name(child).equals("README.txt");
  }

  private static boolean isFuzzerInstance(Path folder) {
    return Files.isDirectory(folder.resolve("queue"))
        && Files.isDirectory(folder.resolve("crashes"));
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
