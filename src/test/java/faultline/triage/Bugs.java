package faultline.triage;

import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The program {@code bugs.c}, and what its comments say of it. */
public final class Bugs {
  private static final Path SOURCE = Path.of("src/test/resources/faultline/triage/bugs.c");
  private static final Pattern MARK = Pattern.compile("/\\* (.): ([a-z-]+) (\\d+)( plain)? \\*/");

  record Bug(String input, String kind, int cwe, int line, boolean showsWithoutSanitizer) {}

  /**
   * Who compiles it. The shim stands in for {@code cc} and {@code gcc} only by those bare names.
   */
  public enum Build {
    FAULTLINE("cc -O0"),
    CLANG_ASAN(Programs.CLANG.tool("clang") + " -g -fsanitize=address"),
    GCC_ASAN("/usr/bin/gcc -g -fsanitize=address"),
    GCC_PLAIN("/usr/bin/gcc -g");

    private final String compiler;

    Build(String compiler) {
      this.compiler = compiler;
    }

    public Path in(Path folder) throws IOException {
      Programs.write(folder, "bugs.c", Files.readString(SOURCE));
      Programs.shell(folder, compiler + " -w bugs.c -o bugs");
      return folder.resolve("bugs");
    }
  }

  private Bugs() {}

  static List<Bug> marked() throws IOException {
    List<String> lines = Files.readAllLines(SOURCE);
    List<Bug> bugs = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher mark = MARK.matcher(lines.get(i));
      if (mark.find()) {
        bugs.add(
            new Bug(
                mark.group(1),
                mark.group(2),
                Integer.parseInt(mark.group(3)),
                i + 1,
                mark.group(4) != null));
      }
    }
    return bugs;
  }
}
