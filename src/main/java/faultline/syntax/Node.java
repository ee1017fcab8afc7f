package faultline.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement or an expression, with macros expanded and implicit conversions left out. */
public final class Node {
  /** Ends the label of a call of a const method. */
  static final String CONST = " const";

  private static final Set<String> PURE_FUNCTIONS =
      Set.of(
          "strlen",
          "strnlen",
          "strcmp",
          "strncmp",
          "strcasecmp",
          "memcmp",
          "strchr",
          "abs",
          "labs",
          "feof",
          "ferror",
          "__ctype_b_loc",
          "__errno_location",
          "__builtin_expect");
  private static final Pattern CHANGES = Pattern.compile("\\+\\+|--|(<<|>>|[-+*/%&|^])?=");
  private static final Pattern DIRECTIVE = Pattern.compile("\\n\\s*#");

  private final Text source;
  private final Kind kind;
  private final String label;
  private final Type type;
  private final int start;
  private final int end;
  private final List<Node> children;
  private @Nullable Node parent;
  private boolean macro;
  private boolean written;

  Node(Text source, Kind kind, String label, Type type, int start, int end, List<Node> children) {
    this.source = source;
    this.kind = kind;
    this.label = label;
    this.type = type;
    this.start = start;
    this.end = end;
    this.children = List.copyOf(children);
    children.forEach(child -> child.parent = this);
  }

  /** Works out which nodes have a text of their own, given where each macro's use ends. */
  void settle(Map<Integer, Integer> macros) {
    macro = Objects.equals(macros.get(start), end);
    written =
        start != Parse.ELSEWHERE
            && start < end
            && (parent == null ? !macro : standsApartIn(parent));
    children.forEach(child -> child.settle(macros));
  }

  private boolean standsApartIn(Node whole) {
    int index = whole.children.indexOf(this);
    boolean sharesKeyword =
        start == whole.start && !whole.kind.isExpression() && kind != Kind.DECLARATOR;
    return !(macro && !whole.written)
        && !(start == whole.start && end == whole.end)
        && !sharesKeyword
        && (index == 0 || whole.child(index - 1).end <= start)
        && (index == whole.children.size() - 1 || end <= whole.child(index + 1).start);
  }

  public Text source() {
    return source;
  }

  public Kind kind() {
    return kind;
  }

  /** Its operator, or the name that it declares, uses or calls. */
  public String label() {
    return label;
  }

  public boolean is(Kind wanted, String... labels) {
    return kind == wanted && (labels.length == 0 || List.of(labels).contains(label));
  }

  public Type type() {
    return type;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** As a statement: after its semicolon. */
  public int statementEnd() {
    int next = source.skipBlank(end);
    String content = source.content();
    return content.charAt(end - 1) != ';' && content.startsWith(";", next) ? next + 1 : end;
  }

  public String text() {
    return start == Parse.ELSEWHERE ? "" : source.content().substring(start, end);
  }

  /** Whether its text stands for it and nothing else, which is not so within a macro. */
  public boolean isWritten() {
    return written;
  }

  /** Whether that text can be copied or replaced, whatever the preprocessor's conditions. */
  public boolean isEditable() {
    return written && !DIRECTIVE.matcher(text()).find();
  }

  /** Whether its text is one use of a macro. */
  public boolean isMacro() {
    return macro;
  }

  public List<Node> children() {
    return children;
  }

  public Node child(int index) {
    return children.get(index);
  }

  public Optional<Node> parent() {
    return Optional.ofNullable(parent);
  }

  /** Itself and all below it, in the order of the text. */
  public Stream<Node> walk() {
    List<Node> all = new ArrayList<>();
    addTo(all);
    return all.stream();
  }

  private void addTo(List<Node> all) {
    all.add(this);
    children.forEach(child -> child.addTo(all));
  }

  /** Without parentheses, except a macro's. */
  public Node bare() {
    return kind == Kind.PARENTHESES && !macro && children.size() == 1 ? child(0).bare() : this;
  }

  /** With all the parentheses around it. */
  public Node wrapped() {
    return parent != null && parent.kind == Kind.PARENTHESES ? parent.wrapped() : this;
  }

  /** Whether it is an operator between two operands, none of the three hidden in a macro. */
  public boolean isInfix(String... operators) {
    return is(Kind.BINARY, operators)
        && isEditable()
        && children.stream().allMatch(Node::isWritten);
  }

  public boolean isAssignment() {
    return kind == Kind.BINARY && CHANGES.matcher(label).matches();
  }

  /** Whether it is an expression that may be evaluated once more, or once less, to no effect. */
  public boolean isPure() {
    return walk().allMatch(node -> node.kind.isExpression() && !node.hasEffect());
  }

  /** Leaving its children aside. */
  public boolean hasEffect() {
    return type.isVolatile()
        || switch (kind) {
          case UNARY, BINARY -> CHANGES.matcher(label).matches();
          case CALL -> !PURE_FUNCTIONS.contains(label) && !label.endsWith(CONST);
          case OTHER_EXPRESSION, OTHER_STATEMENT -> true;
          default -> false;
        };
  }

  /** Whether its value depends on any variable. */
  public boolean varies() {
    return walk()
        .anyMatch(node -> node.is(Kind.VARIABLE) || node.is(Kind.MEMBER) || node.is(Kind.CALL));
  }

  /** Whether it stands where a statement does. */
  public boolean isStatement() {
    if (parent == null) {
      return true;
    }
    return switch (parent.kind) {
      case BLOCK, CASE, LABEL -> true;
      case IF -> parent.condition().filter(test -> test != this).isPresent();
      case DO -> parent.child(0) == this;
      case WHILE, FOR, SWITCH -> parent.children.getLast() == this;
      default -> false;
    };
  }

  /** Whether another statement may be put before it without braces. */
  public boolean isInBlock() {
    return parent != null
        && (parent.kind == Kind.BLOCK
            || ((parent.kind == Kind.CASE || parent.kind == Kind.LABEL) && parent.isInBlock()));
  }

  /** The test of an {@code if} or a loop, unless that declares something. */
  public Optional<Node> condition() {
    Stream<Node> test =
        switch (kind) {
          case IF, WHILE -> children.stream().limit(1);
          case DO -> children.stream().skip(1);
          // libclang leaves out the parts that are missing, so only the semicolons tell which is
          // which.
          case FOR ->
              children.stream().limit(children.size() - 1L).filter(Node::isBetweenSemicolons);
          default -> Stream.empty();
        };
    return test.filter(node -> node.kind.isExpression()).findFirst();
  }

  private boolean isBetweenSemicolons() {
    return written
        && source.content().startsWith(";", source.skipBlank(end))
        && Objects.requireNonNull(parent).text().substring(0, start - parent.start).contains(";");
  }
}
