package faultline.options.machine;

import faultline.options.code.Sink;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions of {@code string.h}, and those of {@code ctype.h} in the C locale. */
final class CStrings {
  /** In the order of glibc's bits, which it numbers from the other end of a 16-bit word. */
  private static final String[] CLASSES = {
    "Upper", "Lower", "Alpha", "Digit", "XDigit", "Space", "Print", "Graph", "Blank", "Cntrl",
    "Punct", "Alnum"
  };

  private static final int[] CLASSES_OF = classes();

  private CStrings() {}

  static @Nullable Model model(String name) {
    return switch (name) {
      case "strlen" -> known(CStrings::length);
      case "strnlen" -> known(call -> Value.of(atMost(call.text(0).length(), call.arg(1))));
      case "strchr", "index" -> known(call -> find(call, call.text(0) + '\0', false));
      case "strrchr", "rindex" -> known(call -> find(call, call.text(0) + '\0', true));
      case "memchr" -> known(call -> find(call, prefix(call.text(0) + '\0', call.arg(2)), false));
      case "strchrnul" ->
          known(call -> {
            Value found = find(call, call.text(0), false);
            return found.bits() == 0 ? Value.of(call.arg(0) + call.text(0).length()) : found;
          });
      case "strstr", "strcasestr" -> known(CStrings::findText);
      case "strspn" -> known(call -> Value.of(span(call, call.arg(0), true)));
      case "strcspn" -> known(call -> Value.of(span(call, call.arg(0), false)));
      case "strpbrk" ->
          known(call -> {
            int span = span(call, call.arg(0), false);
            return at(call, span < call.text(0).length() ? span : -1);
          });
      case "basename", "__xpg_basename" ->
          known(call -> at(call, call.text(0).lastIndexOf('/') + 1));
      case "strcpy" -> call -> copy(call, call.arg(0), Long.MAX_VALUE, false);
      case "stpcpy" -> call -> copy(call, call.arg(0), Long.MAX_VALUE, true);
      case "strncpy" -> call -> copy(call, call.arg(0), call.arg(2), false);
      case "strlcpy" -> call -> copy(call, call.arg(0), call.arg(2) - 1, false);
      case "strcat" ->
          call -> copy(call, call.arg(0) + call.text(0).length(), Long.MAX_VALUE, false);
      case "strncat" -> call -> copy(call, call.arg(0) + call.text(0).length(), call.arg(2), false);
      case "strdup" -> call -> Value.of(duplicate(call.memory(), call.arg(0), Long.MAX_VALUE));
      case "strndup" -> call -> Value.of(duplicate(call.memory(), call.arg(0), call.arg(1)));
      case "strtok" -> call -> token(call, call.machine().symbols().scratch("strtok"));
      case "strtok_r" -> call -> token(call, call.arg(2));
      case "strsep" -> CStrings::separate;
      case "tolower" -> call -> inCase(call.value(0), CStrings::lower);
      case "toupper" -> call -> inCase(call.value(0), CStrings::upper);
      case "__ctype_b_loc" -> table(name, Short.BYTES, c -> c < 0 || c > 127 ? 0 : CLASSES_OF[c]);
      case "__ctype_tolower_loc" -> table(name, Integer.BYTES, CStrings::lower);
      case "__ctype_toupper_loc" -> table(name, Integer.BYTES, CStrings::upper);
      default -> classifier(name);
    };
  }

  static Value compare(Call call, Sink.Comparer comparer) {
    long limit = comparer.bounded() ? call.arg(2) : Long.MAX_VALUE;
    Memory memory = call.memory();
    for (long i = 0; Long.compareUnsigned(i, limit) < 0; i++) {
      Value a = memory.load(call.arg(0) + i, 1);
      Value b = memory.load(call.arg(1) + i, 1);
      if (i == 0) {
        call.observer().comparedTexts(call.arg(0), call.arg(1));
      }
      if (!a.isKnown() || !b.isKnown()) {
        return Value.UNKNOWN;
      }
      int x = Byte.toUnsignedInt((byte) a.bits());
      int y = Byte.toUnsignedInt((byte) b.bits());
      int order = comparer.ignoresCase() ? lower(x) - lower(y) : x - y;
      if (order != 0 || (x == 0 && !comparer.raw()) || i > Short.MAX_VALUE) {
        return Value.of(order);
      }
    }
    return Value.ZERO;
  }

  /** A copy on the heap of at most {@code limit} characters. */
  static long duplicate(Memory memory, long text, long limit) {
    long length = atMost(memory.text(text).length() + 1, limit);
    long copy = memory.allocate();
    memory.move(copy, text, length);
    return copy;
  }

  /** Records a search of {@code text}, at {@code address}, for one character. */
  static void searched(Call call, long address, String text, Value letter) {
    if (Tags.isLetter(letter.tag())) {
      text.chars()
          .filter(c -> c != 0)
          .forEach(
              c -> call.observer().touch(letter.tag(), new Run.Compared("" + (char) c, true, "")));
    } else if (letter.isKnown()) {
      call.observer().used(address, new Run.Searched("" + (char) letter.bits()));
    }
  }

