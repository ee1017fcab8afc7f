package faultline.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Derived files, named by a hash of all that went into them. Deleting it only costs time, and what
 * is damaged is made again. Nothing is written while all that is asked for is there.
 */
public record Cache(Path root) {
  /** A file lock keeps out other processes, and not other threads. */
  private static final Map<Path, Object> monitors = new ConcurrentHashMap<>();

  /** The user's cache, placed as the XDG base directory specification says. */
  public static Cache ofUser() {
    String base = System.getenv("XDG_CACHE_HOME");
    Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
    return new Cache(
        (base == null || base.isEmpty() ? home.resolve(".cache") : Path.of(base))
            .toAbsolutePath()
            .resolve("faultline"));
  }

  /** Whether the file at {@code name} is there, as it was made. */
  public boolean holds(String name) {
    return Seal.isOn(root.resolve(name));
  }

  /** The file at {@code name}, which {@code producer} makes first unless the cache holds it. */
  public Path file(String name, AtomicFiles.Producer producer) throws IOException {
    Path file = root.resolve(name);
    if (!holds(name)) {
      requireWritable(file.resolveSibling(""));
      if (Files.isDirectory(file)) {
        Trees.delete(file);
      }
      AtomicFiles.produce(
          file,
          draft -> {
            producer.writeTo(draft);
            Seal.apply(draft);
          });
    }
    return file;
  }

  /** Before a compiler is started, whose failure would seem to be about the code. */
  private static void requireWritable(Path folder) throws IOException {
    folder
        .getFileSystem()
        .provider()
        .checkAccess(Files.createDirectories(folder), AccessMode.WRITE);
  }

  /**
   * A folder below {@code name}, which {@code producer} fills first unless it is whole. A build's
   * tree holds its own path, so it is made in its place, by one process, and listed afterwards.
   */
  public Path tree(String name, AtomicFiles.Producer producer) throws IOException {
    Path folder = root.resolve(name);
    Path tree = folder.resolve("tree");
    String list = name + "/built";
    synchronized (monitors.computeIfAbsent(folder, _ -> new Object())) {
      if (isWhole(tree, list)) {
        return tree;
      }
      Path lockFile = Files.createDirectories(folder).resolve("lock");
      try (FileChannel lock = FileChannel.open(lockFile, CREATE, WRITE)) {
        lock.lock();
        if (!isWhole(tree, list)) {
          Trees.delete(root.resolve(list));
          Trees.delete(tree);
          producer.writeTo(tree);
          // A configure script takes a full disk for a missing feature, and goes on.
          Disks.requireRoom(folder, Disks.temporary());
          file(list, draft -> Files.writeString(draft, String.join("\0", inventory(tree))));
        }
      }
    }
    return tree;
  }

  /** Files may have been added, as by someone who has tried the program there. */
  private boolean isWhole(Path tree, String list) throws IOException {
    return holds(list)
        && Files.isDirectory(tree)
        && inventory(tree).containsAll(List.of(Files.readString(root.resolve(list)).split("\0")));
  }

  /** Times are in seconds, as an archive keeps them. Git changes its own files when it is asked. */
  private static Set<String> inventory(Path tree) throws IOException {
    Set<String> entries = new HashSet<>(Set.of("."));
    for (Path file : Trees.list(tree)) {
      Path name = tree.relativize(file);
      if (Files.isRegularFile(file, NOFOLLOW_LINKS) && !name.startsWith(".git")) {
        entries.add(
            Files.size(file) + " " + Files.getLastModifiedTime(file).to(SECONDS) + " " + name);
      }
    }
    return entries;
  }

  /** A name for the given ingredients. */
  public static String key(String... parts) {
    return key(ByteBuffer.wrap(String.join("\0", parts).getBytes(UTF_8)));
  }

  /** A name for the given content. */
  public static String key(ByteBuffer content) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(content.duplicate());
      return HexFormat.of().formatHex(digest.digest(), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
