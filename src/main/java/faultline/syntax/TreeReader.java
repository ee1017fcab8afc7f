package faultline.syntax;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Copies libclang's cursors into {@link Node}s. */
final class TreeReader {
  private static final Set<String> SCOPES =
      Set.of("Namespace", "LinkageSpec", "UnexposedDecl", "ClassDecl", "StructDecl");
  private static final Set<String> FUNCTIONS =
      Set.of("FunctionDecl", "CXXMethod", "CXXConstructor", "CXXDestructor");

  /** Of an expression such as a sum of a thousand terms, the rest is left unread. */
  private static final int DEEPEST = 300;

  private record Span(int start, int end) {}

  private final Parse parse;
  private final LibClang clang;
  private final Text text;

  /** Where each use of a macro ends, by where it starts. */
  private final Map<Integer, Integer> macros = new HashMap<>();

  private final List<SyntaxTree.Function> functions = new ArrayList<>();
  private int functionsInHeaders;

  TreeReader(Parse parse, Text text) {
    this.parse = parse;
    this.text = text;
    clang = parse.library;
  }

  SyntaxTree read(MemorySegment unit, Arena arena) {
    List<MemorySegment> cursors = clang.children(unit, arena);
    for (MemorySegment cursor : cursors) {
      if (kindOf(cursor).equals("macro expansion")) {
        Span span = span(cursor, arena);
        macros.put(span.start, span.end);
      }
    }
    for (MemorySegment cursor : cursors) {
      if (SCOPES.contains(kindOf(cursor)) || FUNCTIONS.contains(kindOf(cursor))) {
        try (Arena own = Arena.ofConfined()) {
          findFunctions(cursor, span(cursor, own).start, own);
        }
      }
    }
    return new SyntaxTree(List.copyOf(functions), functionsInHeaders);
  }

  private void findFunctions(MemorySegment cursor, int outerStart, Arena arena) {
    if (clang.holds(
        "Location_isInSystemHeader", clang.segment("getCursorLocation", arena, cursor))) {
      return;
    }
    if (SCOPES.contains(kindOf(cursor))) {
      clang.children(cursor, arena).forEach(member -> findFunctions(member, outerStart, arena));
    } else if (FUNCTIONS.contains(kindOf(cursor)) && clang.holds("isCursorDefinition", cursor)) {
      if (outerStart == Parse.ELSEWHERE || span(cursor, arena).start == Parse.ELSEWHERE) {
        functionsInHeaders++;
        return;
      }
      for (MemorySegment part : clang.children(cursor, arena)) {
        if (kindOf(part).equals("CompoundStmt")) {
          Node body = node(part, arena, 0);
          body.settle(macros);
          functions.add(new SyntaxTree.Function(nameOf(cursor, arena), outerStart, body));
        }
      }
    }
  }

  private Node node(MemorySegment cursor, Arena arena, int depth) {
    String spelt = kindOf(cursor);
    Kind kind = classify(cursor, spelt, arena);
    boolean opaque =
        kind == Kind.CONSTANT
            || depth > DEEPEST
            || spelt.equals("LambdaExpr")
            || spelt.endsWith("AsmStmt")
            || (kind == Kind.DECLARATOR && clang.holds("Cursor_hasVarDeclGlobalStorage", cursor));
    List<Node> children = new ArrayList<>();
    for (MemorySegment child : opaque ? List.<MemorySegment>of() : clang.children(cursor, arena)) {
      if (isCode(child)) {
        children.add(node(child, arena, depth + 1));
      }
    }
    Span span = span(cursor, arena);
    if (spelt.equals("UnexposedExpr")
        && children.size() == 1
        && span.equals(new Span(children.getFirst().start(), children.getFirst().end()))) {
      return children.getFirst(); // An implicit conversion.
    }
    // Array bounds and the values of cases have to stay constant.
    children.removeIf(child ->
        (kind == Kind.DECLARATOR && !followsEqualsSign(child))
            || (kind == Kind.CASE && child != children.getLast()));
    boolean typed = kind.isExpression() || kind == Kind.DECLARATOR;
    return new Node(
        text,
        kind,
        label(cursor, kind, arena),
        typed ? typeOf(cursor, arena) : Type.NONE,
        span.start,
        span.end,
        children);
  }

  private boolean followsEqualsSign(Node node) {
    int at = node.start() - 1;
    while (at > 0 && Character.isWhitespace(text.content().charAt(at))) {
      at--;
    }
    return at > 0 && text.content().charAt(at) == '=';
  }

  private boolean isCode(MemorySegment cursor) {
    int kind = cursor.get(JAVA_INT, 0);
    return clang.holds("isExpression", kind)
        || clang.holds("isStatement", kind)
        || kindOf(cursor).equals("VarDecl");
  }

