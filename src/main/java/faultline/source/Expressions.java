package faultline.source;

import static faultline.source.Expression.COMPARISON;
import static faultline.source.Expression.POSTFIX;
import static faultline.source.Expression.PREFIX;

import faultline.libc.Library;
import faultline.program.Code;
import faultline.program.Constant;
import faultline.program.Detail;
import faultline.program.Global;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Parameter;
import faultline.program.Procedure;
import faultline.program.Relation;
import faultline.program.SourceType;
import faultline.program.Symbol;
import faultline.program.Variable;
import java.util.Map;
import java.util.Optional;

/**
 * Writes values of the IR as the source has them, from the debug information alone. So it works
 * inside macros, and without the source files.
 */
public final class Expressions {
  private record Operator(String symbol, int binding) {}

  private static final int LONGEST_LITERAL = 24;
  private static final int LARGEST_DECIMAL_MASK = 15;
  private static final Map<Opcode, Operator> OPERATORS =
      Map.ofEntries(
          Map.entry(Opcode.MULTIPLY, new Operator("*", 13)),
          Map.entry(Opcode.DIVIDE_SIGNED, new Operator("/", 13)),
          Map.entry(Opcode.DIVIDE_UNSIGNED, new Operator("/", 13)),
          Map.entry(Opcode.REMAINDER_SIGNED, new Operator("%", 13)),
          Map.entry(Opcode.REMAINDER_UNSIGNED, new Operator("%", 13)),
          Map.entry(Opcode.ADD, new Operator("+", Expression.SUM)),
          Map.entry(Opcode.SUBTRACT, new Operator("-", Expression.SUM)),
          Map.entry(Opcode.SHIFT_LEFT, new Operator("<<", 11)),
          Map.entry(Opcode.SHIFT_RIGHT_SIGNED, new Operator(">>", 11)),
          Map.entry(Opcode.SHIFT_RIGHT_UNSIGNED, new Operator(">>", 11)),
          Map.entry(Opcode.AND, new Operator("&", 8)),
          Map.entry(Opcode.XOR, new Operator("^", 7)),
          Map.entry(Opcode.OR, new Operator("|", 6)));

  private final Code code;

  public Expressions(Code code) {
    this.code = code;
  }

  public Expression of(Operand operand) {
    return switch (operand) {
      case Constant.Int it -> atom(Long.toString(it.value()), true);
      case Constant.Zero() -> atom("NULL", true);
      case Constant.Address it ->
          it.text()
              .filter(_ -> it.symbol() instanceof Global global && global.variable() == null)
              .map(Expressions::literal)
              .orElseGet(() -> location(it).address());
      case Constant _ -> Expression.UNKNOWN;
      case Parameter it -> parameter(it);
      case Instruction it -> instruction(it);
    };
  }

  /** What a load or store touches. */
  public Expression accessed(Instruction access) {
    return location(access.address()).read(access.accessSize());
  }

  /** The statement that a branch's condition has this truth value. */
  public Expression condition(Operand test, boolean truth) {
    if (test instanceof Instruction it) {
      if (it.detail() instanceof Relation relation) {
        return binary(
            it, new Operator((truth ? relation : relation.negated()).symbol(), COMPARISON));
      } else if (it.is(Opcode.XOR)
          && it.operand(1) instanceof Constant.Int(long one, _)
          && one == 1) {
        return condition(it.operand(0), !truth);
      }
    }
    Expression value = of(test);
    return truth || !value.isKnown()
        ? value
        : new Expression("!" + value.within(PREFIX), PREFIX, SourceType.UNKNOWN, value.exact());
  }

  /** Whether the source takes an integer as signed. The IR says so only here and there. */
  public boolean isSigned(Operand value) {
    if (!value.shape().isInteger() || value.shape().bits() == 1) {
      return false;
    }
    if (!(value instanceof Instruction it)) {
      return !(of(value).type() instanceof SourceType.Scalar scalar) || scalar.signed();
    }
    if (it.detail() instanceof Detail.Arithmetic(boolean signed)) {
      return signed;
    }
    return switch (it.opcode()) {
      case SIGN_EXTEND, DIVIDE_SIGNED, REMAINDER_SIGNED, SHIFT_RIGHT_SIGNED -> true;
      case ZERO_EXTEND, DIVIDE_UNSIGNED, REMAINDER_UNSIGNED, SHIFT_RIGHT_UNSIGNED -> false;
      case LOAD -> declaredSigned(it).orElseGet(() -> usedAsSigned(it));
      default -> usedAsSigned(it);
    };
  }

