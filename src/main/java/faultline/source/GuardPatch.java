package faultline.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import faultline.program.Instruction;
import faultline.toolchain.Program;
import faultline.toolchain.SyntaxCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Writes a guard into the source, as a patch for {@code patch -p1} in the source root. Like the
 * guard that was tested, it ends the program; how to reject the input better is for its maintainer.
 */
public record GuardPatch(Program program, Sources sources) {
  private static final int CONTEXT = 3;

  /**
   * Empty unless there is a safe place for it, and the patched file compiles.
   *
   * @param after whether the condition is on what the instruction's statement assigns
   */
  public Optional<byte[]> of(Instruction at, Expression condition, boolean after)
      throws IOException {
    String name = at.place().file();
    if (name == null || !condition.exact() || !Path.of(name).startsWith(program.sourceRoot())) {
      return Optional.empty();
    }
    Path file = Path.of(name);
    List<String> lines = sources.lines(name);
    Statement statement =
        Statement.holding(at, lines)
            .filter(it -> after ? it.last() >= 0 : it.isQuietBefore(at))
            .orElse(null);
    if (statement == null) {
      return Optional.empty();
    }
    List<String> guarded = guarded(lines, statement, condition, after);
    for (List<String> edited : List.of(guarded, withStdlib(guarded, statement.first()))) {
      byte[] content = String.join("\n", edited).getBytes(ISO_8859_1);
      if (SyntaxCheck.passes(program.clang(), at.procedure().unit().unit(), file, content)) {
        return Optional.of(diff(program.sourceRoot().relativize(file), lines, edited));
      }
    }
    return Optional.empty();
  }

  private static List<String> guarded(
      List<String> lines, Statement statement, Expression condition, boolean after) {
    String first = lines.get(statement.first());
    String indent = first.substring(0, first.length() - first.stripLeading().length());
    String end = ending(first);
    List<String> edited = new ArrayList<>(lines);
    if (statement.braceless()) {
      edited.add(statement.last() + 1, indent + "}" + end);
    }
    edited.add(
        after ? statement.last() + 1 : statement.first(),
        "%sif (%s) exit(1);%s".formatted(indent, condition, end));
    if (statement.braceless()) {
      edited.add(statement.first(), indent + "{" + end);
    }
    return edited;
  }

  /** After the first include, which is where a project defines its feature macros. */
  private static List<String> withStdlib(List<String> lines, int before) {
    int place =
        IntStream.range(0, before)
            .filter(i -> lines.get(i).matches("(?s)#\\s*include\\b.*"))
            .findFirst()
            .orElse(-1);
    List<String> edited = new ArrayList<>(lines);
    // Not inside a condition on that include, as with "#ifdef HAVE_CONFIG_H".
    boolean conditional = lines.get(place + 1).matches("(?s)#\\s*endif\\b.*");
    edited.add(place + (conditional ? 2 : 1), "#include <stdlib.h>" + ending(lines.getFirst()));
    return edited;
  }

  private static String ending(String line) {
    return line.endsWith("\r") ? "\r" : "";
  }

  /** What follows the last newline is no line, and never changes. */
  private static byte[] diff(Path name, List<String> before, List<String> after) {
    List<String> old = before.subList(0, before.size() - 1);
    // The file's lines have a character for each byte, so its name must too.
    String label = new String(name.toString().getBytes(UTF_8), ISO_8859_1);
    // A tab tells patch where a name with spaces ends.
    List<String> diff =
        UnifiedDiffUtils.generateUnifiedDiff(
            "a/" + label + "\t",
            "b/" + label + "\t",
            old,
            DiffUtils.diff(old, after.subList(0, after.size() - 1)),
            CONTEXT);
    return (String.join("\n", diff) + "\n").getBytes(ISO_8859_1);
  }
}
