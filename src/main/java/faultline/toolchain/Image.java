package faultline.toolchain;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * One linked file: the executable, or one of the project's shared libraries.
 *
 * @param soname the file name that the loader asks for; for the executable, its file name
 * @param units in link order
 * @param needed the sonames of the shared libraries it loads, the system's and the project's
 */
public record Image(Path file, String soname, List<Unit> units, List<String> needed, Link link) {
  /** Whether assembly, or objects from another compiler, were offered to its link. */
  public boolean hasCodeWithoutIr() {
    return link.hasCodeWithoutIr();
  }

  /**
   * Replays the recorded link with {@code objects} in place of the project's objects and archives.
   * The project's shared libraries are taken from {@code output}'s folder by soname, and are found
   * there at run time.
   *
   * @param objects one for each unit, in the same order, then any others
   * @param flags appended to the command, such as {@code -fsanitize=address}
   */
  public void relink(Clang clang, List<Path> objects, List<String> flags, Path output)
      throws IOException {
    link.replay(clang, soname, objects, flags, output.toAbsolutePath());
  }
}
