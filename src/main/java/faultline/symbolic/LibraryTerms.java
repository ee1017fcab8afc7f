package faultline.symbolic;

import faultline.libc.Library;
import faultline.program.Opcode;
import faultline.program.Procedure;
import faultline.program.Relation;
import faultline.trace.Piece;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The terms of what some library functions return. */
record LibraryTerms(MemoryTerms memory, Function<Step, Term> terms) {
  private static final int LONGEST_TEXT = 128;

  /** What a function works out, and from how many arguments. */
  private enum Family {
    NEXT_BYTE(0, "getc fgetc getchar"),
    SAME(1, "expect"),
    SWAP(1, "bswap htons htonl ntohs ntohl"),
    MAGNITUDE(1, "abs labs llabs"),
    LOWER(1, "tolower"),
    UPPER(1, "toupper"),
    LENGTH(1, "strlen"),
    MEMORY_ORDER(3, "memcmp bcmp"),
    STRING_ORDER(2, "strcmp"),
    PREFIX_ORDER(3, "strncmp");

    private static final Map<String, Family> BY_NAME = new HashMap<>();

    static {
      for (Family family : values()) {
        List.of(family.names.split(" ")).forEach(name -> BY_NAME.put(name, family));
      }
    }

    private final int arguments;
    private final String names;

    Family(int arguments, String names) {
      this.arguments = arguments;
      this.names = names;
    }
  }

  /** Whether the result of this call has a term. */
  static boolean models(Step result) {
    return familyOf(result) != null;
  }

  private static @Nullable Family familyOf(Step result) {
    Procedure callee = result.instruction().callee().orElse(null);
    Family family = callee == null ? null : Family.BY_NAME.get(Library.plainName(callee));
    return family != null
            && result.instruction().shape().isInteger()
            && result.arguments().size() >= family.arguments
        ? family
        : null;
  }

  @Nullable Term result(Step call) {
    int bits = call.instruction().shape().bits();
    return switch (familyOf(call)) {
      case null -> null;
      case NEXT_BYTE -> {
        Term next = memory.byteAt(call.reads(), 0);
        yield next == null ? null : next.resized(bits, false);
      }
      case SAME -> number(call);
      case SWAP -> swapped(number(call));
      case MAGNITUDE -> {
        Term number = number(call);
        Term negated = Term.fixed(0, bits).apply(Opcode.SUBTRACT, number);
        yield number.is(Relation.LESS, 0).choose(negated, number);
      }
      case LOWER -> otherCase(number(call), 'A', 'Z');
      case UPPER -> otherCase(number(call), 'a', 'z');
      case LENGTH -> length(call);
      case MEMORY_ORDER -> order(call, call.arguments().get(2).value(), false);
      case STRING_ORDER -> order(call, LONGEST_TEXT, true);
      case PREFIX_ORDER -> order(call, call.arguments().get(2).value(), true);
    };
  }

  /** An intrinsic's arguments are not recorded, so this is the step before. */
  private Term number(Step call) {
    Step argument = call.arguments().getFirst();
    Step source = argument.forwarded();
    return terms
        .apply(source == null ? argument : source)
        .resized(call.instruction().shape().bits(), false);
  }

  private static Term swapped(Term number) {
    Term result = number.resized(Byte.SIZE, false);
    for (int low = Byte.SIZE; low + Byte.SIZE <= number.bits(); low += Byte.SIZE) {
      result = result.above(number.extract(low, Byte.SIZE));
    }
    return result;
  }

  private static Term otherCase(Term letter, char first, char last) {
    return letter
        .is(Relation.ABOVE_OR_EQUAL, first)
        .and(letter.is(Relation.BELOW_OR_EQUAL, last))
        .choose(letter.apply(Opcode.XOR, Term.fixed('a' ^ 'A', letter.bits())), letter);
  }

  /** The string can only get shorter: what follows its end was not read. */
  private Term length(Step call) {
    int bits = call.instruction().shape().bits();
    IntFunction<@Nullable Term> text = text(call, 0);
    Term length = Term.fixed(call.value(), bits);
    for (int i = Math.clamp(call.value(), 0, LONGEST_TEXT) - 1; i >= 0; i--) {
      Term next = text.apply(i);
      length =
          next == null ? length : next.is(Relation.EQUAL, 0).choose(Term.fixed(i, bits), length);
    }
    return length;
  }

  /** Only the sign is specified. From the first byte that is not known, it is as recorded. */
  private Term order(Step call, long limit, boolean terminated) {
    int bits = call.instruction().shape().bits();
    IntFunction<@Nullable Term> left = text(call, 0);
    IntFunction<@Nullable Term> right = text(call, 1);
    List<List<Term>> pairs = new ArrayList<>();
    for (int i = 0; i < Math.min(limit, LONGEST_TEXT); i++) {
      Term one = left.apply(i);
      Term other = right.apply(i);
      if (one == null || other == null) {
        break;
      }
      pairs.add(List.of(one, other));
    }
    Term recorded = Term.fixed(call.value(), bits);
    Term zero = Term.fixed(0, bits);
    Term less = recorded.is(Relation.LESS, 0).choose(recorded, Term.fixed(-1, bits));
    Term greater = recorded.is(Relation.GREATER, 0).choose(recorded, Term.fixed(1, bits));
    Term order = pairs.size() == limit ? zero : recorded;
    for (List<Term> pair : pairs.reversed()) {
      Term one = pair.getFirst();
      Term other = pair.getLast();
      Term rest = terminated ? one.is(Relation.EQUAL, 0).choose(zero, order) : order;
      Term unequal = one.is(Relation.BELOW, other).choose(less, greater);
      order = one.is(Relation.EQUAL, other).choose(rest, unequal);
    }
    return order;
  }

  private IntFunction<@Nullable Term> text(Step call, int argument) {
    Step pointer = call.arguments().get(argument);
    String constant = memory.constantAt(pointer);
    List<Piece> read = call.reads();
    return index ->
        index < constant.length()
            ? Term.fixed(constant.charAt(index), Byte.SIZE)
            : memory.byteAt(read, pointer.value() + index);
  }
}
