package faultline.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Derived files, named by a hash of all that went into them. Deleting it only costs time. */
public record Cache(Path root) {
  /** The user's cache, placed as the XDG base directory specification says. */
  public static Cache ofUser() {
    String base = System.getenv("XDG_CACHE_HOME");
    Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
    return new Cache(
        (base == null || base.isEmpty() ? home.resolve(".cache") : Path.of(base))
            .toAbsolutePath()
            .resolve("faultline"));
  }

  /** The file at {@code name}, which {@code producer} makes first if it is missing. */
  public Path file(String name, AtomicFiles.Producer producer) throws IOException {
    Path file = root.resolve(name);
    if (!Files.exists(file)) {
      Files.createDirectories(file.getParent());
      AtomicFiles.produce(file, producer);
    }
    return file;
  }

  /**
   * A folder below {@code name}, which {@code producer} fills first unless it is whole. A build's
   * tree holds its own path, so it is made in its place, by one process, and marked afterwards.
   */
  public Path tree(String name, AtomicFiles.Producer producer) throws IOException {
    Path folder = Files.createDirectories(root.resolve(name));
    Path tree = folder.resolve("tree");
    Path mark = folder.resolve("built");
    try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
      if (!Files.exists(mark)) {
        lock.lock();
      }
      if (!Files.exists(mark)) {
        Trees.delete(tree);
        producer.writeTo(tree);
        Files.createFile(mark);
      }
    }
    return tree;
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
