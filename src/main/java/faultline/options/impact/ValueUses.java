package faultline.options.impact;

import faultline.options.code.Cell;
import faultline.options.code.Clues;
import faultline.options.code.LibraryNames;
import faultline.options.code.Sink;
import faultline.program.Constant;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Procedure;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds what becomes of an option's value after the parser has stored it, by following its copies:
 * an output file, for one, is often opened only when the work is done.
 */
public final class ValueUses implements Flow.Rule {
  /** Library functions whose result is the string that they were given. */
  private static final Pattern COPIES = Pattern.compile("x?strn?dup|_ZNK.*(5c_str|4data)Ev");

  /** {@code std::string::compare(const char *)}, and {@code ==} or {@code !=} on such. */
  private static final Pattern CXX_COMPARISON =
      Pattern.compile("_ZNK.*7compareEPKc|_ZSt(eq|ne)Ic.*basic_string.*PKS.*");

  private static final Pattern COPIES_TO_FIRST =
      Pattern.compile("str[nl]?cpy|_ZNSt7__cxx11.*(aS|C[12]|6assign).*");

  private static final Pattern WRITES = Pattern.compile("write|dump|save|create|output");
  private static final Pattern NAMES_A_FILE =
      Pattern.compile(WRITES + "|read|file|path|offline|input");
  private static final Pattern FILE_MODE = Pattern.compile("[rwa][bt+]{0,2}");

  private final Uses uses;
  private final Set<Cell> followed;
  private final Clues clues;
  private final boolean text;

  private ValueUses(Uses uses, Set<Cell> followed, Clues clues, boolean text) {
    this.followed = followed;
    this.uses = uses;
    this.clues = clues;
    this.text = text;
  }

  /** Adds to {@code clues}, for a cell that holds the value as {@code text} or else as a number. */
  public static void follow(Uses uses, Cell cell, boolean text, Clues clues) {
    new ValueUses(uses, new HashSet<>(), clues, text).follow(cell, text);
  }

  private void follow(@Nullable Cell cell, boolean asText) {
    if (cell != null && followed.add(cell)) {
      new Flow(uses, new ValueUses(uses, followed, clues, asText), cell);
    }
  }

  @Override
  public boolean enters(Instruction call, Operand argument) {
    return opensForWriting(call, argument).isEmpty();
  }

  /**
   * What the call of a function named "open" shows by itself: the mode in {@code TIFFOpen(path,
   * "r")}, or the name of a library's {@code pcap_dump_open}. Empty if it shows nothing.
   */
  private Optional<Boolean> opensForWriting(Instruction call, Operand path) {
    String name = call.callee().map(Procedure::name).orElse("").toLowerCase(Locale.ROOT);
    if (!name.contains("open")) {
      return Optional.empty();
    }
    List<Operand> arguments = call.arguments();
    Optional<String> mode =
        arguments.size() > 1 && arguments.getFirst().equals(path)
            ? textOf(arguments.get(1)).filter(FILE_MODE.asMatchPredicate())
            : Optional.empty();
    if (mode.isPresent() || uses.ownCallee(call).isPresent()) {
      return mode.map(letters -> Sink.Mode.LETTERS.writes(0, letters));
    }
    return Optional.of(name).filter(NAMES_A_FILE.asPredicate()).map(WRITES.asPredicate()::test);
  }

  @Override
  public boolean followsControl() {
    return false;
  }

  @Override
  public boolean passes(Instruction user, Operand operand) {
    if (user.is(Opcode.CALL)) {
      String name = user.callee().map(Procedure::name).orElse("");
      if (text) {
        noteCall(user, name, operand);
      }
      return text && COPIES.matcher(LibraryNames.plain(name)).matches();
    }
    if (!text
        && user.is(Opcode.COMPARE)
        && user.operand(1) instanceof Constant.Int(long bound, _)) {
      clues.bounded(bound);
    } else if (!text && user.detail() instanceof Detail.Cases(List<Long> cases)) {
      cases.forEach(clues::bounded);
    }
    return user.opcode().isCast()
        || user.is(Opcode.PHI)
        || (user.is(Opcode.SELECT) && !user.operand(0).equals(operand));
  }

  private void noteCall(Instruction call, String name, Operand value) {
    List<Operand> arguments = call.arguments();
    switch (Sink.named(name).orElse(null)) {
      case Sink.Converter(boolean real) -> {
        clues.converted(real);
        call.users().forEach(user -> followNumber(user, call));
      }
      case Sink.Opener opener when arguments.indexOf(value) == opener.path() -> {
        Operand mode = arguments.get(Math.min(opener.path() + 1, arguments.size() - 1));
        long number = mode instanceof Constant.Int(long bits, _) ? bits : 0;
        // A mode that is passed in could be either, and the safe guess is that it writes.
        clues.opened(opener.mode().writes(number, textOf(mode).orElse("w")));
      }
      case Sink.Comparer _ -> noteWords(arguments);
      case null, default -> {
        if (CXX_COMPARISON.matcher(name).matches()) {
          noteWords(arguments);
        } else if (COPIES_TO_FIRST.matcher(name).matches() && arguments.indexOf(value) > 0) {
          follow(uses.cells().of(arguments.getFirst()), true);
        } else {
          opensForWriting(call, value).ifPresent(clues::opened);
        }
      }
    }
  }

  private void noteWords(List<Operand> arguments) {
    arguments.forEach(argument -> textOf(argument).ifPresent(clues::compared));
  }

  private void followNumber(Instruction user, Instruction number) {
    if (user.is(Opcode.STORE)) {
      follow(uses.cells().of(user.address()), false);
    } else if (new ValueUses(uses, followed, clues, false).passes(user, number)
        && user.opcode().isCast()) {
      user.users().forEach(next -> followNumber(next, user));
    }
  }

  private static Optional<String> textOf(Operand operand) {
    return operand instanceof Constant.Address address ? address.text() : Optional.empty();
  }
}
