package faultline.options.code;

import faultline.program.BasicBlock;
import faultline.program.Code;
import faultline.program.Constant;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Procedure;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the blocks from which a procedure can only give up: exit, abort, throw, or return a failure
 * from {@code main}.
 */
public final class DeadEnds {
  private record Summary(BitSet dead, boolean returns) {}

  /** Assumed of a procedure while it is being looked at, so that recursion ends. */
  private static final Summary HARMLESS = new Summary(new BitSet(), true);

  private final Code code;
  private final Map<Procedure, Summary> summaries = new HashMap<>();

  public DeadEnds(Code code) {
    this.code = code;
  }

  public boolean contains(BasicBlock block) {
    return summary(block.procedure()).dead.get(block.index());
  }

  /** A block's successors, without where a call unwinds to. */
  public static List<BasicBlock> waysOn(BasicBlock block) {
    List<BasicBlock> next = block.successors();
    return block.terminator().is(Opcode.CALL) ? next.subList(0, 1) : next;
  }

  private Summary summary(Procedure procedure) {
    Summary known = summaries.get(procedure);
    if (known == null) {
      summaries.put(procedure, HARMLESS);
      known = summarise(procedure);
      summaries.put(procedure, known);
    }
    return known;
  }

  private Summary summarise(Procedure procedure) {
    List<BasicBlock> blocks = procedure.blocks();
    BitSet stops = new BitSet();
    blocks.stream().filter(this::stops).forEach(block -> stops.set(block.index()));
    BitSet alive =
        leadingTo(
            blocks.stream().filter(it -> returns(it) && !stops.get(it.index())).toList(), stops);
    boolean returns = alive.get(0);
    if (!returns && !stops.isEmpty()) {
      // A main that ends in exit() has its normal end there, last in the source.
      BasicBlock last =
          stops.stream()
              .mapToObj(blocks::get)
              .reduce((a, b) -> b.terminator().line() >= a.terminator().line() ? b : a)
              .orElseThrow();
      alive = leadingTo(List.of(last), stops);
    }
    alive.flip(0, blocks.size());
    return new Summary(alive, returns);
  }

  private static boolean returns(BasicBlock block) {
    return block.terminator().is(Opcode.RETURN);
  }

  private boolean stops(BasicBlock block) {
    if (block.terminator().is(Opcode.UNREACHABLE)) {
      return true;
    }
    for (Instruction instruction : block.instructions()) {
      Procedure callee = instruction.callee().map(code::definition).orElse(null);
      if ((callee != null && callee.isDefined() && !summary(callee).returns)
          || failsMain(instruction)) {
        return true;
      }
    }
    return false;
  }

  /** Clang turns {@code return 1} into a store to a variable that the one return loads. */
  private static boolean failsMain(Instruction store) {
    return store.is(Opcode.STORE)
        && store.procedure().name().equals("main")
        && store.operand(0) instanceof Constant.Int(long status, _)
        && status != 0
        && store.address() instanceof Instruction slot
        && slot.detail() instanceof Detail.Slot detail
        && detail.variable() == null
        && slot.users().stream()
            .flatMap(load -> load.users().stream())
            .anyMatch(user -> user.is(Opcode.RETURN));
  }

  private static BitSet leadingTo(List<BasicBlock> ends, BitSet stops) {
    BitSet reached = new BitSet();
    ends.forEach(end -> reached.set(end.index()));
    Deque<BasicBlock> work = new ArrayDeque<>(ends);
    while (!work.isEmpty()) {
      BasicBlock block = work.pop();
      for (BasicBlock before : block.procedure().flow().predecessors(block)) {
        if (!stops.get(before.index()) && !reached.get(before.index())) {
          reached.set(before.index());
          work.push(before);
        }
      }
    }
    return reached;
  }
}