  private Optional<Boolean> declaredSigned(Instruction access) {
    return accessed(access).type() instanceof SourceType.Scalar scalar
        ? Optional.of(scalar.signed())
        : Optional.empty();
  }

  private boolean usedAsSigned(Instruction value) {
    for (Instruction user : value.users()) {
      if (user.is(Opcode.ZERO_EXTEND) || user.is(Opcode.SIGN_EXTEND)) {
        return user.is(Opcode.SIGN_EXTEND);
      } else if (user.detail() instanceof Relation relation && !relation.isEquality()) {
        return relation.isSigned();
      } else if (user.is(Opcode.STORE) && declaredSigned(user).isPresent()) {
        return declaredSigned(user).get();
      }
    }
    return value.shape().bits() >= Integer.SIZE;
  }

  private Expression instruction(Instruction it) {
    Operator operator = OPERATORS.get(it.opcode());
    if (it.is(Opcode.COMPARE) || (it.is(Opcode.XOR) && it.shape().bits() == 1)) {
      return it.is(Opcode.COMPARE) ? condition(it, true) : condition(it.operand(0), false);
    } else if (operator != null) {
      return binary(it, operator);
    } else if (it.is(Opcode.TRUNCATE) && it.shape().bits() >= Byte.SIZE) {
      return of(it.operand(0)).cast(it.shape().bits(), usedAsSigned(it));
    } else if (it.opcode().isCast()) {
      return of(it.operand(0));
    }
    return switch (it.opcode()) {
      case LOAD -> accessed(it);
      case ALLOCA -> location(it).address();
      case OFFSET -> pointer(it);
      case CALL -> call(it);
      default -> Expression.UNKNOWN;
    };
  }

  private Expression pointer(Instruction it) {
    Detail.Offset offset = (Detail.Offset) it.detail();
    Location location = location(it);
    return location
        .descend(type -> type.size() == offset.extent())
        .filter(_ -> !offset.over().isEmpty())
        .orElse(location)
        .address();
  }

  private Expression binary(Instruction it, Operator operator) {
    if (it.is(Opcode.DIVIDE_SIGNED) && isPointerDifference(it.operand(0))) {
      return of(it.operand(0)); // C's subtraction has divided by the element's size.
    }
    Optional<Expression> field = bitField(it);
    if (field.isPresent()) {
      return field.get();
    }
    if (it.is(Opcode.ADD) && it.operand(1) instanceof Constant.Int(long value, _)) {
      return of(it.operand(0)).plus(value);
    }
    return operand(it, 0).joined(operator.symbol, operator.binding, operand(it, 1));
  }

  private static boolean isPointerDifference(Operand value) {
    return value instanceof Instruction it
        && it.is(Opcode.SUBTRACT)
        && it.operands().stream()
            .allMatch(side -> side instanceof Instruction cast && cast.is(Opcode.REINTERPRET));
  }

  /** The IR keeps the sign in the operation, and C in the operands. */
  private Expression operand(Instruction it, int index) {
    Operand operand = it.operand(index);
    boolean unsigned =
        it.detail() instanceof Relation relation
            ? !relation.isSigned() && !relation.isEquality()
            : it.is(Opcode.DIVIDE_UNSIGNED) || it.is(Opcode.REMAINDER_UNSIGNED);
    if (operand instanceof Constant.Int(long value, _)) {
      long bits = operand.shape().extend(value, false);
      boolean mask = it.is(Opcode.AND) || it.is(Opcode.OR);
      return mask && value > LARGEST_DECIMAL_MASK
          ? atom("0x" + Long.toHexString(bits), true)
          : unsigned && value < 0 ? atom(Long.toUnsignedString(bits) + "u", true) : of(operand);
    }
    Expression value = of(operand);
    return unsigned && value.type() instanceof SourceType.Scalar scalar && scalar.signed()
        ? value.cast(operand.shape().bits(), false)
        : value;
  }

