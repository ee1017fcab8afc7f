package faultline.instrument;

import faultline.llvm.IrModule;
import faultline.llvm.Value;
import faultline.llvm.Value.Kind;

/** Calls the runtime's {@code comparisons.c} before each comparison and switch. */
final class ComparisonHooks {
  // enum comparison_kind in protocol.h
  private static final int EQUALITY = 0;
  private static final int ORDER = 1;

  private final IrModule module;
  private int nextSite;

  private ComparisonHooks(IrModule module, int firstSite) {
    this.module = module;
    this.nextSite = firstSite;
  }

  /** Sites are numbered from {@code firstSite}, which should differ widely between modules. */
  static void insert(IrModule module, int firstSite) {
    ComparisonHooks hooks = new ComparisonHooks(module, firstSite);
    for (Value instruction : module.instructions()) {
      if (instruction.is(Kind.COMPARISON) && isWholeBytes(instruction.operand(0))) {
        hooks.hookIntegers(instruction);
      } else if (instruction.is(Kind.SWITCH) && isWholeBytes(instruction.operand(0))) {
        hooks.hookSwitch(instruction);
      } else if (instruction.isDivision() && isWholeBytes(instruction)) {
        hooks.hookDivisor(instruction);
      } else {
        ByteComparison.at(instruction).ifPresent(bytes -> hooks.hookBytes(instruction, bytes));
      }
    }
  }

  static boolean isWholeBytes(Value value) {
    int bits = value.bits();
    return bits == 8 || bits == 16 || bits == 32 || bits == 64;
  }

  private void hookIntegers(Value comparison) {
    int rightIndex = comparison.operand(0).is(Kind.INTEGER) ? 0 : 1;
    Value left = comparison.operand(1 - rightIndex);
    Value right = comparison.operand(rightIndex);
    if (right.is(Kind.INTEGER) && right.unsignedValue() == 0) {
      return; // Half of all comparisons, nearly all of flags and results; and any mutator finds 0.
    }
    logIntegers(comparison, comparison.testsEquality() ? EQUALITY : ORDER, left, right);
  }

  /** As if it were compared with 0, which the search will then try to make it. */
  private void hookDivisor(Value division) {
    Value divisor = division.operand(1);
    if (!divisor.is(Kind.INTEGER)) {
      logIntegers(division, EQUALITY, divisor, module.integer(divisor.bits(), 0));
    }
  }

  private void logIntegers(Value position, int kind, Value left, Value right) {
    module.call(
        position,
        "__faultline_compare",
        word(nextSite++),
        word(kind),
        word(right.is(Kind.INTEGER) ? 1 : 0),
        word(left.bits() / Byte.SIZE),
        module.widen(position, left),
        module.widen(position, right));
  }

  private void hookSwitch(Value choice) {
    long[] cases = choice.cases();
    module.call(
        choice,
        "__faultline_switch",
        word(nextSite++),
        word(choice.operand(0).bits() / Byte.SIZE),
        module.widen(choice, choice.operand(0)),
        word(cases.length),
        module.table(cases));
  }

  private void hookBytes(Value call, ByteComparison comparison) {
    Value limit = comparison.limit();
    module.call(
        call,
        "__faultline_compare_bytes",
        word(nextSite++),
        word(comparison.isText() ? 1 : 0),
        word(comparison.right().constantBytes().isPresent() ? 1 : 0),
        comparison.left(),
        comparison.right(),
        limit == null ? module.integer(64, -1) : module.widen(call, limit));
  }

  private Value word(int value) {
    return module.integer(32, Integer.toUnsignedLong(value));
  }
}
