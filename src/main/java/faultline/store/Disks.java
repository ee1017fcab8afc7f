package faultline.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Tells a full disk from the failures that it causes, which would pass for verdicts. */
public final class Disks {
  /** How faultline's own message starts. */
  public static final String FULL = "the disk is full";

  private static final String NO_SPACE = "No space left on device";

  private static final Pattern COMPLAINT =
      Pattern.compile("(?m)(" + NO_SPACE + "|Disk quota exceeded)\\)?$|^faultline: " + FULL);

  /** With less, a write may have failed just now, and its file have been deleted since. */
  private static final long LEAST_ROOM = 256 << 10;

  private Disks() {}

  public static Path temporary() {
    return Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
  }

  /** Whether a full disk is behind this. */
  public static boolean areToBlame(Throwable failure) {
    Throwable cause = failure.getCause();
    return (failure instanceof IOException && COMPLAINT.matcher("" + failure.getMessage()).find())
        || (cause != null && areToBlame(cause));
  }

  /** Throws if a program has printed that it met a full disk. */
  public static void requireNoComplaint(String printed) throws IOException {
    if (COMPLAINT.matcher(printed).find()) {
      throw new IOException(printed);
    }
  }

  /** Throws if one of these folders is on a full disk, of which a program may say nothing. */
  public static void requireRoom(Path... folders) throws IOException {
    for (Path folder : folders) {
      if (roomAt(folder) < LEAST_ROOM) {
        throw new FileSystemException(folder.toString(), null, NO_SPACE);
      }
    }
  }

  /** The free bytes where {@code path} is or would be. A disk that nobody writes to has no end. */
  public static long roomAt(Path path) {
    Path existing = nearest(path);
    File file = existing.toFile();
    // Some file systems have no size.
    return Files.isWritable(existing) && file.getTotalSpace() > 0
        ? file.getUsableSpace()
        : Long.MAX_VALUE;
  }

  /** The path itself if it exists, and else the closest one above it that does. */
  public static Path nearest(Path path) {
    Path absolute = path.toAbsolutePath();
    Path parent = absolute.getParent();
    return parent == null || Files.exists(absolute) ? absolute : nearest(parent);
  }
}