  /** As the mask, or the shift, that takes it out of the word which holds it. */
  private Optional<Expression> bitField(Instruction it) {
    Operand word = it.is(Opcode.AND) ? it.operand(0) : it;
    long shift = 0;
    if (word instanceof Instruction shifted
        && shifted.is(Opcode.SHIFT_RIGHT_UNSIGNED)
        && shifted.operand(1) instanceof Constant.Int(long by, _)) {
      word = shifted.operand(0);
      shift = by;
    }
    return word instanceof Instruction load && load.is(Opcode.LOAD)
        ? location(load.address()).bitField(shift)
        : Optional.empty();
  }

  private Expression call(Instruction call) {
    Procedure callee = call.callee().map(code::definition).orElse(null);
    if (callee == null) {
      return atom(of(call.operands().getLast()).within(POSTFIX) + "(...)", false);
    }
    String name = callee.isDefined() ? callee.sourceName() : Library.plainName(callee);
    String last = name.substring(name.lastIndexOf(':') + 1);
    int count = call.arguments().size();
    if (last.equals("operator->")) {
      return atom(location(call.operand(0)).object().within(POSTFIX), false);
    } else if (last.equals("operator[]") && count == 2) {
      String array = location(call.operand(0)).object().within(POSTFIX);
      return new Expression(
          "&%s[%s]".formatted(array, of(call.operand(1))), PREFIX, SourceType.UNKNOWN, false);
    }
    String arguments = count == 0 ? "" : count == 1 ? of(call.operand(0)).text() : "...";
    return atom(last + "(" + arguments + ")", last.equals("strlen") && of(call.operand(0)).exact());
  }

  /** It is known by the variable that it is first stored in. */
  private Expression parameter(Parameter parameter) {
    if (parameter.variable() != null) {
      return location(parameter).address();
    }
    return parameter.procedure().blocks().getFirst().instructions().stream()
        .filter(it -> it.is(Opcode.STORE) && it.operand(0).equals(parameter))
        .findFirst()
        .map(this::accessed)
        .orElse(Expression.UNKNOWN);
  }

  private Location location(Operand address) {
    return switch (address) {
      case Constant.Address(Symbol symbol, long offset) -> named(symbol).plus(offset);
      case Parameter it when it.variable() != null -> named(it.variable());
      case Instruction it when it.detail() instanceof Detail.Slot slot ->
          slot.variable() == null
              ? new Location(Expression.UNKNOWN, null, 0)
              : named(slot.variable());
      case Instruction it when it.detail() instanceof Detail.Offset offset -> moved(it, offset);
      default -> Location.at(of(address));
    };
  }

  private Location moved(Instruction it, Detail.Offset offset) {
    Location base = location(it.operand(0));
    Location at = code.struct(it.procedure().unit(), offset.over()).map(base::as).orElse(base);
    at = at.plus(offset.constant());
    for (int i = 0; i < offset.scales().size(); i++) {
      at = at.element(of(it.operand(i + 1)), offset.scales().get(i));
    }
    return at;
  }

  private Location named(Symbol symbol) {
    Symbol defined = symbol.isDefined() ? symbol : code.definition(symbol);
    return defined instanceof Global global && global.variable() != null
        ? named(global.variable())
        : Location.of(
            defined instanceof Procedure it ? it.sourceName() : symbol.name(), SourceType.UNKNOWN);
  }

  private static Location named(Variable variable) {
    return Location.of(variable.name(), variable.type());
  }

  private static Expression literal(String text) {
    String shown =
        text.length() > LONGEST_LITERAL ? text.substring(0, LONGEST_LITERAL) + "..." : text;
    String plain = shown.replaceAll("[^ !#-\\[\\]-~]", "?");
    return atom('"' + plain + '"', plain.equals(text));
  }

  private static Expression atom(String text, boolean exact) {
    return new Expression(text, POSTFIX, SourceType.UNKNOWN, exact);
  }
}
