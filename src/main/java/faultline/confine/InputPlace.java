package faultline.confine;

import faultline.model.UserError;
import java.nio.file.Path;

/**
 * Where a program finds its input file.
 *
 * @param path relative to its working folder, or in its own {@code /tmp}
 */
public record InputPlace(Path path) {
  public static final InputPlace USUAL = new InputPlace(Path.of("input"));

  private static final Path TMP = Path.of("/tmp");

  /** The runtime models only short paths. */
  private static final int LONGEST = 100;

  public InputPlace {
    if (path.toString().length() > LONGEST) {
      throw new UserError(
          "the input file's name is over %d characters. Shorten -f or -e.".formatted(LONGEST));
    }
  }

  public static InputPlace withExtension(String extension) {
    if (!extension.matches("\\.?[^/.][^/]*")) {
      throw new UserError("-e takes a file name's extension, as in -e png.");
    }
    return new InputPlace(Path.of(USUAL.path + "." + extension.replaceFirst("^\\.", "")));
  }

  /** For a program that is told the path, so that only the file's name can matter to it. */
  public static InputPlace namedLike(Path file) {
    Path name = file.normalize().getFileName();
    if (name == null || name.toString().matches("\\.{0,2}")) {
      throw new UserError("-f takes a file's name, as in -f input.conf.");
    }
    return new InputPlace(name);
  }

  /** For a program that has the path built in. */
  public static InputPlace exactly(Path file, boolean confined) {
    Path here = Path.of("").toAbsolutePath();
    Path absolute = here.resolve(file).normalize();
    if (confined && file.isAbsolute() && TMP.equals(absolute.getParent())) {
      return new InputPlace(absolute);
    }
    if (!absolute.startsWith(here) || absolute.equals(here)) {
      throw new UserError(
          "-f %s: the program can be given a file only below its working folder%s. Run it from a folder that holds the file, or pass it the path as @@."
              .formatted(file, confined ? " or directly in /tmp" : ""));
    }
    return new InputPlace(here.relativize(absolute));
  }

  Path in(String scratch) {
    return Path.of(scratch).resolve(path);
  }
}
