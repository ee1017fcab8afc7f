package faultline.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import faultline.program.Instruction;
import faultline.toolchain.EditedUnit;
import faultline.toolchain.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A guard written into the source. Like the guard that was tested, it ends the program; how to
 * reject the input better is for its maintainer.
 */
public final class GuardPatch {
  private static final int CONTEXT = 3;

  private final Unit unit;
  private final Path file;
  private final List<String> lines;
  private final Statement statement;
  private final Expression condition;
  private final boolean after;
  private final boolean includes;

  private GuardPatch(
      Unit unit,
      Path file,
      List<String> lines,
      Statement statement,
      Expression condition,
      boolean after,
      boolean includes) {
    this.unit = unit;
    this.file = file;
    this.lines = lines;
    this.statement = statement;
    this.condition = condition;
    this.after = after;
    this.includes = includes;
  }

  /**
   * Without and with an include for {@code exit}. None unless there is a safe place for it.
   *
   * @param after whether the condition is on what the instruction's statement assigns
   */
  public static List<GuardPatch> forms(
      Sources sources, Instruction at, Expression condition, boolean after) {
    String name = at.place().file();
    if (name == null || !condition.exact()) {
      return List.of();
    }
    List<String> lines = sources.lines(name);
    Optional<Statement> statement =
        Statement.holding(at, lines).filter(it -> after ? it.last() >= 0 : it.isQuietBefore(at));
    Unit unit = at.procedure().unit().unit();
    return statement.stream()
        .flatMap(it ->
            List.of(false, true).stream()
                .map(includes ->
                    new GuardPatch(unit, Path.of(name), lines, it, condition, after, includes)))
        .toList();
  }

  public Path file() {
    return file;
  }

  /** With a guard that exits with this status. */
  public EditedUnit edited(int status) {
    return new EditedUnit(unit, file, String.join("\n", editedLines(status)));
  }

  /** For {@code patch -p1} in {@code root}. */
  public byte[] diff(Path root) {
    List<String> old = asInDiff(lines);
    // The lines have a character for each byte, so the name must too. A tab marks its end.
    String name = new String(root.relativize(file).toString().getBytes(UTF_8), ISO_8859_1) + "\t";
    List<String> diff =
        UnifiedDiffUtils.generateUnifiedDiff(
            "a/" + name, "b/" + name, old, DiffUtils.diff(old, asInDiff(editedLines(1))), CONTEXT);
    return (String.join("\n", diff) + "\n").getBytes(ISO_8859_1);
  }

  /** What follows the last newline is no line if it is empty, and else has to be marked. */
  private static List<String> asInDiff(List<String> lines) {
    List<String> marked = new ArrayList<>(lines);
    String last = marked.removeLast();
    if (!last.isEmpty()) {
      marked.add(last + "\n\\ No newline at end of file");
    }
    return marked;
  }

  private List<String> editedLines(int status) {
    String first = lines.get(statement.first());
    String indent = first.substring(0, first.length() - first.stripLeading().length());
    String end = first.endsWith("\r") ? "\r" : "";
    String test = new String(condition.text().getBytes(UTF_8), ISO_8859_1);
    List<String> edited = new ArrayList<>(lines);
    if (statement.braceless()) {
      edited.add(statement.last() + 1, indent + "}" + end);
    }
    edited.add(
        after ? statement.last() + 1 : statement.first(),
        indent + "if (" + test + ") exit(" + status + ");" + end);
    if (statement.braceless()) {
      edited.add(statement.first(), indent + "{" + end);
    }
    if (includes) {
      edited.add(placeForInclude(), "#include <stdlib.h>" + end);
    }
    return edited;
  }

  /** After the first include and any condition on it, since that one sets the feature macros. */
  private int placeForInclude() {
    int next =
        1
            + IntStream.range(0, statement.first())
                .filter(i -> lines.get(i).matches("(?s)#\\s*include\\b.*"))
                .findFirst()
                .orElse(-1);
    return lines.get(next).matches("(?s)#\\s*endif\\b.*") ? next + 1 : next;
  }
}
