package faultline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.store.Cache;
import faultline.toolchain.Clang;
import faultline.toolchain.Shim;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds test programs through the shim, with the real clang. */
public final class Programs {
  public static final Clang CLANG = Clang.find();

  private Programs() {}

  /**
   * Writes {@code source} to {@code fileName} in {@code folder}, builds it as C or C++ according to
   * that name, and returns the executable, which is named like the file without its extension.
   */
  public static Path build(Path folder, String fileName, String source, String... flags) {
    write(folder, fileName, source);
    String name = fileName.substring(0, fileName.lastIndexOf('.'));
    List<String> command =
        new ArrayList<>(List.of(fileName.endsWith(".c") ? "cc" : "c++", fileName, "-o", name));
    command.addAll(List.of(flags));
    succeed(CLANG, folder, command);
    return folder.resolve(name);
  }

  /** The same for a source file under {@code src/test/resources/faultline}. */
  public static Path buildResource(Path folder, String resource, String... flags)
      throws IOException {
    Path source = Path.of("src/test/resources/faultline", resource);
    return build(folder, source.getFileName().toString(), Files.readString(source), flags);
  }

  /** Runs a shell script as {@code faultline build} would in {@code folder}. It must succeed. */
  public static Cli.Result shell(Path folder, String script) {
    return shell(CLANG, folder, script);
  }

  public static Cli.Result shell(Clang clang, Path folder, String script) {
    return succeed(clang, folder, List.of("sh", "-ec", script));
  }

  /** Writes a file, and any folders that lead to it. */
  public static Path write(Path folder, String fileName, String content) {
    try {
      Path file = folder.resolve(fileName);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Cli.Result succeed(Clang clang, Path folder, List<String> command) {
    try {
      Cli.Result result = Cli.run(Shim.install(clang, Cache.ofUser()).around(command, folder));
      assertThat(result.status()).as("%s%n%s%s", command, result.out(), result.err()).isZero();
      return result;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
