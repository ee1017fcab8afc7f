package faultline.toolchain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** Tries an edited source file with a unit's own command, and writes nothing into the project. */
public final class SyntaxCheck {
  private static final Pattern SIDE_FILE =
      Pattern.compile("-M.*|-Wp,-M.*|--?save-temps.*|-ftime-.*|-Werror.*");
  private static final Pattern SIDE_FILE_WITH_NAME =
      Pattern.compile("-M[FTQJ]|--serialize-diagnostics");

  private SyntaxCheck() {}

  /**
   * Whether the unit compiles with {@code content} in place of its source or one of its headers.
   */
  public static boolean passes(Clang clang, Unit unit, Path file, byte[] content)
      throws IOException {
    Path edited = Files.createTempFile("faultline-", ".edited");
    try {
      Files.write(edited, content);
      List<String> arguments = new ArrayList<>();
      for (Iterator<String> words = unit.command().listIterator(1); words.hasNext(); ) {
        String word = words.next();
        if (SIDE_FILE_WITH_NAME.matcher(word).matches()) {
          words.next();
        } else if (!SIDE_FILE.matcher(word).matches()) {
          arguments.add(word);
        }
      }
      arguments.addAll(List.of("-fsyntax-only", "-Werror=implicit-function-declaration"));
      arguments.addAll(List.of("-working-directory", unit.folder().toString()));
      arguments.addAll(List.of("-Xclang", "-remap-file", "-Xclang", file + ";" + edited));
      return succeeds(clang, arguments);
    } finally {
      Files.delete(edited);
    }
  }

  private static boolean succeeds(Clang clang, List<String> arguments) {
    try {
      clang.run(arguments);
      return true;
    } catch (IOException _) {
      return false;
    }
  }
}
