package faultline.options.machine;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The members of libstdc++'s {@code std::string} that are compiled into the library. The inline
 * ones are in the program's IR, so these keep to the real layout: a pointer, a length, and then
 * either 16 bytes of text or the capacity.
 */
final class CxxStrings {
  private static final Pattern MEMBER =
      Pattern.compile("_ZNK?St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE\\d+(.*)");

  private static final int LENGTH = 8;
  private static final int LOCAL = 16;
  private static final int LOCAL_CAPACITY = 15;
  private static final long ALL = -1;

  /** Some characters in memory. */
  private record Span(long start, long length) {
    Span part(long from, long count) {
      long skipped = CStrings.atMost(length, from);
      return new Span(start + skipped, CStrings.atMost(length - skipped, count));
    }
  }

  private CxxStrings() {}

  static @Nullable Model model(String name) {
    Matcher member = MEMBER.matcher(name);
    Model model = member.matches() ? member(member.group(1)) : null;
    if (model == null) {
      return null;
    }
    boolean changes = !name.startsWith("_ZNK");
    return call -> changes || isKnown(call, 0) ? model.run(call) : Value.UNKNOWN;
  }

  private static @Nullable Model member(String mangled) {
    return switch (mangled) {
      case "_M_createERmm" -> call -> Value.of(call.memory().allocate());
      case "_M_assignERKS4_" -> call -> replace(call, 0, ALL, string(call, 1));
      case "_M_appendEPKcm" -> call -> replace(call, ALL, 0, span(call, 1));
      case "_M_replaceEmmPKcm" -> call -> replace(call, call.arg(1), call.arg(2), span(call, 3));
      case "_M_replace_auxEmmmc" ->
          call -> replace(call, call.arg(1), call.arg(2), repeated(call, 3));
      case "_M_constructEmc" ->
          call -> {
            call.memory().storeWord(call.arg(0) + LENGTH, 0);
            return replace(call, 0, 0, repeated(call, 1));
          };
      case "_M_eraseEmm" -> call -> replace(call, call.arg(1), call.arg(2), new Span(0, 0));
      // Its callers fill the gap and set the length themselves.
      case "_M_mutateEmmPKcm" ->
          call -> rebuild(call, call.arg(1), call.arg(2), span(call, 3), true);
      case "reserveEm" -> Routines.NOTHING;
      case "resizeEmc" ->
          call -> {
            long missing = Math.max(0, call.arg(1) - string(call, 0).length);
            return replace(call, call.arg(1), ALL, repeated(call, 1).part(0, missing));
          };
      case "swapERS4_" -> CxxStrings::swap;
      case "compareEPKc" -> call -> compare(call, string(call, 0), cString(call, 1));
      case "compareEmmPKc" -> call -> compare(call, part(call, 0), cString(call, 3));
      case "compareEmmPKcm" -> call -> compare(call, part(call, 0), span(call, 3));
      case "compareEmmRKS4_" -> call -> compare(call, part(call, 0), string(call, 3));
      case "compareEmmRKS4_mm" -> call -> compare(call, part(call, 0), part(call, 3));
      case "findEPKcmm" -> call -> find(call, false);
      case "rfindEPKcmm" -> call -> find(call, true);
      case "findEcm" -> call -> findLetter(call, false, true);
      case "rfindEcm" -> call -> findLetter(call, true, true);
      case "find_first_not_ofEcm" -> call -> findLetter(call, false, false);
      case "find_last_not_ofEcm" -> call -> findLetter(call, true, false);
      case "find_first_ofEPKcmm" -> call -> findAmong(call, false, true);
      case "find_last_ofEPKcmm" -> call -> findAmong(call, true, true);
      case "find_first_not_ofEPKcmm" -> call -> findAmong(call, false, false);
      case "find_last_not_ofEPKcmm" -> call -> findAmong(call, true, false);
      default -> null;
    };
  }

  /** Sets the string that {@code argument} points to. */
  static void assign(Call call, int argument, long start, long length) {
    Call on = new Call(call.machine(), call.at(), List.of(call.value(argument)));
    replace(on, 0, ALL, new Span(start, length));
  }

  private static boolean isKnown(Call call, int argument) {
    return call.memory().load(call.arg(argument) + LENGTH, Long.BYTES).isKnown();
  }

