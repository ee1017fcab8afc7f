package faultline.options.machine;

import faultline.options.code.Sink;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The functions that read numbers from strings. A number from the command line is not known, so
 * that the program's checks of it pass, whatever they are, and show their bounds on the way.
 */
final class Scanning {
  private static final Pattern WHOLE = Pattern.compile("\\s*[-+]?\\d{1,18}");
  private static final Pattern REAL = Pattern.compile("\\s*[-+]?\\d+(\\.\\d*)?");
  private static final Pattern WORD = Pattern.compile("\\S+");
  private static final Pattern LETTER = Pattern.compile("(?s).");
  private static final Pattern DIRECTIVE =
      Pattern.compile("%(\\*?)\\d*([hlLjzt]*)(\\[\\^?.[^]]*]|.)|[^%\\s]+");

  /** {@code istream >> number}, or what that calls; the group is the type's mangled name. */
  private static final Pattern EXTRACTOR =
      Pattern.compile("_ZNSi(?:rsER|10_M_extractI)([stijlmxyfde]).*");

  private Scanning() {}

  static @Nullable Model model(String name) {
    Matcher extractor = EXTRACTOR.matcher(name);
    if (extractor.matches()) {
      char type = extractor.group(1).charAt(0);
      return call -> extract(call, type);
    }
    if (name.matches(
        "_ZNSt7__cxx111\\dbasic_i?string(stream|buf)I.*(C[12]|3str)ERKNS_12basic_string.*")) {
      return Scanning::fillStream;
    }
    return name.equals("sscanf") ? Scanning::scan : null;
  }

  static Value convert(Call call, String name, Sink.Converter converter) {
    Matcher number = (converter.real() ? REAL : WHOLE).matcher(call.text(0));
    boolean found = number.lookingAt();
    if (name.startsWith("strto") && !name.equals("strtonum")) {
      call.memory().storeWord(call.arg(1), call.arg(0) + (found ? number.end() : 0));
    }
    Value value = number(call, call.arg(0), converter.real());
    boolean computable = !Tags.isDerived(value.tag()) && !converter.real() && call.hasText(0);
    return computable ? Value.of(found ? Long.parseLong(number.group().strip()) : 0) : value;
  }

  /** Records that the text at {@code address} is read as a number, and returns that. */
  static Value number(Call call, long address, boolean real) {
    call.observer().used(address, new Run.Converted(real, false));
    return new Value(0, Tags.derived(call.memory().tag(address)) | Tags.UNKNOWN);
  }

  private static Value scan(Call call) {
    String text = call.text(0);
    int position = 0;
    int next = 2;
    int assigned = 0;
    for (Matcher directive = DIRECTIVE.matcher(call.text(1)); directive.find(); ) {
      long address = call.arg(0) + position;
      String kind = directive.group(3);
      if (kind == null) {
        call.observer().used(address, new Run.Compared(directive.group(), false, ""));
        if (!text.startsWith(directive.group(), position)) {
          break;
        }
        position += directive.group().length();
        continue;
      }
      long target = directive.group(1).isEmpty() ? call.arg(next++) : 0;
      if (kind.equals("n")) {
        call.memory().store(target, Integer.BYTES, Value.of(position));
        continue;
      }
      boolean real = "efgEG".contains(kind);
      boolean numeric = real || "diuxXo".contains(kind);
      Pattern shape = real ? REAL : numeric ? WHOLE : kind.equals("c") ? LETTER : WORD;
      // Unlike atoi, this tells an empty string from a number, so a value may be left out.
      Value value =
          numeric && position < text.length() ? number(call, address, real) : Value.UNKNOWN;
      Matcher field = shape.matcher(text).region(position, text.length());
      if (!field.lookingAt()) {
        break;
      }
      if (numeric) {
        String length = directive.group(2);
        int size = length.isEmpty() ? Integer.BYTES : length.startsWith("h") ? 1 : Long.BYTES;
        call.memory().store(target, size, value);
      } else {
        call.memory().move(target, address, field.group().length() + (kind.equals("c") ? 0 : 1));
      }
      position = field.end();
      assigned += target == 0 ? 0 : 1;
    }
    return call.hasText(0) ? Value.of(assigned) : Value.UNKNOWN;
  }

  /** Only the string that a stream was last given is remembered. */
  private static Value fillStream(Call call) {
    Memory memory = call.memory();
    memory.storeWord(call.machine().symbols().scratch("istringstream"), memory.word(call.arg(1)));
    return Value.UNKNOWN;
  }

  private static Value extract(Call call, char type) {
    Memory memory = call.memory();
    long text = memory.word(call.machine().symbols().scratch("istringstream"));
    int size =
        "st".indexOf(type) >= 0
            ? Short.BYTES
            : "ijf".indexOf(type) >= 0 ? Integer.BYTES : Long.BYTES;
    memory.store(call.arg(1), size, number(call, text, "fde".indexOf(type) >= 0));
    return Value.UNKNOWN;
  }
}
