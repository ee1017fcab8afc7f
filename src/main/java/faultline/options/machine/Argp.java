package faultline.options.machine;

import faultline.model.Option.Argument;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** glibc's {@code argp_parse}: one call of it. The offsets are those of {@code argp.h}. */
final class Argp {
  // struct argp, and its array of children.
  private static final int PARSER = 8;
  private static final int CHILDREN = 32;
  private static final int CHILD_SIZE = 32;

  // struct argp_option.
  private static final int KEY = 8;
  private static final int ARG = 16;
  private static final int FLAGS = 24;
  private static final int DOC = 32;
  private static final int OPTION_SIZE = 48;
  private static final int OPTIONAL = 1;
  private static final int HIDDEN = 2;
  private static final int ALIAS = 4;
  private static final int ONLY_TEXT = 8;

  // struct argp_state.
  private static final int ARGC = 8;
  private static final int ARGV = 16;
  private static final int NEXT = 24;
  private static final int ARG_NUM = 32;
  private static final int INPUT = 40;
  private static final int CHILD_INPUTS = 48;

  private static final int KEY_ARG = 0;
  private static final int KEY_END = 0x1000001;
  private static final int KEY_INIT = 0x1000003;
  private static final int KEY_SUCCESS = 0x1000004;
  private static final int NO_HELP = 0x10;
  private static final int ERR_UNKNOWN = 7;
  private static final int MOST_PARSERS = 256;

  /** {@code input} is where the pointer to its input is kept. */
  private record Parser(long function, long input, long childInputs) {}

  /** One without a parser is the library's own, and exits. */
  private record Entry(@Nullable Parser parser, int key) {}

  private final Call call;
  private final Memory memory;
  private final Table<Entry> table;
  private final List<Parser> parsers = new ArrayList<>();
  private final long state;

  private Argp(Call call) {
    this.call = call;
    memory = call.memory();
    table = new Table<>(call);
    state = memory.allocate();
  }

  static @Nullable Model model(String name) {
    return switch (name) {
      case "argp_parse" -> call -> new Argp(call).parse();
      case "argp_usage", "argp_error" -> call -> new Table<>(call).exit(name, true);
      case "argp_state_help" -> call -> new Table<>(call).exit(name, false);
      case "argp_failure" ->
          call -> call.arg(1) == 0 ? Value.UNKNOWN : new Table<>(call).exit(name, true);
      default -> null;
    };
  }

  private Value parse() {
    long count = call.arg(1);
    long argv = call.arg(2);
    if (count > 1) {
      table.word(argv, 1); // Before the program's parser is called, which must not happen twice.
    }
    long input = memory.allocate();
    memory.store(input, Long.BYTES, call.value(5));
    add(call.arg(0), input);
    addOwn();
    memory.storeWord(state, call.arg(0));
    memory.storeWord(state + ARGC, count);
    memory.storeWord(state + ARGV, argv);
    setNext(1);
    parsers.forEach(parser -> send(parser, KEY_INIT, 0));
    for (int operands = 0, index = 1; index < count; index = Math.max(index + 1, next())) {
      long word = table.word(argv, index);
      if (table.isOption(word)) {
        option(table.match(argv, index, count), index);
      } else if (!operand(word, index, operands++)) {
        setNext(index);
        break;
      }
    }
    parsers.reversed().forEach(parser -> send(parser, KEY_END, 0));
    parsers.reversed().forEach(parser -> send(parser, KEY_SUCCESS, 0));
    memory.store(call.arg(4), Integer.BYTES, Value.of(next()));
    return Value.ZERO;
  }

  private void option(Table.@Nullable Match<Entry> match, int index) {
    Parser parser = match == null ? null : match.entry().parser;
    if (match == null || parser == null) {
      table.exit(match == null ? "unknown" : "own " + match.entry().key, match == null);
    } else {
      setNext(index + match.words());
      send(parser, match.entry().key, match.value());
    }
  }

  private boolean operand(long word, int index, int number) {
    setNext(index + 1);
    memory.store(state + ARG_NUM, Integer.BYTES, Value.of(number));
    return parsers.stream().anyMatch(parser -> send(parser, KEY_ARG, word) != ERR_UNKNOWN);
  }

  private long send(Parser parser, int key, long value) {
    memory.move(state + INPUT, parser.input, Long.BYTES);
    memory.storeWord(state + CHILD_INPUTS, parser.childInputs);
    if (parser.function == 0) {
      memory.move(parser.childInputs, parser.input, Long.BYTES);
      return ERR_UNKNOWN;
    }
    return call.machine()
        .callBack(parser.function, Value.of(key), Value.of(value), Value.of(state))
        .bits();
  }

  private int next() {
    return memory.integer(state + NEXT);
  }

  private void setNext(int index) {
    memory.store(state + NEXT, Integer.BYTES, Value.of(index));
  }

  private void add(long argp, long input) {
    Parser parser = new Parser(memory.word(argp + PARSER), input, memory.allocate());
    parsers.add(parser);
    long real = 0;
    long row = memory.word(argp);
    for (int i = 0; i < Table.LONGEST && !isEnd(row); i++, row += OPTION_SIZE) {
      real = (memory.integer(row + FLAGS) & ALIAS) == 0 ? row : real;
      int flags = memory.integer(real + FLAGS);
      if ((flags & ONLY_TEXT) == 0) {
        Argument argument =
            memory.word(real + ARG) == 0
                ? Argument.NONE
                : (flags & OPTIONAL) == 0 ? Argument.REQUIRED : Argument.OPTIONAL;
        int own = memory.integer(row + KEY);
        Entry entry = new Entry(parser, own != 0 ? own : memory.integer(real + KEY));
        boolean listed = ((flags | memory.integer(row + FLAGS)) & HIDDEN) == 0;
        table.addLetter(own, argument, listed, parser.function + entry.key, entry);
        if (memory.word(row) != 0) {
          String name = "--" + memory.text(memory.word(row));
          table.add(name, argument, listed, parser.function + entry.key, entry);
        }
      }
    }
    long children = memory.word(argp + CHILDREN);
    for (long i = 0;
        parsers.size() < MOST_PARSERS && memory.word(children + i * CHILD_SIZE) != 0;
        i++) {
      add(memory.word(children + i * CHILD_SIZE), parser.childInputs + i * Long.BYTES);
    }
  }

  private boolean isEnd(long row) {
    return memory.word(row) == 0
        && memory.integer(row + KEY) == 0
        && memory.word(row + DOC) == 0
        && memory.integer(row + DOC + Long.BYTES) == 0;
  }

  /** The library's hidden --HANG and --program-name are no part of the program. */
  private void addOwn() {
    if ((call.arg(3) & NO_HELP) != 0) {
      return;
    }
    addOwn('?', "--help");
    addOwn(0, "--usage");
    Symbols symbols = call.machine().symbols();
    if (memory.word(symbols.addressOrScratch("argp_program_version")) != 0
        || memory.word(symbols.addressOrScratch("argp_program_version_hook")) != 0) {
      addOwn('V', "--version");
    }
  }

  private void addOwn(int letter, String name) {
    table.addLetter(letter, Argument.NONE, true, letter, new Entry(null, letter));
    table.add(name, Argument.NONE, true, letter, new Entry(null, letter));
  }
}
