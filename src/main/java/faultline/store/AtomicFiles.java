package faultline.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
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

  /**
   * Has {@code producer} write a hidden draft beside {@code file}, then renames it into place. The
   * draft may be a folder, if nothing is in that place.
   */
  public static void produce(Path file, Producer producer) throws IOException {
    Path draft = Drafts.beside(file);
    try {
      producer.writeTo(draft);
      Files.move(draft, file, ATOMIC_MOVE);
    } catch (IOException | RuntimeException e) {
      Trees.delete(draft);
      throw e;
    }
  }

  /** For a file with one writer. A full disk leaves no part of the line for the next to join. */
  public static void appendLine(Path file, String line) throws IOException {
    try (FileChannel channel = FileChannel.open(file, CREATE, APPEND)) {
      long length = channel.size();
      try {
        Channels.newOutputStream(channel).write((line + "\n").getBytes(UTF_8));
      } catch (IOException e) {
        channel.truncate(length);
        throw e;
      }
    }
  }
}
