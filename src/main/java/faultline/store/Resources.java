package faultline.store;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files that faultline carries in its jar. */
public final class Resources {
  private Resources() {}

  public static byte[] read(String name) throws IOException {
    try (InputStream stream = Resources.class.getResourceAsStream("/" + name)) {
      if (stream == null) {
        throw new FileNotFoundException(name + " is missing from faultline's jar");
      }
      return stream.readAllBytes();
    }
  }

  public static void copy(String name, Path file) throws IOException {
    Files.write(file, read(name));
  }
}
