package faultline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import faultline.cli.Main;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs faultline as a user does, in a process of its own, from the classes under test. */
public final class Cli {
  /** Only there so that a hang fails its test instead of blocking the suite. */
  private static final int PATIENCE_MINUTES = 10;

  /** How a process ended, and what it printed. */
  public record Result(int status, String out, String err) {
    /** Itself, if it ended with this status and no stack trace. */
    public Result expecting(int wanted) {
      // Without AssertJ, since the benchmarks run this class from the product's jar alone.
      if (status != wanted || err.contains("\tat ")) {
        throw new AssertionError("status %d, wanted %d:%n%s%s".formatted(status, wanted, err, out));
      }
      return this;
    }

    public JsonNode json() {
      return JsonMapper.shared().readTree(out);
    }
  }

  private Cli() {}

  /** Runs {@code faultline args} in {@code folder} to its end. */
  public static Result run(Path folder, String... args) {
    return run(command(folder, args));
  }

  /** Runs any process to its end, with nothing on its standard input unless that is redirected. */
  public static Result run(ProcessBuilder command) {
    try {
      return finish(command.start());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** {@code faultline args}, for a test that sets its environment or sends it signals. */
  public static ProcessBuilder command(Path folder, String... args) {
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                "-Xss4m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    words.addAll(List.of(args));
    return new ProcessBuilder(words).directory(folder.toFile());
  }

  /** Waits for a process to end. */
  public static Result finish(Process process) throws IOException {
    process.getOutputStream().close();
    CompletableFuture<String> out = drain(process.getInputStream());
    CompletableFuture<String> err = drain(process.getErrorStream());
    try {
      int status =
          process.onExit().orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES).join().exitValue();
      return new Result(status, out.join(), err.join());
    } finally {
      process.destroyForcibly();
    }
  }

  private static CompletableFuture<String> drain(InputStream stream) {
    return CompletableFuture.supplyAsync(
        () -> {
          try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        Thread.ofPlatform().daemon()::start);
  }
}