  private Kind classify(MemorySegment cursor, String spelt, Arena arena) {
    return switch (spelt) {
      case "CompoundStmt" -> Kind.BLOCK;
      case "IfStmt" -> Kind.IF;
      case "WhileStmt" -> Kind.WHILE;
      case "DoStmt" -> Kind.DO;
      case "ForStmt" -> Kind.FOR;
      case "SwitchStmt" -> Kind.SWITCH;
      case "CaseStmt", "DefaultStmt" -> Kind.CASE;
      case "LabelStmt" -> Kind.LABEL;
      case "ReturnStmt", "CXXThrowExpr" -> Kind.RETURN;
      case "GotoStmt", "BreakStmt", "ContinueStmt" -> Kind.JUMP;
      case "DeclStmt" -> Kind.DECLARATIONS;
      case "VarDecl" -> Kind.DECLARATOR;
      case "DeclRefExpr" ->
          switch (kindOf(clang.segment("getCursorReferenced", arena, cursor))) {
            case "VarDecl", "ParmDecl" -> Kind.VARIABLE;
            default -> Kind.CONSTANT;
          };
      case "MemberRefExpr" -> Kind.MEMBER;
      case "ArraySubscriptExpr" -> Kind.SUBSCRIPT;
      case "CallExpr" -> Kind.CALL;
      case "UnaryOperator" -> Kind.UNARY;
      case "BinaryOperator", "CompoundAssignOperator" -> Kind.BINARY;
      case "ConditionalOperator" -> Kind.CHOICE;
      case "CStyleCastExpr", "CXXStaticCastExpr", "CXXReinterpretCastExpr", "CXXConstCastExpr" ->
          Kind.CAST;
      case "ParenExpr" -> Kind.PARENTHESES;
      case "UnaryExpr",
          "GNUNullExpr",
          "CXXBoolLiteralExpr",
          "CXXNullPtrLiteralExpr",
          "CXXThisExpr",
          "IntegerLiteral",
          "CharacterLiteral",
          "FloatingLiteral",
          "StringLiteral" ->
          Kind.CONSTANT;
      default ->
          clang.holds("isExpression", cursor.get(JAVA_INT, 0))
              ? Kind.OTHER_EXPRESSION
              : Kind.OTHER_STATEMENT;
    };
  }

  private String label(MemorySegment cursor, Kind kind, Arena arena) {
    return switch (kind) {
      case BINARY ->
          clang.spelling("BinaryOperatorKind", clang.number("getCursorBinaryOperatorKind", cursor));
      case UNARY ->
          clang.spelling("UnaryOperatorKind", clang.number("getCursorUnaryOperatorKind", cursor));
      case CALL ->
          nameOf(cursor, arena)
              + (clang.holds(
                      "CXXMethod_isConst", clang.segment("getCursorReferenced", arena, cursor))
                  ? Node.CONST
                  : "");
      case VARIABLE, MEMBER, DECLARATOR, LABEL -> nameOf(cursor, arena);
      default -> "";
    };
  }

  private Type typeOf(MemorySegment cursor, Arena arena) {
    MemorySegment type =
        clang.segment("getCanonicalType", arena, clang.segment("getCursorType", arena, cursor));
    Type.Sort sort = Type.Sort.of(type.get(JAVA_INT, 0));
    // Asking for the size of some other types brings libclang down.
    boolean integer = sort == Type.Sort.SIGNED || sort == Type.Sort.UNSIGNED;
    long bytes = integer ? (Long) clang.call("Type_getSizeOf", type) : 0;
    return new Type(sort, (int) bytes, clang.holds("isVolatileQualifiedType", type));
  }

  /** Widened to whole uses of macros. */
  private Span span(MemorySegment cursor, Arena arena) {
    MemorySegment range = clang.segment("getCursorExtent", arena, cursor);
    MemorySegment last = clang.segment("getRangeEnd", arena, range);
    int start = parse.expansion(clang.segment("getRangeStart", arena, range));
    int end = parse.expansion(last);
    if (macros.containsKey(end) && (end <= start || parse.isInMacroArgument(last))) {
      end = macros.get(end);
    }
    return start == Parse.ELSEWHERE || end < start
        ? new Span(Parse.ELSEWHERE, Parse.ELSEWHERE)
        : new Span(start, end);
  }

  private String kindOf(MemorySegment cursor) {
    return clang.spelling("CursorKind", cursor.get(JAVA_INT, 0));
  }

  private String nameOf(MemorySegment cursor, Arena arena) {
    return clang.string("getCursorSpelling", arena, cursor);
  }
}
