package faultline.confine;

import faultline.model.Arguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The paths that a command line names, as a whole word or after {@code =}, and where the program
 * finds each. Nothing says whether a word is an input, an output or no path at all, so words change
 * as little as possible and every guess is harmless.
 */
final class NamedPaths {
  /** A larger file is taken for an input, and shown read-only instead of copied at each start. */
  private static final long LARGEST_COPY = 4 << 20;

  enum Access {
    READ_ONLY,
    PRIVATE_COPY,
    EMPTY_FOLDER
  }

  record Entry(Path outside, Path inside, Access access) {}

  private final Path workingFolder;
  private final Path scratch;
  private final Path input;
  private final Map<Path, Entry> entries = new LinkedHashMap<>();
  private final Map<String, String> replacements = new HashMap<>();

  NamedPaths(Arguments arguments, Path workingFolder, Path scratch, Path input) throws IOException {
    this.input = input;
    this.workingFolder = workingFolder;
    this.scratch = scratch;
    for (String word : arguments.words()) {
      int start = word.startsWith("/") || exists(word) ? 0 : word.indexOf('=') + 1;
      replacements.put(word, word.substring(0, start) + admit(word.substring(start)));
    }
    Path room = input.resolveSibling("");
    if (room.startsWith(scratch) && !room.equals(scratch)) {
      Path outside = workingFolder.resolve(scratch.relativize(room));
      // Below a folder that is shown, the input would be written into the real one.
      entries.keySet().removeIf(room::startsWith);
      entries.put(room, new Entry(outside, room, Access.EMPTY_FOLDER));
    }
  }

  /** What to pass on, with {@code @@} still in it. Words not seen before stay as they are. */
  Arguments placed(Arguments arguments) {
    return new Arguments(
        arguments.words().stream().map(word -> replacements.getOrDefault(word, word)).toList());
  }

  /** Folders come before what is in them. */
  List<Entry> entries() {
    return entries.keySet().stream().sorted().map(entries::get).toList();
  }

  private boolean exists(String text) {
    return isPath(text) && Files.exists(workingFolder.resolve(text));
  }

  private static boolean isPath(String text) {
    try {
      return !text.contains(Arguments.INPUT) && Path.of(text).getFileName() != null;
    } catch (InvalidPathException e) {
      return false;
    }
  }

  /** Makes room for the path that {@code text} may be, and returns what to pass in its place. */
  private String admit(String text) throws IOException {
    if (!isPath(text)) {
      return text;
    }
    Path named = Path.of(text).normalize();
    Path outside = workingFolder.resolve(named).normalize();
    // "." and ".." are as likely a filter or a pattern, and would show far too much.
    boolean surroundsUser = !named.isAbsolute() && workingFolder.startsWith(outside);
    if (surroundsUser || !Mounts.mayShow(outside)) {
      return text;
    }
    boolean inScratch = !named.isAbsolute() && !named.startsWith("..");
    if (Files.isRegularFile(outside) || Files.isDirectory(outside)) {
      inScratch &= !scratch.resolve(named).startsWith(input);
      Path inside = inScratch ? scratch.resolve(named) : outside;
      entries.put(inside, new Entry(outside, inside, accessTo(outside)));
      return inScratch || named.isAbsolute() ? text : outside.toString();
    }
    Path folder = outside.getParent();
    // A pattern such as /needle/ is no output file in the root folder.
    if (folder == null || folder.getParent() == null || !Files.isDirectory(folder)) {
      return text;
    }
    if (!inScratch) {
      return scratch.resolve(outside.getFileName()).toString();
    }
    if (!folder.equals(workingFolder)) {
      Path room = scratch.resolve(workingFolder.relativize(folder));
      entries.putIfAbsent(room, new Entry(folder, room, Access.EMPTY_FOLDER));
    }
    return text;
  }

  private static Access accessTo(Path path) throws IOException {
    if (!Files.isReadable(path)) {
      return Access.READ_ONLY;
    }
    if (Files.isRegularFile(path)) {
      return Files.size(path) <= LARGEST_COPY ? Access.PRIVATE_COPY : Access.READ_ONLY;
    }
    try (Stream<Path> content = Files.list(path)) {
      return content.findAny().isPresent() ? Access.READ_ONLY : Access.EMPTY_FOLDER;
    }
  }
}
