package faultline.toolchain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A unit with other text in place of its source or of one of its headers. The project stays as it
 * is.
 *
 * @param content with one character for each byte
 */
public record EditedUnit(Unit unit, Path file, String content) {
  /** What would write into the project, refuse a warning, or clash with a sanitizer. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "-M.*|-Wp,-M.*|--?save-temps.*|-ftime-.*|-Werror.*|-flto.*|-fsanitize.*|--coverage|-f(profile|test-coverage).*");

  private static final Pattern LEFT_OUT_WITH_VALUE =
      Pattern.compile("-M[FTQJ]|--serialize-diagnostics");

  /** With the unit's own command and more flags. False if it does not compile. */
  public boolean compile(Clang clang, List<String> flags, Path object) throws IOException {
    Path edited =
        Files.writeString(
            object.resolveSibling(object.getFileName() + ".edited"), content, ISO_8859_1);
    List<String> arguments = new ArrayList<>();
    for (Iterator<String> words = unit.command().listIterator(1); words.hasNext(); ) {
      String word = words.next();
      if (LEFT_OUT_WITH_VALUE.matcher(word).matches()) {
        words.next();
      } else if (!LEFT_OUT.matcher(word).matches()) {
        arguments.add(word);
      }
    }
    arguments.addAll(flags);
    arguments.addAll(List.of("-Werror=implicit-function-declaration", "-o", object.toString()));
    arguments.addAll(List.of("-working-directory", unit.folder().toString()));
    arguments.addAll(List.of("-Xclang", "-remap-file", "-Xclang", file + ";" + edited));
    try {
      clang.run(arguments);
      return true;
    } catch (Tools.Failure _) {
      return false;
    }
  }
}