  private static Span string(Call call, int argument) {
    Memory memory = call.memory();
    return new Span(memory.word(call.arg(argument)), memory.word(call.arg(argument) + LENGTH));
  }

  /** A string, then a position and a count. */
  private static Span part(Call call, int argument) {
    return string(call, argument).part(call.arg(argument + 1), call.arg(argument + 2));
  }

  /** A pointer, then a count. */
  private static Span span(Call call, int argument) {
    return new Span(call.arg(argument), call.arg(argument + 1));
  }

  private static Span cString(Call call, int argument) {
    return new Span(call.arg(argument), call.text(argument).length());
  }

  /** A count, then a character. */
  private static Span repeated(Call call, int argument) {
    long text = call.memory().allocate();
    call.memory().fill(text, call.arg(argument), call.value(argument + 1));
    return new Span(text, call.arg(argument));
  }

  private static String text(Call call, Span span) {
    String text = call.memory().text(span.start);
    return text.substring(0, (int) CStrings.atMost(text.length(), span.length));
  }

  private static Value replace(Call call, long position, long count, Span with) {
    return rebuild(call, position, count, with, false);
  }

  /** Moves the string to a new block, with {@code with} in place of a part of it. */
  private static Value rebuild(
      Call call, long position, long count, Span with, boolean keepsLength) {
    Memory memory = call.memory();
    Span old = string(call, 0);
    Span head = old.part(0, position);
    Span tail = old.part(head.length + old.part(position, count).length, ALL);
    long fresh = memory.allocate();
    memory.move(fresh, head.start, head.length);
    memory.move(fresh + head.length, with.start, with.length);
    memory.move(fresh + head.length + with.length, tail.start, tail.length);
    long length = head.length + with.length + tail.length;
    memory.storeWord(call.arg(0), fresh);
    memory.storeWord(call.arg(0) + LOCAL, length + LOCAL_CAPACITY + 1);
    if (!keepsLength) {
      memory.storeWord(call.arg(0) + LENGTH, length);
    }
    return call.value(0);
  }

  private static Value swap(Call call) {
    Span first = string(call, 0);
    long saved = call.memory().allocate();
    call.memory().move(saved, first.start, first.length);
    replace(call, 0, ALL, string(call, 1));
    Call other = new Call(call.machine(), call.at(), call.arguments().reversed());
    return replace(other, 0, ALL, new Span(saved, first.length));
  }

  private static Value compare(Call call, Span a, Span b) {
    int order = text(call, a).compareTo(text(call, b));
    call.observer().comparedTexts(a.start, b.start);
    return Value.of(order);
  }

  private static Value find(Call call, boolean backwards) {
    Span all = string(call, 0);
    String text = text(call, all);
    String wanted = text(call, new Span(call.arg(1), call.arg(3)));
    // rfind(prefix, 0) is the idiom for "starts with".
    boolean anchored = backwards && call.arg(2) == 0;
    call.observer()
        .used(all.start, anchored ? new Run.Compared(wanted, false, "") : new Run.Searched(wanted));
    return first(call, backwards, i -> text.startsWith(wanted, i));
  }

  private static Value findLetter(Call call, boolean backwards, boolean equal) {
    Span all = string(call, 0);
    String text = text(call, all);
    CStrings.searched(call, all.start, text, call.value(1));
    return first(call, backwards, i -> i < text.length() && text.charAt(i) == call.arg(1) == equal);
  }

  private static Value findAmong(Call call, boolean backwards, boolean among) {
    String text = text(call, string(call, 0));
    String set = text(call, new Span(call.arg(1), call.arg(3)));
    return first(
        call, backwards, i -> i < text.length() && set.indexOf(text.charAt(i)) >= 0 == among);
  }

  /** The first index that fits, going from the one in the third argument. */
  private static Value first(Call call, boolean backwards, IntPredicate fits) {
    int length = text(call, string(call, 0)).length();
    int start = (int) CStrings.atMost(length, call.arg(2));
    for (int i = start; i >= 0 && i <= length; i += backwards ? -1 : 1) {
      if (fits.test(i)) {
        return Value.of(i);
      }
    }
    return Value.of(ALL);
  }
}
