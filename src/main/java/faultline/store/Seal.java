package faultline.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Instant;

/**
 * Shows with one {@code stat} that a file is as it was made. Its time is set back to a whole second
 * that encodes its length and whether it is executable. Any write breaks that, and so does a crash
 * of the machine that loses its end. Unlike a checksum, it is renamed into place with the file.
 */
final class Seal {
  /** A prime, so that no loss of whole blocks goes unseen. As seconds, it is under a day. */
  private static final long PERIOD = 65_521;

  private Seal() {}

  static void apply(Path file) throws IOException {
    long now = Instant.now().getEpochSecond();
    long code = codeOf(Files.readAttributes(file, PosixFileAttributes.class));
    Files.setLastModifiedTime(
        file, FileTime.from(Instant.ofEpochSecond(now - Math.floorMod(now - code, PERIOD))));
  }

  static boolean isOn(Path file) {
    try {
      PosixFileAttributes facts = Files.readAttributes(file, PosixFileAttributes.class);
      Instant time = facts.lastModifiedTime().toInstant();
      return time.getNano() == 0 && time.getEpochSecond() % PERIOD == codeOf(facts);
    } catch (IOException _) {
      return false;
    }
  }

  private static long codeOf(PosixFileAttributes facts) {
    boolean executable = facts.permissions().contains(PosixFilePermission.OWNER_EXECUTE);
    return (2 * facts.size() + (executable ? 2 : 1)) % PERIOD;
  }
}
