package faultline.options.machine;

import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions that print, or format into memory. Widths are left out. */
final class Printing {
  private static final Pattern DIRECTIVE =
      Pattern.compile("%[-+ #0']*(\\*|\\d*)(?:\\.(\\*|\\d{0,6}))?[hlLjztq]*(.)", Pattern.DOTALL);

  private Printing() {}

  static @Nullable Model model(String name) {
    return switch (name) {
      case "printf", "vprintf" -> call -> print(call, name, 0);
      case "fprintf", "vfprintf", "dprintf", "syslog" -> call -> print(call, name, 1);
      case "warn", "warnx", "vwarn", "vwarnx" -> call -> print(call, name, 0);
      case "err", "errx", "verr", "verrx" -> call -> printAndExit(call, name, 1, true);
      case "error" -> call -> printAndExit(call, name, 2, call.arg(0) != 0);
      case "puts", "perror" -> call -> print(call, call.text(0) + "\n");
      case "fputs" -> call -> print(call, call.text(0));
      case "putchar", "putc", "fputc" -> call -> print(call, "" + (char) call.arg(0));
      case "fwrite" -> call -> print(call, 0, call.arg(1) * call.arg(2));
      case "write" -> call -> print(call, 1, call.arg(2));
      case "sprintf", "vsprintf" -> call -> format(call, name, 1, call.arg(0));
      case "snprintf", "vsnprintf" -> call -> format(call, name, 2, call.arg(0));
      case "asprintf", "vasprintf" ->
          call -> {
            long text = call.memory().allocate();
            Value length = format(call, name, 1, text);
            call.memory().storeWord(call.arg(0), text);
            return length;
          };
      case "gettext" -> call -> call.value(0);
      case "dgettext", "dcgettext", "ngettext", "dngettext", "dcngettext" -> call -> call.value(1);
      default -> streamModel(name);
    };
  }

  private static @Nullable Model streamModel(String name) {
    if (name.startsWith("_ZSt16__ostream_insertIc") || name.equals("_ZNSo5writeEPKcl")) {
      return call -> {
        print(call, 1, call.arg(2));
        return call.value(0);
      };
    }
    if (name.equals("_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc")) {
      return call -> {
        print(call, call.text(1));
        return call.value(0);
      };
    }
    if (name.startsWith("_ZNSo")) { // A number, a character or the end of a line.
      return call -> {
        print(call, name.equals("_ZNSo3putEc") ? "" + (char) call.arg(1) : "");
        return call.value(0);
      };
    }
    return null;
  }

  private static Value print(Call call, String text) {
    call.observer().print(text);
    return Value.UNKNOWN;
  }

  private static Value print(Call call, int argument, long length) {
    String text = call.text(argument);
    return print(call, text.substring(0, (int) CStrings.atMost(text.length(), length)));
  }

  private static Value print(Call call, String name, int format) {
    long text = call.memory().allocate();
    format(call, name, format, text);
    return print(call, call.memory().text(text));
  }

  private static Value printAndExit(Call call, String name, int format, boolean exits) {
    print(call, name, format);
    return exits ? Surroundings.exit(call, call.value(0)) : Value.UNKNOWN;
  }

  /** Copies strings with their tags, so that a word is still known after it has been formatted. */
  private static Value format(Call call, String name, int format, long to) {
    Memory memory = call.memory();
    IntFunction<Value> arguments =
        name.startsWith("v")
            ? i -> Intrinsics.argument(memory, call.arg(format + 1), i)
            : i -> call.value(format + 1 + i);
    String template = call.text(format);
    long end = to;
    int done = 0;
    int next = 0;
    for (Matcher directive = DIRECTIVE.matcher(template); directive.find(); ) {
      memory.move(end, call.arg(format) + done, directive.start() - done);
      end += directive.start() - done;
      done = directive.end();
      next += directive.group(1).equals("*") ? 1 : 0;
      String precision = directive.group(2);
      long limit =
          precision == null
              ? Long.MAX_VALUE
              : precision.equals("*")
                  ? (int) arguments.apply(next++).bits()
                  : Long.parseLong("0" + precision);
      String kind = directive.group(3);
      end +=
          convert(
              memory,
              end,
              kind,
              "%m".contains(kind) ? Value.of('%') : arguments.apply(next++),
              limit);
    }
    memory.move(end, call.arg(format) + done, template.length() - done);
    end += template.length() - done;
    memory.store(end, 1, Value.ZERO);
    return Value.of(end - to);
  }

  /** Writes one field, and returns its length. */
  private static long convert(Memory memory, long to, String kind, Value value, long limit) {
    if (!value.isKnown()) {
      return 0;
    }
    if (kind.equals("s")) {
      long length = CStrings.atMost(memory.text(value.bits()).length(), limit);
      memory.move(to, value.bits(), length);
      return length;
    }
    if (kind.equals("c") || kind.equals("%")) {
      memory.store(to, 1, value);
      return 1;
    }
    String digits = Long.toString(value.bits());
    memory.write(to, digits);
    return digits.length();
  }
}
