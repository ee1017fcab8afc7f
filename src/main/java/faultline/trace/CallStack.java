package faultline.trace;

import static faultline.trace.History.NONE;

import faultline.instrument.Point;
import faultline.program.Code;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Procedure;
import faultline.program.UnitCode;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A replay's frames and their registers. */
final class CallStack {
  /** How far down a frame is looked for that the run has jumped back to. */
  private static final int DEEPEST_JUMP = 10_000;

  private final Code code;
  private final History history;
  private final Int2ObjectOpenHashMap<Op[]> units = new Int2ObjectOpenHashMap<>();
  private final List<Frame> frames = new ArrayList<>();
  private int[] registers = new int[1 << 12];

  CallStack(Code code, History history) {
    this.code = code;
    this.history = history;
  }

  @Nullable Frame top() {
    return frames.isEmpty() ? null : frames.getLast();
  }

  int get(Frame frame, int register) {
    return register == Op.NO_REGISTER ? NONE : registers[frame.base + register];
  }

  void set(Frame frame, int register, int step) {
    registers[frame.base + register] = step;
  }

  /** What an event is about. Null if the program has overwritten its trace with nonsense. */
  @Nullable Op opAt(long point) {
    Op[] ops = units.get((int) (point >>> Integer.SIZE));
    int index = (int) point >>> Point.SLOT_BITS;
    if (ops != null && index < ops.length && ops[index] != null) {
      return ops[index];
    }
    return code.at(Point.siteOf(point)).map(it -> prepare(it.procedure())[it.index()]).orElse(null);
  }

  private Op[] prepare(Procedure procedure) {
    UnitCode unit = procedure.unit();
    Op[] ops = units.computeIfAbsent(unit.key(), _ -> new Op[unit.instructions().size()]);
    for (Instruction instruction : procedure.instructions().toList()) {
      ops[instruction.index()] = new Op(instruction, history.ops.size());
      history.ops.add(ops[instruction.index()]);
    }
    return ops;
  }

  /** Only its parameters are cleared: each other register is set before it is read. */
  Frame push(Op at, int caller) {
    Procedure procedure = at.instruction.procedure();
    int base = frames.isEmpty() ? 0 : frames.getLast().top;
    Frame frame = new Frame(units.get(procedure.unit().key()), at, base, caller);
    if (frame.top > registers.length) {
      registers = Arrays.copyOf(registers, Math.max(frame.top, 2 * registers.length));
    }
    Arrays.fill(registers, base, base + procedure.parameters().size(), NONE);
    frames.add(frame);
    return frame;
  }

  void pop() {
    frames.removeLast();
  }

  /**
   * Goes to an instruction that the replay did not expect, after a longjmp or an exception, or
   * because the recording begins in the middle of the run.
   */
  Frame resume(Op op) {
    Procedure procedure = op.instruction.procedure();
    for (int i = frames.size() - 1; i >= Math.max(0, frames.size() - DEEPEST_JUMP); i--) {
      Frame frame = frames.get(i);
      if (frame.at.instruction.procedure().equals(procedure)) {
        frames.subList(i + 1, frames.size()).clear();
        frame.endCall();
        frame.at = op;
        // The replay has not come through the start of its block, unless to call setjmp.
        for (Instruction passed : op.instruction.block().instructions()) {
          if (passed.index() < op.instruction.index() && !passed.is(Opcode.ALLOCA)) {
            set(frame, frame.ops[passed.index()].register, NONE);
          }
        }
        return frame;
      }
    }
    Frame frame = push(op, NONE);
    Arrays.fill(registers, frame.base, frame.top, NONE);
    return frame;
  }
}
