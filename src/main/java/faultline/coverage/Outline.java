package faultline.coverage;

import static java.util.Objects.requireNonNull;

import faultline.instrument.Hooks;
import faultline.instrument.Probes;
import faultline.model.Place;
import faultline.program.BasicBlock;
import faultline.program.Code;
import faultline.program.Constant;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Procedure;
import faultline.program.UnitCode;
import faultline.store.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What coverage needs of one unit. It is a small part of the unit's model, so that a large program
 * can be held whole.
 *
 * @param cells how many it has in a tally
 */
public record Outline(int key, int cells, List<Routine> routines) {
  /** A line of the project's own source. */
  public record Line(String file, int number) {}

  /** A defined function. Its entry is its first stretch. */
  public record Routine(String symbol, boolean local, Place place, List<Stretch> stretches) {
    /** The line of its name, which counts as run with its entry. */
    public Optional<Line> opening(Stretch stretch) {
      return place.isOwnLine() && stretch.cell == stretches.getFirst().cell
          ? Optional.of(new Line(requireNonNull(place.file()), requireNonNull(place.line())))
          : Optional.empty();
    }
  }

  /**
   * Code with one counter.
   *
   * @param next the stretches of its routine that can follow; for a fork, one for each way
   * @param mentions the functions that it calls or takes the address of
   */
  public record Stretch(
      int cell, List<Line> lines, List<Integer> next, List<String> mentions, @Nullable Fork fork) {}

  /**
   * A branch or switch that the source spells out.
   *
   * @param instruction its index in the unit
   */
  public record Fork(int instruction, int cell, Line line, int column, boolean isSwitch) {
    /** The number in a tally of the way to a successor. */
    int way(int successor) {
      return isSwitch ? successor : 1 - successor;
    }
  }

  /** Of each unit, on every core. */
  static List<Outline> allOf(Code code) throws IOException {
    return Parallel.map(code.units(), Outline::of);
  }

  public static Outline of(UnitCode unit) {
    Reader reader = new Reader(new Probes(unit), new HashMap<>(), new HashMap<>());
    List<Routine> routines =
        unit.procedures().stream().filter(Procedure::isDefined).map(reader::routine).toList();
    return new Outline(unit.key(), reader.probes.cells(), routines);
  }

  private record Reader(Probes probes, Map<String, Boolean> ownFiles, Map<Line, Line> lines) {
    Routine routine(Procedure procedure) {
      List<List<List<Instruction>>> blocks =
          procedure.blocks().stream().map(Probes::stretches).toList();
      int[] starts = new int[blocks.size()];
      for (int i = 1; i < starts.length; i++) {
        starts[i] = starts[i - 1] + blocks.get(i - 1).size();
      }
      List<Stretch> stretches = new ArrayList<>();
      for (List<Instruction> code : blocks.stream().flatMap(List::stream).toList()) {
        BasicBlock block = code.getFirst().block();
        List<Integer> next =
            code.getLast().equals(block.terminator())
                ? block.successors().stream().map(it -> starts[it.index()]).toList()
                : List.of(stretches.size() + 1);
        stretches.add(stretch(code, next));
      }
      return new Routine(procedure.name(), procedure.isLocal(), procedure.place(), stretches);
    }

    private Stretch stretch(List<Instruction> code, List<Integer> next) {
      List<Line> own = new ArrayList<>();
      List<String> mentions = new ArrayList<>();
      for (Instruction it : code) {
        if (!Hooks.isSilent(it) && !it.is(Opcode.UNREACHABLE)) {
          Line line = lineOf(it);
          if (line != null && !own.contains(line)) {
            own.add(line);
          }
          for (Operand operand : it.operands()) {
            if (operand instanceof Constant.Address(Procedure named, _)) {
              mentions.add(named.name());
            }
          }
        }
      }
      int cell = probes.counter(code.getFirst());
      return new Stretch(
          cell, List.copyOf(own), List.copyOf(next), List.copyOf(mentions), fork(code.getLast()));
    }

    private @Nullable Fork fork(Instruction last) {
      Line line = Probes.isFork(last) && !isCleanUp(last) ? lineOf(last) : null;
      return line == null
          ? null
          : new Fork(last.index(), probes.fork(last), line, last.column(), last.is(Opcode.SWITCH));
    }

    /** On leaving a scope, clang goes by a temporary that says where to go on. */
    private static boolean isCleanUp(Instruction fork) {
      return fork.operand(0) instanceof Instruction load
          && load.is(Opcode.LOAD)
          && load.address() instanceof Instruction slot
          && slot.detail() instanceof Detail.Slot(_, var variable, _)
          && variable == null;
    }

    private @Nullable Line lineOf(Instruction it) {
      Place place = it.place();
      String file = place.file();
      return file != null && ownFiles.computeIfAbsent(file, _ -> place.isOwnLine())
          ? lines.computeIfAbsent(new Line(file, it.line()), line -> line)
          : null;
    }
  }
}
