package faultline.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hidden files and folders under way. Each is named for its writer, which may have been killed. */
final class Drafts {
  /** Compilers make files of their own beside their output, with a part of its name. */
  private static final Pattern NAME =
      Pattern.compile("(?:-\\w{8})?\\.draft-(\\p{XDigit}{8})-(\\d{1,9})-\\d+(?:[.-].*)?");

  /** Containers and a cluster's nodes share folders, and each counts its own processes. */
  private static final String MACHINE = machine();

  /** After this, a draft from another machine has no writer either. */
  private static final Duration LIFE = Duration.ofDays(1);

  private static final AtomicLong count = new AtomicLong();
  private static final Set<Path> swept = ConcurrentHashMap.newKeySet();

  private Drafts() {}

  /** A new path beside {@code file}. */
  static Path beside(Path file) throws IOException {
    Path folder = file.toAbsolutePath().resolveSibling("");
    if (swept.add(folder)) {
      sweep(folder);
    }
    return file.resolveSibling(
        ".draft-" + MACHINE + "-" + ProcessHandle.current().pid() + "-" + count.incrementAndGet());
  }

  /** Deletes those whose writer is gone. */
  static void sweep(Path folder) throws IOException {
    for (Path file : Instance.list(folder)) {
      Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
      try {
        if (name.matches() && isAbandoned(file, name.group(1), Long.parseLong(name.group(2)))) {
          Trees.delete(file);
        }
      } catch (IOException | UncheckedIOException _) {
        // Another user's, or another faultline was quicker.
      }
    }
  }

  private static boolean isAbandoned(Path draft, String machine, long writer) throws IOException {
    return machine.equals(MACHINE)
        ? ProcessHandle.of(writer).isEmpty()
        : Files.getLastModifiedTime(draft, NOFOLLOW_LINKS)
            .toInstant()
            .isBefore(Instant.now().minus(LIFE));
  }

  private static String machine() {
    try {
      String boot = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"));
      Path processes = Files.readSymbolicLink(Path.of("/proc/self/ns/pid"));
      return HexFormat.of().toHexDigits((boot + processes).hashCode());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
