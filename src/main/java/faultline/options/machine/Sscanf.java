package faultline.options.machine;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One call of {@code sscanf}. */
final class Sscanf {
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "%(?<skip>\\*?)(?<width>\\d{0,6})(?<length>[hlLjzt]*)(?<kind>\\[\\^?+.[^]]*]|.)|[^%\\s]+");

  private final Call call;
  private final Memory memory;
  private final String text;
  private final Matcher directive;
  private int position;
  private int nextArgument = 2;
  private int assigned;

  private Sscanf(Call call) {
    this.call = call;
    memory = call.memory();
    text = call.text(0);
    directive = DIRECTIVE.matcher(call.text(1));
  }

  static Value scan(Call call) {
    int assigned = new Sscanf(call).run();
    return call.hasText(0) ? Value.of(assigned) : Value.UNKNOWN;
  }

  private int run() {
    boolean matches = true;
    while (matches && directive.find()) {
      String kind = directive.group("kind");
      matches =
          kind == null
              ? literal(directive.group())
              : kind.equals("%") ? literal(kind) : field(kind);
    }
    return assigned;
  }

  private boolean literal(String wanted) {
    used(new Run.Compared(wanted, false, ""));
    boolean found = text.startsWith(wanted, position);
    position += wanted.length();
    return found;
  }

  private boolean field(String kind) {
    long target = directive.group("skip").isEmpty() ? call.arg(nextArgument++) : 0;
    if (kind.equals("n")) {
      memory.store(target, size(), Value.of(position));
      return true;
    }
    boolean real = "efgEG".contains(kind);
    boolean numeric = real || "diuxXo".contains(kind);
    // Unlike atoi, this tells an empty string from a number, so a value may be left out.
    if (numeric && position < text.length()) {
      used(new Run.Converted(real, false));
    }
    int width = Integer.parseInt("0" + directive.group("width"));
    int most = width > 0 ? width : kind.equals("c") ? 1 : text.length();
    String rest = text.substring(position, Math.min(text.length(), position + most));
    int length =
        numeric ? digits(rest, real) : (int) rest.chars().takeWhile(c -> takes(kind, c)).count();
    if (length == 0) {
      return false;
    }
    long address = call.arg(0) + position;
    if (numeric) {
      memory.store(target, size(), Scanning.numberAt(memory, address));
    } else {
      memory.move(target, address, length);
      if (!kind.equals("c")) {
        memory.store(target + length, 1, Value.ZERO);
      }
    }
    position += length;
    assigned += target == 0 ? 0 : 1;
    return true;
  }

  /** Every word meets the first directive, but only an option's value meets its conversion. */
  private void used(Run.Use use) {
    call.observer().used(call.arg(0) + position, use, directive.start());
  }

  private int size() {
    return switch (directive.group("length")) {
      case "" -> Integer.BYTES;
      case "h" -> Short.BYTES;
      case "hh" -> Byte.BYTES;
      default -> Long.BYTES;
    };
  }

  private static int digits(String text, boolean real) {
    Matcher number = (real ? Scanning.REAL : Scanning.WHOLE).matcher(text);
    return number.lookingAt() ? number.end() : 0;
  }

  /** Whether a conversion such as {@code s} or {@code [^=]} takes this character. */
  private static boolean takes(String kind, int character) {
    if (kind.length() == 1) {
      return kind.equals("c") || !Character.isWhitespace(character);
    }
    int letter = character == Probe.JUNK ? 'z' : character;
    boolean negated = kind.startsWith("[^");
    String set = kind.substring(negated ? 2 : 1, kind.length() - 1);
    boolean among = false;
    for (int i = 0; i < set.length(); i++) {
      char low = set.charAt(i);
      if (i + 2 < set.length() && set.charAt(i + 1) == '-') {
        i += 2;
      }
      among |= letter >= low && letter <= set.charAt(i);
    }
    return among != negated;
  }
}
