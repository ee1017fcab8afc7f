package faultline.toolchain;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * An executable made by {@code faultline build}, with the project's own shared libraries.
 *
 * @param libraries each after those that it depends on
 * @param sourceRoot the project's folder, which the confined program may read; the executable
 *     itself where any folder would lay open the user's home
 * @param clang the one that built it
 * @param id a hash of all its IR and of how it was linked
 */
public record Program(
    Image executable, List<Image> libraries, Path sourceRoot, Clang clang, String id) {

  /** Reads the program that {@link #resolve} finds. This maps its files and starts no process. */
  public static Program open(Path path) throws IOException {
    return new ProgramReader(resolve(path)).read();
  }

  /** The real executable behind a path, a libtool wrapper script or a bare name. */
  public static Path resolve(Path path) throws IOException {
    return Executables.resolve(path);
  }

  /** Whether {@code executable} was compiled and linked through the shim. */
  public static boolean carriesIr(Path executable) throws IOException {
    return ProgramReader.carriesIr(executable);
  }

  /** The libraries and then the executable: an order in which they can be linked. */
  public List<Image> images() {
    return Stream.concat(libraries.stream(), Stream.of(executable)).toList();
  }
}
