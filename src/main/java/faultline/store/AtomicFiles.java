package faultline.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes files so that a reader, or a later run after {@code kill -9}, sees all or nothing. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /** Fills the file that it is given. */
  @FunctionalInterface
  public interface Producer {
    void writeTo(Path draft) throws IOException;
  }

  public static void write(Path file, byte[] content) throws IOException {
    produce(file, draft -> Files.write(draft, content));
  }

  public static void write(Path file, String content) throws IOException {
    write(file, content.getBytes(UTF_8));
  }

  /** Has {@code producer} write a hidden draft beside {@code file}, then renames it into place. */
  public static void produce(Path file, Producer producer) throws IOException {
    Path draft =
        file.resolveSibling(
            ".draft-" + ProcessHandle.current().pid() + "-" + Thread.currentThread().threadId());
    try {
      producer.writeTo(draft);
      Files.move(draft, file, ATOMIC_MOVE);
    } catch (IOException | RuntimeException e) {
      Files.deleteIfExists(draft);
      throw e;
    }
  }
}
