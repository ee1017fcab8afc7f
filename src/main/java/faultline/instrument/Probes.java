package faultline.instrument;

import faultline.llvm.Block;
import faultline.llvm.IrModule;
import faultline.llvm.Value;
import faultline.program.BasicBlock;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Procedure;
import faultline.program.Relation;
import faultline.program.UnitCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;

/** Where one unit of the counted variant calls {@code runtime/tally.c}, and with which cells. */
public final class Probes {
  /** Those of {@code struct fork} that come before its ways. */
  public static final int FORK_CELLS = 5;

  private final Map<Instruction, Integer> counters = new HashMap<>();
  private final Map<Instruction, Integer> forks = new HashMap<>();
  private int cells;

  public Probes(UnitCode unit) {
    for (Procedure procedure : unit.procedures()) {
      for (BasicBlock block : procedure.blocks()) {
        stretches(block).forEach(stretch -> counters.put(stretch.getFirst(), cells++));
        if (isFork(block.terminator())) {
          forks.put(block.terminator(), cells);
          cells += FORK_CELLS + block.successors().size();
        }
      }
    }
  }

  /** The parts of a block that are counted apart: a new line after a call may never be reached. */
  public static List<List<Instruction>> stretches(BasicBlock block) {
    List<List<Instruction>> stretches = new ArrayList<>();
    List<Instruction> all = block.instructions();
    int start = 0;
    int callLine = 0;
    for (int i = 0; i < all.size(); i++) {
      Instruction it = all.get(i);
      if (callLine != 0 && it.line() != 0 && it.line() != callLine) {
        stretches.add(all.subList(start, i));
        start = i;
        callLine = 0;
      }
      callLine = it.is(Opcode.CALL) && !Hooks.isSilent(it) ? it.line() : callLine;
    }
    stretches.add(all.subList(start, all.size()));
    return stretches;
  }

  public static boolean isFork(Instruction instruction) {
    return instruction.decides() && instruction.operand(0).isScalar();
  }

  /**
   * What a fork goes by: the value of a switch, the two integers that a branch compares, or none.
   */
  public static List<Operand> compared(Instruction fork) {
    if (fork.is(Opcode.SWITCH)) {
      return fork.operands();
    }
    return fork.operand(0) instanceof Instruction test
            && test.is(Opcode.COMPARE)
            && test.operand(0).shape().isInteger()
        ? test.operands()
        : List.of();
  }

  /** The bit that is flipped in those values; 0 if they are ordered without sign. */
  public static long signBit(Instruction fork) {
    boolean unsigned =
        fork.is(Opcode.BRANCH)
            && fork.operand(0) instanceof Instruction test
            && test.detail() instanceof Relation relation
            && !relation.isEquality()
            && !relation.isSigned();
    List<Operand> compared = compared(fork);
    return unsigned || compared.isEmpty() ? 0 : 1L << (compared.getFirst().shape().bits() - 1);
  }

  /** In all. */
  public int cells() {
    return cells;
  }

  /** The cell of the stretch that starts here. */
  public int counter(Instruction first) {
    return Objects.requireNonNull(counters.get(first));
  }

  /** The first of its cells. */
  public int fork(Instruction fork) {
    return Objects.requireNonNull(forks.get(fork));
  }

  static void insert(IrModule module, UnitCode unit) {
    Probes probes = new Probes(unit);
    List<Value> values = module.instructions();
    List<Value> functions = module.functions();
    long key = (long) unit.key() << Integer.SIZE;
    for (int i = 0; i < functions.size(); i++) {
      List<Block> live = functions.get(i).blocks();
      if (functions.get(i).hasAttribute("naked")) {
        continue;
      }
      for (BasicBlock block : unit.procedures().get(i).blocks()) {
        for (List<Instruction> stretch : stretches(block)) {
          int index = stretch.getFirst().index();
          boolean opens = index == block.instructions().getFirst().index();
          if (opens || !values.get(index - 1).mustEndFunction()) {
            Value position = opens ? live.get(block.index()).start() : values.get(index);
            Value probe = module.integer(Long.SIZE, key | probes.counter(stretch.getFirst()));
            module.call(position, "__faultline_count", probe);
          }
        }
        Instruction last = block.terminator();
        if (isFork(last)) {
          insertFork(module, last, values.get(last.index()), key | probes.fork(last));
        }
      }
    }
  }

  private static void insertFork(IrModule module, Instruction fork, Value live, long id) {
    Value probe = module.integer(Long.SIZE, id);
    Value sign = module.integer(Long.SIZE, signBit(fork));
    if (fork.is(Opcode.SWITCH)) {
      long[] cases = live.cases();
      Value table =
          module.table(
              LongStream.concat(LongStream.of(cases.length), LongStream.of(cases)).toArray());
      module.call(
          live, "__faultline_select", probe, table, sign, module.widen(live, live.operand(0)));
      return;
    }
    Value test = live.condition().orElseThrow();
    boolean compares = !compared(fork).isEmpty();
    Value left = compares ? module.widen(live, test.operand(0)) : sign;
    Value right = compares ? module.widen(live, test.operand(1)) : sign;
    module.call(live, "__faultline_decide", probe, module.widen(live, test), sign, left, right);
  }
}
