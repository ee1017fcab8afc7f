package faultline.source;

import faultline.program.Instruction;
import faultline.program.Opcode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The lines of a statement beside which another can safely be put. The text says where it starts
 * and ends, and the IR that nothing in it comes between.
 *
 * @param first counted from 0
 * @param last -1 unless it is a simple statement, with an end
 * @param braceless whether it is the whole body of an {@code if}, an {@code else} or a loop
 */
record Statement(int first, int last, boolean braceless) {
  private static final int LONGEST = 8;
  private static final Pattern COMMENT_OR_LITERAL =
      Pattern.compile(
          "\"(\\\\.|[^\"\\\\])*\"|'(\\\\.|[^'\\\\])*'|/\\*.*?(\\*/|$)|//.*|^\\s*\\*(\\s.*|/|$)");
  private static final Pattern HEAD = Pattern.compile("(.*\\b)?((if|for|while)\\s*\\(.*\\)|else)");
  private static final Pattern UNFIT =
      Pattern.compile("(else|case|default|for|while|do)\\b.*|[{}#].*|\\w+\\s*:[^:].*");
  private static final Pattern COMPOUND = Pattern.compile("(if|switch)\\b.*");

  /** The one that holds an instruction, if it is plain enough. */
  static Optional<Statement> holding(Instruction instruction, List<String> lines) {
    int line = instruction.line() - 1;
    for (int first = line; first >= Math.max(1, line - LONGEST) && line < lines.size(); first--) {
      String before = previous(lines, first);
      boolean braceless = HEAD.matcher(before).matches() && isBalanced(before);
      if (braceless || before.matches(".*[;{}:]")) {
        Statement statement = new Statement(first, end(lines, first, line), braceless);
        return Optional.of(statement)
            .filter(it -> !UNFIT.matcher(code(lines.get(it.first))).matches())
            .filter(it -> !it.braceless || it.last >= 0)
            .filter(it -> it.runsStraightTo(instruction));
      }
    }
    return Optional.empty();
  }

  /** Whether its part before the instruction changes nothing that a guard before it would read. */
  boolean isQuietBefore(Instruction instruction) {
    return earlier(instruction).stream()
        .filter(it ->
            !it.marksLifetime()
                && it.callee().filter(callee -> callee.name().equals("strlen")).isEmpty())
        .noneMatch(it -> it.is(Opcode.STORE) || it.is(Opcode.CALL));
  }

  private boolean runsStraightTo(Instruction instruction) {
    return earlier(instruction).stream().allMatch(it -> it.block().equals(instruction.block()));
  }

  private List<Instruction> earlier(Instruction instruction) {
    return instruction
        .procedure()
        .instructions()
        .filter(it ->
            it.index() < instruction.index()
                && it.line() > first
                && it.line() <= instruction.line())
        .toList();
  }

  private static int end(List<String> lines, int first, int line) {
    if (COMPOUND.matcher(code(lines.get(first))).matches()) {
      return -1;
    }
    return IntStream.range(line, Math.min(lines.size(), line + LONGEST))
        .filter(at -> code(lines.get(at)).contains(";"))
        .limit(1)
        .filter(at -> code(lines.get(at)).matches("[^;]*;"))
        .findFirst()
        .orElse(-1);
  }

  private static String previous(List<String> lines, int line) {
    return lines.subList(0, line).reversed().stream()
        .map(Statement::code)
        .filter(code -> !code.isEmpty() && !code.startsWith("#"))
        .findFirst()
        .orElse("");
  }

  private static boolean isBalanced(String code) {
    return code.replace("(", "").length() == code.replace(")", "").length();
  }

  private static String code(String line) {
    return COMMENT_OR_LITERAL.matcher(line.stripTrailing()).replaceAll("").strip();
  }
}
