package faultline.options.machine;

import faultline.options.code.DeadEnds;
import faultline.program.Code;
import faultline.program.Constant;
import faultline.program.Global;
import faultline.program.Parameter;
import faultline.program.Procedure;
import faultline.program.UnitCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers what a program would do with a command line. Its start-up is interpreted once for each
 * number of words, up to the first look at one, and every probe goes on from a copy of that state.
 */
public final class Interpreter {
  /**
   * A procedure that is given the command line.
   *
   * @param argc the number of that parameter; {@code argv} is the next
   */
  public record Entry(Procedure procedure, int argc) {}

  /** A program at its first look at a word, or else how it ended without one. */
  private record Start(Machine machine, List<Long> words, @Nullable Run complete) {}

  /** How many instructions a call may take before the command line has been looked at. */
  private static final long START_UP = Probe.LONGEST_RUN;

  private static final int MOST_ABANDONED = 3;

  private final Machine constructed;
  private final Entry entry;
  private final String name;
  private final Map<Integer, Start> starts = new HashMap<>();
  private long steps;

  public Interpreter(Code code, DeadEnds deadEnds, Entry entry) {
    this.entry = entry;
    name = code.program().executable().soname();
    Symbols symbols = new Symbols(code);
    Machine machine =
        new Machine(new Routines(symbols), new Guesses(deadEnds), new Memory(symbols), waiting(0));
    Memory memory = machine.memory();
    memory.store(symbols.addressOrScratch("optind"), Integer.BYTES, Value.of(1));
    for (String alias :
        List.of("program_invocation_name", "program_invocation_short_name", "__progname")) {
      memory.storeWord(symbols.addressOrScratch(alias), memory.allocate(name));
    }
    for (Procedure constructor : constructors(code)) {
      machine = machine.copy(waiting(0));
      machine.enter(constructor, List.of());
      try {
        machine.finish(0);
      } catch (Machine.Stop _) {
        machine.frames().clear();
      }
    }
    constructed = machine;
  }

  /** How many instructions all probes have taken. */
  public long steps() {
    return steps;
  }

  public Run run(Probe probe) {
    Start start = starts.computeIfAbsent(probe.words().size(), this::start);
    if (start.complete != null) {
      return start.complete;
    }
    Machine machine = start.machine.copy(probe);
    for (int word = 0; word < start.words.size(); word++) {
      String text = probe.words().get(word) + '\0';
      for (int i = 0; i < text.length(); i++) {
        Value letter = new Value(text.charAt(i), Tags.letter(word, i));
        machine.memory().store(start.words.get(word) + i, 1, letter);
      }
    }
    Recorder recorder = machine.observer().recorder();
    Run run = recorder.finish(ending(machine));
    steps += recorder.now;
    return run;
  }

  private Start start(int count) {
    Machine machine = constructed.copy(waiting(count));
    Memory memory = machine.memory();
    long argv = memory.allocate();
    memory.storeWord(argv, memory.allocate(name));
    List<Long> words = new ArrayList<>();
    for (long i = 1; i <= count; i++) {
      words.add(memory.allocateSealed());
      memory.storeWord(argv + i * Long.BYTES, words.getLast());
    }
    List<Value> arguments = new ArrayList<>();
    for (Parameter parameter : entry.procedure.parameters()) {
      int place = parameter.index() - entry.argc;
      arguments.add(
          place == 0
              ? Value.of(count + 1)
              : place == 1
                  ? Value.of(argv)
                  : parameter.shape().isPointer() ? Value.of(memory.allocate()) : Value.ZERO);
    }
    machine.enter(entry.procedure, arguments);
    for (int abandoned = 0; ; abandoned++) {
      try {
        Run.Ending ending = ending(machine);
        int slow = outermostWithout(machine.frames(), argv);
        if (!(ending instanceof Run.Idle) || slow < 0 || abandoned == MOST_ABANDONED) {
          return new Start(machine, words, machine.observer().recorder().finish(ending));
        }
        machine.abandon(slow);
        machine = machine.copy(waiting(count));
      } catch (Memory.Sealed _) {
        return new Start(machine, words, null);
      }
    }
  }

  /** The first call that was not given {@code argv}, and so is not the parser; or -1. */
  private static int outermostWithout(List<Frame> frames, long argv) {
    for (int depth = 1; depth < frames.size(); depth++) {
      if (frames.get(depth).arguments.stream()
          .noneMatch(value -> Memory.region(value.bits()) == Memory.region(argv))) {
        return depth;
      }
    }
    return -1;
  }

  private static Run.Ending ending(Machine machine) {
    try {
      long status = machine.finish(0).bits();
      return new Run.Exited(status, status != 0);
    } catch (Machine.Stop stop) {
      return stop.ending;
    }
  }

  /** For the time before there are words. One is under study, so reading a file ends nothing. */
  private static Probe waiting(int count) {
    return new Probe(List.of(), 0, count, START_UP);
  }

  private static List<Procedure> constructors(Code code) {
    List<Procedure> found = new ArrayList<>();
    for (UnitCode unit : code.units()) {
      for (Global global : unit.globals()) {
        if (global.name().equals("llvm.global_ctors")) {
          collect(global.initialiser(), found);
        }
      }
    }
    return found;
  }

  private static void collect(Constant constant, List<Procedure> found) {
    if (constant instanceof Constant.Aggregate(var elements)) {
      elements.forEach(element -> collect(element.value(), found));
    } else if (constant instanceof Constant.Address(Procedure procedure, _)
        && procedure.isDefined()) {
      found.add(procedure);
    }
  }
}
