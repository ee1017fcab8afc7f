package faultline.trace;

import faultline.libc.Quantity.Note;
import faultline.program.BasicBlock;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One activation of a procedure, during a replay. */
final class Frame {
  /** Those of its unit, by index; an entry is set once its procedure has been entered. */
  final Op[] ops;

  /** Where its registers begin and end on the replay's stack of them. */
  final int base;

  final int top;

  /** The step that called it. */
  final int caller;

  /** The next to run. */
  Op at;

  @Nullable BasicBlock previous;
  int lastDecision = History.NONE;

  // Of the call that it is making, if any.
  int call = History.NONE;
  boolean entered;
  int returned = History.NONE;
  final LongArrayList notes = new LongArrayList();

  /** The decisions that control it now, and the block at which each stops doing so. */
  private final IntArrayList decisions = new IntArrayList();

  private final List<@Nullable BasicBlock> joins = new ArrayList<>();

  Frame(Op[] ops, Op at, int base, int caller) {
    this.ops = ops;
    this.at = at;
    this.base = base;
    this.caller = caller;
    top = base + Op.registerCount(at.instruction.procedure());
  }

  int control() {
    return decisions.isEmpty() ? caller : decisions.topInt();
  }

  /** One that ends where the last does takes its place, so that a loop does not pile them up. */
  @SuppressWarnings("ReferenceEquality") // A block is equal only to itself, and may be null.
  void decide(int step, @Nullable BasicBlock join) {
    lastDecision = step;
    if (!joins.isEmpty() && joins.getLast() == join) {
      decisions.set(decisions.size() - 1, step);
    } else {
      decisions.add(step);
      joins.add(join);
    }
  }

  void jump(BasicBlock block) {
    previous = at.instruction.block();
    at = ops[block.instructions().getFirst().index()];
    while (!joins.isEmpty() && block.equals(joins.getLast())) {
      joins.removeLast();
      decisions.popInt();
    }
  }

  /** Past an instruction that decides nothing. */
  void proceed() {
    BasicBlock block = at.instruction.block();
    if (at.instruction.equals(block.terminator())) {
      jump(block.successors().getFirst());
    } else {
      at = ops[at.instruction.index() + 1];
    }
  }

  /** Those of the call that it is making. */
  Map<Note, Long> notesByKind() {
    if (at.model == null || notes.isEmpty()) {
      return Map.of();
    }
    Map<Note, Long> known = new HashMap<>();
    for (int i = 0; i < Math.min(notes.size(), at.model.notes().size()); i++) {
      known.put(at.model.notes().get(i), notes.getLong(i));
    }
    return Map.copyOf(known);
  }

  void endCall() {
    call = returned = History.NONE;
    entered = false;
    notes.clear();
  }
}
