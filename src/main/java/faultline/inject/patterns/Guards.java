package faultline.inject.patterns;

import static faultline.inject.change.Scope.quote;

import faultline.inject.change.Candidate;
import faultline.inject.change.Change;
import faultline.inject.change.Rewrites;
import faultline.inject.change.Scope;
import faultline.inject.change.Technique;
import faultline.syntax.Kind;
import faultline.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Undoes the fixes that programmers commonly make: FixReverter's three patterns, and weaker checks.
 */
public final class Guards {
  private static final Pattern ALLOCATES = Pattern.compile("(?i).*alloc.*");

  private static final Pattern FILLS = Pattern.compile("(?i)(?!fread$).*(read|recv|copy|cpy).*");

  /** The argument that limits how much each of these writes, from 1. */
  private static final Map<String, Integer> LIMITS =
      Map.of(
          "memcpy",
          3,
          "memmove",
          3,
          "memset",
          3,
          "strncpy",
          3,
          "strncat",
          3,
          "read",
          3,
          "fread",
          3,
          "snprintf",
          2,
          "vsnprintf",
          2,
          "fgets",
          2);

  private final Scope scope;
  private final Rewrites rewrites;
  private final List<Candidate> found = new ArrayList<>();

  private Guards(Scope scope) {
    this.scope = scope;
    rewrites = new Rewrites(scope.file());
  }

  public static List<Candidate> in(Scope scope, Node body) {
    Guards guards = new Guards(scope);
    body.walk().filter(Node::isEditable).forEach(guards::visit);
    return guards.found;
  }

  private void visit(Node node) {
    Optional<Node> test = node.condition().filter(Node::isEditable);
    if (node.is(Kind.IF) && test.isPresent()) {
      weakenIf(node, test.get());
    } else if (node.kind().isLoop() && test.isPresent()) {
      weakenEntry(test.get(), "loop-bound");
    } else if (node.is(Kind.CHOICE) && isWhole(node) && Checks.isCheck(node.child(0))) {
      for (boolean then : List.of(true, false)) {
        add(
            "clamp",
            "takes " + quote(node.child(then ? 1 : 2)) + " whatever " + quote(node.child(0)),
            rewrites.keepingBranch(node, then));
      }
    } else if (node.is(Kind.CALL)) {
      weakenSizes(node);
    } else if (Checks.isGuardMacro(node)) {
      add("cond-abort", "drops the check " + quote(node), rewrites.deleting(node, "0"));
    }
  }

  private void weakenIf(Node statement, Node test) {
    boolean hasElse = statement.children().size() > 2;
    if (Checks.leaves(statement.child(1))) {
      weakenExit(test);
      dropExit(statement, test, hasElse);
      return;
    }
    weakenEntry(test, "bound");
    if (!isWhole(statement) || !test.isPure()) {
      return;
    }
    boolean rejects = hasElse && Checks.leaves(statement.child(2));
    if (rejects || Checks.isCheck(test)) {
      add("cond-exec", "goes on without " + quote(test), rewrites.keepingBranch(statement, true));
    }
    if (!hasElse && Checks.isAssignment(statement.child(1)) && Checks.isAtom(test)) {
      add(
          "cond-assign",
          "drops the correction for " + quote(test),
          rewrites.keepingBranch(statement, false));
    } else if (Checks.isCheck(test)) {
      add("check", "ignores the case " + quote(test), rewrites.keepingBranch(statement, false));
    }
  }

  /** For a test under which the program turns back. */
  private void weakenExit(Node test) {
    List<Node> atoms = Checks.operands(test, "||");
    for (Node atom : atoms) {
      if (atoms.size() > 1 && atom.isPure()) {
        add("cond-abort", "no longer rejects " + quote(atom), rewrites.droppingOperand(atom));
      }
      shift(atom.bare(), Map.of(">=", ">", "<=", "<"), "bound");
    }
  }

  private void dropExit(Node statement, Node test, boolean hasElse) {
    if (!isWhole(statement)) {
      return;
    }
    if (test.isPure()) {
      add(
          "cond-abort",
          "no longer rejects " + quote(test),
          rewrites.keepingBranch(statement, false));
    } else if (!hasElse) {
      Checks.testedAction(test)
          .ifPresent(call ->
              add(
                  "result",
                  "ignores the result of " + quote(call),
                  rewrites.ignoringResult(statement, call)));
    }
  }

  /** For a test under which it goes on. */
  private void weakenEntry(Node test, String boundPattern) {
    List<Node> atoms = Checks.operands(test, "&&");
    for (Node atom : atoms) {
      if (atoms.size() > 1 && atom.isPure()) {
        add("cond-exec", "no longer requires " + quote(atom), rewrites.droppingOperand(atom));
      }
      shift(atom.bare(), Map.of("<", "<=", ">", ">="), boundPattern);
    }
  }

  private void shift(Node comparison, Map<String, String> operators, String pattern) {
    String weaker = operators.get(comparison.label());
    if (weaker != null && comparison.isInfix() && comparison.isPure()) {
      String text = Rewrites.withOperator(comparison, weaker);
      add(
          pattern,
          "tests " + quote(text) + ", which is off by one",
          rewrites.replacing(comparison, text));
    }
  }

  private void weakenSizes(Node call) {
    for (int i = 1; i < call.children().size(); i++) {
      Node size = call.child(i).bare();
      if (!size.isEditable() || !size.type().isInteger()) {
        continue;
      }
      if (ALLOCATES.matcher(call.label()).matches() && size.isInfix("+", "*")) {
        Stream.of(0, 1)
            .filter(side -> size.child(1 - side).isPure() && size.child(side).varies())
            .forEach(side -> resize(size, size.child(side).text(), "allocates "));
      } else if (limitsWriting(call, i)) {
        boolean reserves = size.isInfix("-") && size.child(1).isPure();
        resize(
            size,
            reserves ? size.child(0).text() : Rewrites.operand(size) + " + 1",
            "writes up to ");
      }
    }
  }

  /** Most programs read through a function of their own, which takes a buffer and then its size. */
  private static boolean limitsWriting(Node call, int argument) {
    if (FILLS.matcher(call.label()).matches()
        && argument > 1
        && call.child(argument - 1).type().isPointer()) {
      return true;
    }
    return LIMITS.getOrDefault(call.label(), 0) == argument;
  }

  private void resize(Node size, String text, String verb) {
    add(
        "size",
        verb + quote(text) + " in place of " + quote(size),
        rewrites.replacingBlindly(size, text));
  }

  private static boolean isWhole(Node node) {
    return node.children().stream().allMatch(Node::isWritten);
  }

  private void add(String pattern, String summary, Change change) {
    found.add(scope.candidate(Technique.GUARD, pattern, summary, change));
  }
}
