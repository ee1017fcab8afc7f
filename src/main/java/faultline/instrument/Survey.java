package faultline.instrument;

import faultline.llvm.IrModule;
import faultline.llvm.Value;
import faultline.llvm.Value.Kind;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a look at unchanged IR tells, as lines of text that can be cached and joined across modules.
 * Each line is a {@link Fact} and its subject.
 */
record Survey(SortedSet<String> lines) {
  private static final int LONGEST_TOKEN = 32;

  /** The kinds of line. */
  enum Fact {
    /** A constant that something is compared with, in hexadecimal. */
    TOKEN,
    /** A function that the module defines for others. */
    DEFINES,
    /** A function that it needs from elsewhere, and that takes a pointer. */
    IMPORTS,
    /** It has inline assembly. */
    ASSEMBLY
  }

  static Survey of(Collection<String> lines) {
    return new Survey(new TreeSet<>(lines));
  }

  static Survey of(IrModule module) {
    Survey survey = of(List.of());
    for (Value function : module.functions()) {
      if (!function.isDeclaration() && !function.isLocal()) {
        survey.add(Fact.DEFINES, function.name());
      }
    }
    if (module.hasAssembly()) {
      survey.add(Fact.ASSEMBLY, "");
    }
    for (Value instruction : module.instructions()) {
      instruction.callee().ifPresent(callee -> survey.addCall(callee, instruction.arguments()));
      survey.addTokens(instruction);
    }
    return survey;
  }

  List<String> subjects(Fact fact) {
    String prefix = fact + " ";
    return lines.stream()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()))
        .toList();
  }

  private void addCall(Value callee, List<Value> arguments) {
    if (arguments.stream().noneMatch(Value::isPointer)) {
      return;
    }
    if (callee.is(Kind.ASSEMBLY)) {
      add(Fact.ASSEMBLY, "");
    } else if (callee.is(Kind.FUNCTION) && callee.isDeclaration()) {
      add(Fact.IMPORTS, callee.name());
    }
  }

  private void addTokens(Value instruction) {
    if (instruction.is(Kind.SWITCH) && ComparisonHooks.isWholeBytes(instruction.operand(0))) {
      Arrays.stream(instruction.cases()).forEach(this::addInteger);
    } else if (instruction.is(Kind.COMPARISON) && instruction.testsEquality()) {
      Value right = instruction.operand(1);
      if (right.is(Kind.INTEGER) && ComparisonHooks.isWholeBytes(right)) {
        addInteger(right.unsignedValue());
      }
    } else {
      ByteComparison.at(instruction)
          .flatMap(comparison -> comparison.right().constantBytes())
          .flatMap(Survey::withoutTerminator)
          .ifPresent(token -> add(Fact.TOKEN, HexFormat.of().formatHex(token)));
    }
  }

  private static Optional<byte[]> withoutTerminator(byte[] text) {
    int length = text.length > 0 && text[text.length - 1] == 0 ? text.length - 1 : text.length;
    return length >= 2 && length <= LONGEST_TOKEN
        ? Optional.of(Arrays.copyOf(text, length))
        : Optional.empty();
  }

  /** In both byte orders. Mutation finds small values, and small negative ones, unaided. */
  private void addInteger(long value) {
    if (Math.abs(value) < 256 || Math.abs((long) (int) value) < 256) {
      return;
    }
    int width = value >>> 16 == 0 ? 2 : value >>> 32 == 0 ? 4 : 8;
    for (long ordered : new long[] {value, Long.reverseBytes(value) >>> (64 - 8 * width)}) {
      add(Fact.TOKEN, HexFormat.of().toHexDigits(ordered, 2 * width));
    }
  }

  private void add(Fact fact, String subject) {
    lines.add(fact + " " + subject);
  }
}
