package faultline.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import faultline.model.UserError;
import faultline.store.Disks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Checks the path after {@code -o} before the work, whose result would otherwise be lost. */
final class Destination {
  private static final int HEAD_BYTES = 400;

  private Destination() {}

  /** A folder that exists or can be made. */
  static Path folder(Path typed) {
    Path folder = typed.toAbsolutePath().normalize();
    Path existing = Disks.nearest(folder);
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new UserError("cannot write to the folder %s. Name another with -o.".formatted(folder));
    }
    return folder;
  }

  /** A folder that holds nothing yet. */
  static Path emptyFolder(Path typed) throws IOException {
    if (!Files.isDirectory(typed)) {
      return newFile(typed);
    }
    try (Stream<Path> content = Files.list(typed)) {
      if (content.findAny().isPresent()) {
        throw new UserError("%s is not empty. Name a new folder with -o.".formatted(typed));
      }
    }
    return folder(typed);
  }

  /** A path at which there is nothing yet. */
  static Path newFile(Path typed) {
    Path file = typed.toAbsolutePath().normalize();
    if (Files.exists(file, NOFOLLOW_LINKS)) {
      throw new UserError(
          "%s exists, and is not overwritten. Name a new path with -o.".formatted(typed));
    }
    folder(file.resolve(".."));
    return file;
  }

  /**
   * A file that may be replaced. That is done by renaming, which is not for a link or device.
   *
   * @param mark what a file of the right kind has near its start
   */
  static void requireReplaceable(String option, Path file, String mark) throws IOException {
    Path folder = file.toAbsolutePath().resolveSibling("");
    if ((Files.exists(file, NOFOLLOW_LINKS) && !Files.isRegularFile(file, NOFOLLOW_LINKS))
        || !Files.isDirectory(folder)
        || !Files.isWritable(folder)) {
      throw new UserError(
          "cannot write %s. Name a plain file in a folder of yours with %s."
              .formatted(file, option));
    }
    if (file.toFile().length() > 0) {
      try (InputStream in = Files.newInputStream(file)) {
        if (!new String(in.readNBytes(HEAD_BYTES), ISO_8859_1).contains(mark)) {
          throw new UserError(
              "%s holds something else, and is not overwritten. Name another file with %s."
                  .formatted(file, option));
        }
      }
    }
  }
}
