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
  static final Pattern WHOLE = Pattern.compile("\\s*[-+]?\\d{1,18}");
  static final Pattern REAL = Pattern.compile("\\s*[-+]?\\d+(\\.\\d*)?");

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
    if (name.startsWith("_ZSt7getlineIcSt11char_traitsIcESaIcEE")) {
      return call -> readUpTo(call, (char) call.arg(2));
    }
    if (name.startsWith("_ZStrsIcSt11char_traitsIcESaIcEE")) {
      return call -> readUpTo(call, ' ');
    }
    return name.equals("sscanf") ? Sscanf::scan : null;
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
    return numberAt(call.memory(), address);
  }

  static Value numberAt(Memory memory, long address) {
    return new Value(0, Tags.derived(memory.tag(address)) | Tags.UNKNOWN);
  }

  /** Only the stream that was last given a string is remembered: its unread text, then itself. */
  private static long lastStream(Call call) {
    return call.machine().symbols().scratch("istringstream");
  }

  private static Value fillStream(Call call) {
    Memory memory = call.memory();
    memory.storeWord(lastStream(call), memory.word(call.arg(1)));
    memory.storeWord(lastStream(call) + Long.BYTES, call.arg(0));
    return Value.UNKNOWN;
  }

  /** Reads into a {@code std::string}. A delimiter that is not known is 0, which no text has. */
  private static Value readUpTo(Call call, char delimiter) {
    Memory memory = call.memory();
    long stream = memory.word(lastStream(call) + Long.BYTES);
    if (stream != 0 && Memory.region(stream) == Memory.region(call.arg(0))) {
      long start = memory.word(lastStream(call));
      String rest = memory.text(start);
      int end = rest.indexOf(delimiter);
      CxxStrings.assign(call, 1, start, end < 0 ? rest.length() : end);
      memory.storeWord(lastStream(call), start + (end < 0 ? rest.length() : end + 1));
    }
    return Value.UNKNOWN;
  }

  private static Value extract(Call call, char type) {
    Memory memory = call.memory();
    long text = memory.word(lastStream(call));
    int size =
        "st".indexOf(type) >= 0
            ? Short.BYTES
            : "ijf".indexOf(type) >= 0 ? Integer.BYTES : Long.BYTES;
    memory.store(call.arg(1), size, number(call, text, "fde".indexOf(type) >= 0));
    return Value.UNKNOWN;
  }
}
