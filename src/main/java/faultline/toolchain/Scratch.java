package faultline.toolchain;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Temporary files that last for one link. */
final class Scratch implements Closeable {
  private final List<Path> files = new ArrayList<>();

  Path newFile() throws IOException {
    files.add(Files.createTempFile("faultline-link-", ".o"));
    return files.getLast();
  }

  @Override
  public void close() throws IOException {
    for (Path file : files) {
      Files.deleteIfExists(file);
    }
  }
}
