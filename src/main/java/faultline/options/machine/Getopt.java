package faultline.options.machine;

import faultline.model.Option.Argument;
import faultline.program.Procedure;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code getopt}, {@code getopt_long} and {@code getopt_long_only}. */
final class Getopt {
  /** A program's own copy, such as gnulib's, has its prefix on the variables too. */
  private static final Pattern NAME =
      Pattern.compile("(?:__posix_|(\\w*_))?getopt(_long(_only)?)?");

  private static final Pattern LETTER = Pattern.compile("([^:;+])(:{0,2})");

  /** By the number of colons after a letter, and by {@code has_arg}. */
  private static final List<Argument> ARGUMENTS =
      List.of(Argument.NONE, Argument.REQUIRED, Argument.OPTIONAL);

  // struct option.
  private static final int HAS_ARG = 8;
  private static final int FLAG = 16;
  private static final int VAL = 24;
  private static final int SIZE = 32;

  /**
   * @param code of 64 bits, as some copies have it; the padding after an int is zero
   * @param flag where {@code code} is stored instead of returned, or 0
   * @param index in the table of long options, or -1
   */
  private record Entry(long code, long flag, int index) {}

  private Getopt() {}

  static @Nullable Model model(Procedure procedure, Symbols symbols) {
    Matcher matcher = NAME.matcher(procedure.name());
    if (!matcher.matches()) {
      return null;
    }
    String prefix = matcher.group(1) == null ? "" : matcher.group(1);
    boolean isCopy =
        symbols.has(prefix + "optind")
            && symbols.has(prefix + "optarg")
            && hasUsualParameters(procedure, matcher.group(2) != null);
    return isCopy || prefix.matches("(rpl_)?") ? call -> next(call, prefix) : null;
  }

  /** With others it is a parser of its own, which only borrows the name. */
  private static boolean hasUsualParameters(Procedure procedure, boolean withLongOptions) {
    List<Boolean> pointers =
        procedure.parameters().stream().map(it -> it.shape().isPointer()).toList();
    return pointers.equals(
        withLongOptions ? List.of(false, true, true, true, true) : List.of(false, true, true));
  }

  private static Value next(Call call, String prefix) {
    Memory memory = call.memory();
    Symbols symbols = call.machine().symbols();
    long optind = symbols.addressOrScratch(prefix + "optind");
    long optarg = symbols.addressOrScratch(prefix + "optarg");
    int index = Math.max(1, memory.integer(optind));
    Table<Entry> table = read(call);
    long word = index < call.arg(0) ? table.word(call.arg(1), index) : 0;
    Table.Match<Entry> match =
        table.isOption(word) ? table.match(call.arg(1), index, call.arg(0)) : null;
    boolean inOrder = word != 0 && call.text(2).startsWith("-");
    boolean over = !table.isOption(word) && !inOrder;
    memory.store(
        optind, Integer.BYTES, Value.of(index + (over ? 0 : match == null ? 1 : match.words())));
    if (match == null) {
      memory.storeWord(optarg, over || table.isOption(word) ? 0 : word);
      return Value.of(over ? -1 : table.isOption(word) ? '?' : 1);
    }
    Entry entry = match.entry();
    memory.storeWord(optarg, match.value());
    if (entry.index >= 0) {
      memory.store(call.arg(4), Integer.BYTES, Value.of(entry.index));
    }
    if (entry.flag == 0) {
      int result = (int) entry.code; // What getopt returns is an int.
      return Value.of(result);
    }
    call.assign(entry.flag, Integer.BYTES, Value.of(entry.code));
    return Value.ZERO;
  }

  private static Table<Entry> read(Call call) {
    Memory memory = call.memory();
    Table<Entry> table = new Table<>(call);
    for (Matcher letter = LETTER.matcher(call.text(2)); letter.find(); ) {
      char c = letter.group(1).charAt(0);
      // "W;" makes -W NAME mean --NAME.
      int colons = call.text(2).startsWith(";", letter.end()) ? 1 : letter.group(2).length();
      table.addLetter(c, ARGUMENTS.get(colons), false, c, new Entry(c, 0, -1));
    }
    for (int i = 0; i < Table.LONGEST && memory.word(call.arg(3) + (long) i * SIZE) != 0; i++) {
      long row = call.arg(3) + (long) i * SIZE;
      Entry entry = new Entry(memory.word(row + VAL), memory.word(row + FLAG), i);
      // With a code of 0 and no flag, the program goes by the index.
      long key = entry.code == 0 && entry.flag == 0 ? row : entry.flag * 31 + entry.code;
      Argument argument = ARGUMENTS.get(Math.clamp(memory.integer(row + HAS_ARG), 0, 2));
      table.add("--" + memory.text(memory.word(row)), argument, false, key, entry);
    }
    return table;
  }
}