  static long atMost(long length, long limit) {
    return Long.compareUnsigned(length, limit) < 0 ? length : limit;
  }

  private static String prefix(String text, long limit) {
    return text.substring(0, (int) atMost(text.length(), limit));
  }

  private static Model known(Model model) {
    return call -> call.hasText(0) ? model.run(call) : Value.UNKNOWN;
  }

  /**
   * A value may be refused for its length alone. The rest of a word is measured for other reasons.
   */
  private static Value length(Call call) {
    if (Tags.position(call.memory().tag(call.arg(0))) == 0) {
      call.observer().used(call.arg(0), new Run.Tested());
    }
    return Value.of(call.text(0).length());
  }

  private static Value at(Call call, int index) {
    return Value.of(index < 0 ? 0 : call.arg(0) + index);
  }

  private static Value find(Call call, String text, boolean last) {
    searched(call, call.arg(0), text, call.value(1));
    int letter = Byte.toUnsignedInt((byte) call.arg(1));
    return call.value(1).isKnown()
        ? at(call, last ? text.lastIndexOf(letter) : text.indexOf(letter))
        : Value.UNKNOWN;
  }

  private static Value findText(Call call) {
    String wanted = call.text(1);
    call.observer().used(call.arg(0), new Run.Searched(wanted));
    return at(call, call.text(0).indexOf(wanted));
  }

  /** How many characters at {@code address} are, or are not, among the second argument's. */
  private static int span(Call call, long address, boolean among) {
    String text = call.memory().text(address);
    String set = call.text(1);
    int length = 0;
    while (length < text.length() && set.indexOf(text.charAt(length)) >= 0 == among) {
      length++;
    }
    return length;
  }

  private static Value copy(Call call, long to, long limit, boolean returnsEnd) {
    long length = atMost(call.text(1).length(), limit);
    call.memory().move(to, call.arg(1), length + 1);
    if (call.hasText(1) && length == limit) {
      call.memory().store(to + length, 1, Value.ZERO);
    }
    return Value.of(returnsEnd ? to + length : call.arg(0));
  }

  private static Value token(Call call, long saved) {
    long start = call.arg(0) != 0 ? call.arg(0) : call.memory().word(saved);
    start += span(call, start, true);
    return call.memory().text(start).isEmpty() ? Value.ZERO : cut(call, start, saved);
  }

  private static Value separate(Call call) {
    long start = call.memory().word(call.arg(0));
    return start == 0 ? Value.ZERO : cut(call, start, call.arg(0));
  }

  /** Ends the token at {@code start}, and saves where the rest begins, or null if there is none. */
  private static Value cut(Call call, long start, long saved) {
    long end = start + span(call, start, false);
    boolean more = !call.memory().text(end).isEmpty();
    if (more) {
      call.memory().store(end, 1, Value.ZERO);
    }
    call.memory().storeWord(saved, more ? end + 1 : 0);
    return Value.of(start);
  }

  private static Value inCase(Value letter, IntUnaryOperator change) {
    return new Value(change.applyAsInt((int) letter.bits()), letter.tag());
  }

  private static int lower(int c) {
    return c >= 'A' && c <= 'Z' ? Character.toLowerCase(c) : c;
  }

  private static int upper(int c) {
    return c >= 'a' && c <= 'z' ? Character.toUpperCase(c) : c;
  }

  /** A pointer to a pointer to the middle of a table for the characters from -128 to 255. */
  private static Model table(String name, int size, IntUnaryOperator entry) {
    return call -> {
      Memory memory = call.memory();
      long pointer = call.machine().symbols().scratch(name);
      if (memory.word(pointer) == 0) {
        long middle = memory.allocate() - (long) size * Byte.MIN_VALUE;
        for (int c = Byte.MIN_VALUE; c < 1 << Byte.SIZE; c++) {
          memory.store(middle + (long) size * c, size, Value.of(entry.applyAsInt(c)));
        }
        memory.storeWord(pointer, middle);
      }
      return Value.of(pointer);
    };
  }

  private static @Nullable Model classifier(String name) {
    for (int i = 0; i < CLASSES.length; i++) {
      if (name.equalsIgnoreCase("is" + CLASSES[i])) {
        int bit = bit(i);
        return call -> {
          Value letter = call.value(0);
          if (Tags.isLetter(letter.tag())) {
            call.observer().touch(letter.tag(), new Run.Tested());
          }
          long c = letter.bits();
          return new Value(
              c < 0 || c > 127 ? 0 : CLASSES_OF[(int) c] & bit, letter.tag() & Tags.UNKNOWN);
        };
      }
    }
    return null;
  }

  private static int bit(int index) {
    return Short.toUnsignedInt(Short.reverseBytes((short) (1 << index)));
  }

  private static int[] classes() {
    int[] classes = new int[Byte.MAX_VALUE + 1];
    for (int i = 0; i < CLASSES.length; i++) {
      Pattern pattern = Pattern.compile("\\p{" + CLASSES[i] + "}");
      for (int c = 0; c < classes.length; c++) {
        classes[c] |= pattern.matcher(Character.toString(c)).matches() ? bit(i) : 0;
      }
    }
    classes[Probe.JUNK] = classes['z'];
    return classes;
  }
}
