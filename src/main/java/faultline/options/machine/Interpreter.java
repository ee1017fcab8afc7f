package faultline.options.machine;

import faultline.options.code.DeadEnds;
import faultline.program.Code;
import faultline.program.Constant;
import faultline.program.Global;
import faultline.program.Procedure;
import faultline.program.UnitCode;
import java.util.ArrayList;
import java.util.List;

/** A program that is loaded, with its static constructors run, and a budget for all its probes. */
public final class Interpreter {
  /**
   * A procedure that is given the command line.
   *
   * @param argc the number of that parameter; the words come next
   * @param insistent whether branches that would give up, for want of a file, say, go the other way
   */
  public record Entry(Procedure procedure, int argc, boolean insistent) {}

  /** In instructions; about half a minute. Counting them gives the same result on any machine. */
  private static final long BUDGET = 300_000_000;

  private final Machine constructed;
  private final String name;
  private long steps;

  public Interpreter(Code code, DeadEnds deadEnds) {
    name = code.program().executable().soname();
    Symbols symbols = new Symbols(code);
    Memory memory = new Memory(symbols);
    memory.store(symbols.addressOrScratch("optind"), Integer.BYTES, Value.of(1));
    for (String alias :
        List.of("program_invocation_name", "program_invocation_short_name", "__progname")) {
      memory.storeWord(symbols.addressOrScratch(alias), memory.allocate(name));
    }
    Machine machine =
        new Machine(new Routines(symbols), new Guesses(deadEnds), memory, Probe.startUp(0));
    for (Procedure constructor : constructors(code)) {
      if (!isSpent()) {
        machine = machine.copy(Probe.startUp(0));
        machine.enter(constructor, List.of());
        finish(machine);
        machine.frames().clear();
      }
    }
    constructed = machine;
  }

  public Launcher from(Entry entry) {
    return new Launcher(this, constructed, entry, name);
  }

  public boolean isSpent() {
    return steps > BUDGET;
  }

  /** Runs a machine until the program has ended, or is of no more interest. */
  Run finish(Machine machine) {
    Recorder recorder = machine.observer().recorder();
    try {
      long status = machine.finish(0).bits();
      return recorder.finish(new Run.Exited(status, status != 0));
    } catch (Machine.Stop stop) {
      return recorder.finish(stop.ending);
    } finally {
      steps += recorder.now + machine.memory().bulkSteps();
    }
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
    if (constant instanceof Constant.Aggregate(List<Constant.Element> elements)) {
      elements.forEach(element -> collect(element.value(), found));
    } else if (constant instanceof Constant.Address(Procedure procedure, _)
        && procedure.isDefined()) {
      found.add(procedure);
    }
  }
}
