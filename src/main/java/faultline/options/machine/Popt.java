package faultline.options.machine;

import faultline.model.Option.Argument;
import faultline.program.Symbol;
import org.jspecify.annotations.Nullable;

/** The popt library. The offsets and flags are those of {@code popt.h}. */
final class Popt {
  // struct poptOption.
  private static final int SHORT_NAME = 8;
  private static final int INFO = 12;
  private static final int ARG = 16;
  private static final int VAL = 24;
  private static final int SIZE = 48;

  private static final int TYPE = 0xff;
  private static final int NONE = 0;
  private static final int STRING = 1;
  private static final int INT = 2;
  private static final int LONG = 3;
  private static final int INCLUDE_TABLE = 4;
  private static final int CALLBACK = 5;
  private static final int DOMAIN = 6;
  private static final int VALUE = 7;
  private static final int FLOAT = 8;
  private static final int DOUBLE = 9;
  private static final int LONG_LONG = 10;
  private static final int ONE_DASH = 0x80000000;
  private static final int HIDDEN = 0x40000000;
  private static final int OPTIONAL = 0x10000000;
  private static final int ERROR_BAD_OPTION = -11;
  private static final int REASON_OPTION = 2;
  private static final int DEEPEST_INCLUDE = 8;

  // A context, as it is kept here.
  private static final int ARGC = 0;
  private static final int ARGV = 8;
  private static final int OPTIONS = 16;
  private static final int NEXT = 24;
  private static final int LAST_VALUE = 32;

  /**
   * @param row 0 for the library's own options, which exit
   * @param callback the row that names the table's callback, or 0
   */
  private record Entry(long row, long callback) {}

  private Popt() {}

  static @Nullable Model model(String name) {
    return switch (name) {
      case "poptGetContext" -> Popt::context;
      case "poptGetNextOpt" -> Popt::next;
      case "poptGetOptArg" -> call -> Value.of(call.memory().word(call.arg(0) + LAST_VALUE));
      case "poptPeekArg" -> call -> Value.of(call.memory().word(rest(call)));
      case "poptGetArg" ->
          call -> {
            long word = call.memory().word(rest(call));
            advance(call, word == 0 ? 0 : 1);
            return Value.of(word);
          };
      case "poptGetArgs" -> call -> Value.of(call.memory().word(rest(call)) == 0 ? 0 : rest(call));
      case "poptReadDefaultConfig" -> _ -> Value.ZERO;
      case "poptPrintHelp", "poptPrintUsage" ->
          call -> {
            call.observer().print("");
            return Value.UNKNOWN;
          };
      default -> null;
    };
  }

  private static Value context(Call call) {
    Memory memory = call.memory();
    long context = memory.allocate();
    memory.storeWord(context + ARGC, call.arg(1));
    memory.storeWord(context + ARGV, call.arg(2));
    memory.storeWord(context + OPTIONS, call.arg(3));
    memory.storeWord(context + NEXT, 1);
    return Value.of(context);
  }

  private static long rest(Call call) {
    Memory memory = call.memory();
    return memory.word(call.arg(0) + ARGV) + memory.word(call.arg(0) + NEXT) * Long.BYTES;
  }

  private static void advance(Call call, int words) {
    call.memory().storeWord(call.arg(0) + NEXT, call.memory().word(call.arg(0) + NEXT) + words);
  }

  private static Value next(Call call) {
    Memory memory = call.memory();
    long context = call.arg(0);
    long argv = memory.word(context + ARGV);
    long count = memory.word(context + ARGC);
    Table<Entry> table = new Table<>(call);
    add(call, table, memory.word(context + OPTIONS), 0);
    for (long index = memory.word(context + NEXT);
        index < count && table.isOption(table.word(argv, index));
        index = memory.word(context + NEXT)) {
      Table.Match<Entry> match = table.match(argv, index, count);
      advance(call, match == null ? 1 : match.words());
      if (match == null) {
        return Value.of(ERROR_BAD_OPTION);
      }
      long row = match.entry().row;
      if (row == 0) {
        return table.exit(memory.text(table.word(argv, index)), false);
      }
      memory.storeWord(context + LAST_VALUE, match.value());
      save(call, row, match.value());
      long callback = match.entry().callback;
      if (callback != 0) {
        call.machine()
            .callBack(
                memory.word(callback + ARG),
                call.value(0),
                Value.of(REASON_OPTION),
                Value.of(row),
                Value.of(match.value()),
                Value.of(memory.word(callback + VAL + Long.BYTES)));
      } else if (memory.integer(row + VAL) != 0 && (memory.integer(row + INFO) & TYPE) != VALUE) {
        return Value.of(memory.integer(row + VAL));
      }
    }
    return Value.of(-1);
  }

  private static void save(Call call, long row, long value) {
    Memory memory = call.memory();
    long to = memory.word(row + ARG);
    int type = memory.integer(row + INFO) & TYPE;
    if (to != 0) {
      switch (type) {
        case NONE -> call.assign(to, Integer.BYTES, Value.of(1));
        case VALUE -> call.assign(to, Integer.BYTES, Value.of(memory.integer(row + VAL)));
        case STRING -> call.assign(to, Long.BYTES, Value.of(value));
        case INT, FLOAT ->
            call.assign(to, Integer.BYTES, Scanning.number(call, value, type == FLOAT));
        case LONG, LONG_LONG, DOUBLE ->
            call.assign(to, Long.BYTES, Scanning.number(call, value, type == DOUBLE));
        default -> call.assign(to, 1, Value.UNKNOWN);
      }
    }
  }

  private static void add(Call call, Table<Entry> table, long start, int depth) {
    Memory memory = call.memory();
    Symbol symbol = call.machine().symbols().at(start);
    if (symbol != null && !symbol.isDefined() && symbol.name().startsWith("poptHelpOptions")) {
      table.addLetter('?', Argument.NONE, true, 1, new Entry(0, 0));
      table.add("--help", Argument.NONE, true, 1, new Entry(0, 0));
      table.add("--usage", Argument.NONE, true, 2, new Entry(0, 0));
      return;
    }
    long callback = 0;
    for (long row = start; row < start + (long) SIZE * Table.LONGEST; row += SIZE) {
      String name = memory.text(memory.word(row));
      long letter = memory.load(row + SHORT_NAME, 1).bits();
      int info = memory.integer(row + INFO);
      int type = info & TYPE;
      if (memory.word(row) == 0 && letter == 0 && memory.word(row + ARG) == 0) {
        return;
      } else if (type == INCLUDE_TABLE && depth < DEEPEST_INCLUDE) {
        add(call, table, memory.word(row + ARG), depth + 1);
      } else if (type == CALLBACK) {
        callback = row;
      } else if (type != DOMAIN && type != INCLUDE_TABLE) {
        Argument argument =
            type == NONE || type == VALUE
                ? Argument.NONE
                : (info & OPTIONAL) == 0 ? Argument.REQUIRED : Argument.OPTIONAL;
        Entry entry = new Entry(row, callback);
        table.addLetter(letter, argument, (info & HIDDEN) == 0, row, entry);
        if (!name.isEmpty()) {
          String dashes = (info & ONE_DASH) == 0 ? "--" : "-";
          table.add(dashes + name, argument, (info & HIDDEN) == 0, row, entry);
        }
      }
    }
  }
}
