package faultline.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the programs of the toolchain. */
final class Tools {
  private Tools() {}

  /** Returns all that {@code tool} printed, or throws with it if the tool failed. */
  static String run(Path tool, List<String> arguments) throws IOException {
    List<String> command = Stream.concat(Stream.of(tool.toString()), arguments.stream()).toList();
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    process.getOutputStream().close();
    try (InputStream output = process.getInputStream()) {
      String printed = new String(output.readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new IOException(tool.getFileName() + " failed:\n" + printed.strip());
      }
      return printed;
    } catch (InterruptedException _) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(tool.getFileName() + " was interrupted");
    }
  }
}
