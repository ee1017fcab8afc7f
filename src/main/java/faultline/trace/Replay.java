package faultline.trace;

import static faultline.trace.History.NONE;

import faultline.instrument.Point;
import faultline.program.BasicBlock;
import faultline.program.Code;
import faultline.program.Detail;
import faultline.program.Opcode;
import faultline.program.Parameter;
import faultline.program.Procedure;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks the program's IR along a recording, and writes the {@link History}. Before each event it
 * runs on through the instructions that have none.
 */
final class Replay {
  /** Only a signal ends a loop that has no events. */
  private static final int LONGEST_SILENCE = 100_000;

  private final History history = new History();
  private final CallStack stack;

  /** The operands that events have shown of the instruction at hand. */
  private final long[] seen = new long[Point.MAX_OPERANDS];

  /** Those that the procedure just entered takes by value, and whose address is yet to come. */
  private Iterator<Parameter> copied = List.<Parameter>of().iterator();

  Replay(Code code) {
    stack = new CallStack(code, history);
  }

  History run(Recording.Cursor events) throws IOException {
    while (events.advance()) {
      Op op = stack.opAt(events.point());
      if (op == null || !op.has(Point.slotOf(events.point()))) {
        return history; // The program has overwritten the rest.
      }
      handle(op, Point.slotOf(events.point()), events.value());
    }
    Frame frame = stack.top();
    if (frame != null) {
      finish(frame, stack.opAt(events.point()), Point.slotOf(events.point()));
    }
    return history;
  }

  private void handle(Op op, int slot, long value) {
    Frame frame = stack.top();
    if (slot == Point.NOTE && copied.hasNext() && frame != null) {
      copy(frame, copied.next(), value);
      return;
    }
    runOn();
    if (slot == Point.ENTRY) {
      enter(op);
      return;
    }
    frame = stack.top();
    if (frame == null || !frame.at.equals(op)) {
      frame = stack.resume(op);
    }
    if (slot < Point.MAX_OPERANDS) {
      seen[slot] = value;
    } else if (slot == Point.NOTE) {
      frame.notes.add(value);
    } else if (slot == Point.CALL) {
      call(frame, op);
      return;
    }
    if (slot == op.trigger) {
      execute(frame, op, value);
    }
  }

  /** A run that ends between an instruction's events ended in that instruction. */
  private void finish(Frame frame, @Nullable Op last, int slot) {
    Op op = frame.at;
    if (slot == Point.CALL) {
      history.lastNotes = frame.notesByKind();
    } else if (op.opcode == Opcode.CALL) {
      // It was in taking a note for the call that the run met the bad pointer.
      if (op.equals(last) && slot != Point.RESULT && frame.call == NONE) {
        call(frame, op);
      }
    } else if (slot < Point.MAX_OPERANDS && op.equals(last)) {
      execute(frame, op, 0);
    }
  }

  private void runOn() {
    for (int i = 0; i < LONGEST_SILENCE; i++) {
      Frame frame = stack.top();
      if (frame == null || frame.at.trigger != Op.NO_EVENT || isDeadEnd(frame.at)) {
        return;
      }
      execute(frame, frame.at, 0);
    }
  }

  private static boolean isDeadEnd(Op op) {
    BasicBlock block = op.instruction.block();
    return op.opcode != Opcode.RETURN
        && op.instruction.equals(block.terminator())
        && block.successors().isEmpty();
  }

  private void call(Frame frame, Op op) {
    history.enter(frame.control(), frame.caller);
    int count = Math.min(op.registers.length - 1, Point.MAX_OPERANDS);
    for (int i = 0; i < count; i++) {
      history.add(op, i, op.seen[i] ? seen[i] : 0, stack.get(frame, op.registers[i]), NONE);
    }
    int target = stack.get(frame, op.registers[op.registers.length - 1]);
    frame.call = history.add(op, Point.CALL, 0, target, NONE);
  }

  private void enter(Op first) {
    Procedure procedure = first.instruction.procedure();
    Frame caller = stack.top();
    Frame frame = stack.push(first, caller == null ? NONE : caller.call);
    List<Parameter> parameters = procedure.parameters();
    if (caller != null && caller.call != NONE && !caller.entered && calls(caller.at, procedure)) {
      caller.entered = true;
      int count = Math.min(caller.at.registers.length - 1, Point.MAX_OPERANDS);
      for (int i = 0; i < Math.min(count, parameters.size()); i++) {
        stack.set(frame, i, caller.call - count + i);
      }
    }
    if (first.copies) {
      copied = parameters.stream().filter(parameter -> parameter.copiedBytes() > 0).iterator();
    }
  }

  /** If not, it is a callback or a signal handler. C++ constructors have several names. */
  private static boolean calls(Op call, Procedure procedure) {
    Procedure callee = call.instruction.callee().orElse(null);
    return callee == null
        || callee.name().equals(procedure.name())
        || (callee.name().startsWith("_ZN")
            && call.instruction.arguments().size() == procedure.parameters().size());
  }

  private void copy(Frame frame, Parameter parameter, long address) {
    int argument = stack.get(frame, parameter.index());
    if (argument != NONE) {
      long size = parameter.copiedBytes();
      int sources = history.readMemory(history.value(argument), size, NONE);
      int copy = history.add(history.op(argument), Step.COPY_SLOT, address, frame.caller, sources);
      history.memory.write(address, size, copy);
      stack.set(frame, parameter.index(), copy);
    }
  }

  private void execute(Frame frame, Op op, long value) {
    history.enter(frame.control(), frame.caller);
    switch (op.opcode) {
      case BRANCH, SWITCH -> branch(frame, op, value);
      case RETURN -> leave(frame, op);
      case INDIRECT_BRANCH -> {} // The next event says where it went.
      default -> {
        stack.set(frame, op.register, op.silent ? NONE : result(frame, op, value));
        frame.proceed();
      }
    }
  }

  private int result(Frame frame, Op op, long value) {
    return switch (op.opcode) {
      case ALLOCA -> op.trigger == Op.NO_EVENT ? NONE : allocate(frame, op, value);
      case LOAD -> load(frame, op, value);
      case STORE -> store(frame, op);
      case CALL -> comeBack(frame, op, value);
      case PHI -> merge(frame, op, value);
      default -> compute(frame, op, value);
    };
  }

  private void branch(Frame frame, Op op, long value) {
    if (op.registers.length == 0) {
      frame.jump(op.instruction.block().successors().getFirst());
    } else {
      frame.decide(history.add(op, 0, value, stack.get(frame, op.registers[0]), NONE), op.join);
      frame.jump(op.instruction.successorOn(value));
    }
  }

  private void leave(Frame frame, Op op) {
    int step = op.registers.length == 0 ? NONE : operand(frame, op, 0);
    long value = op.registers.length == 0 ? 0 : valueOf(op, 0, step);
    int returned = history.add(op, Point.RESULT, value, step, NONE);
    stack.pop();
    Frame caller = stack.top();
    if (caller != null && caller.entered) {
      caller.returned = returned;
    }
  }

  private int comeBack(Frame frame, Op op, long value) {
    int step =
        op.model == null || frame.entered || frame.call == NONE
            ? history.add(op, Point.RESULT, value, frame.call, frame.returned)
            : new LibraryCall(history.step(frame.call), op.model, frame.notesByKind(), value)
                .replay();
    frame.endCall();
    return step;
  }

  private int allocate(Frame frame, Op op, long address) {
    int count = operand(frame, op, 0);
    int step = history.add(op, Point.RESULT, address, count, NONE);
    long size = ((Detail.Slot) op.instruction.detail()).size() * valueOf(op, 0, count);
    history.memory.write(address, size, step);
    return step;
  }

  private int load(Frame frame, Op op, long value) {
    if (op.direct) {
      return history.add(op, Point.RESULT, value, NONE, stack.get(frame, op.registers[0]));
    }
    int pointer = pointer(frame, op, 0);
    long address = seen[0];
    int size = op.instruction.accessSize();
    int source = history.memory.writer(address);
    if (history.memory.run(address, size) < size) {
      source = history.readMemory(address, size, NONE);
    } else if (source != NONE && isStale(source, op, address, value)) {
      source = NONE;
    }
    return history.add(op, Point.RESULT, value, pointer, source);
  }

  /** Whether code without IR, or another thread, has plainly written there since. */
  private boolean isStale(int writer, Op load, long address, long value) {
    Op store = history.op(writer);
    return history.value(writer) != value
        && store.opcode == Opcode.STORE
        && load.instruction.isScalar()
        && store.instruction.operand(0).shape().equals(load.instruction.shape())
        && history.step(writer).destination() == address;
  }

  private int store(Frame frame, Op op) {
    int stored = operand(frame, op, 0);
    int pointer = op.direct ? NONE : pointer(frame, op, 1);
    int step = history.add(op, Point.RESULT, valueOf(op, 0, stored), stored, pointer);
    if (op.direct) {
      stack.set(frame, op.registers[1], step);
    } else {
      history.memory.write(seen[1], op.instruction.accessSize(), step);
    }
    return step;
  }

  private int merge(Frame frame, Op op, long value) {
    int way = ((Detail.Incoming) op.instruction.detail()).blocks().indexOf(frame.previous);
    int chosen = way < 0 ? NONE : stack.get(frame, op.registers[way]);
    long result = op.trigger == Point.RESULT || way < 0 ? value : valueOf(op, way, chosen);
    return history.add(op, Point.RESULT, result, chosen, frame.lastDecision);
  }

  private int compute(Frame frame, Op op, long value) {
    int count = op.registers.length;
    int left = count > 0 ? operand(frame, op, 0) : NONE;
    int right = count > 1 ? operand(frame, op, 1) : NONE;
    if (count > 2) {
      int list = history.append(history.append(NONE, left, 0, 0), right, 0, 0);
      for (int i = 2; i < count; i++) {
        list = history.append(list, operand(frame, op, i), 0, 0);
      }
      if (op.opcode == Opcode.SELECT && op.trigger != Point.RESULT) {
        int way = seen[0] != 0 ? 1 : 2;
        value = valueOf(op, way, history.item(list, way));
      }
      return history.add(op, Point.RESULT, value, list, NONE);
    }
    if (op.trigger != Point.RESULT && count > 0) {
      long second = count > 1 ? valueOf(op, 1, right) : 0;
      value = Arithmetic.result(op.instruction, valueOf(op, 0, left), second);
    }
    return history.add(op, Point.RESULT, value, left, right);
  }

  /** An address always gets a step, and one that agrees with what its hook saw. */
  private int pointer(Frame frame, Op op, int index) {
    int step = operand(frame, op, index);
    return step != NONE && history.value(step) == seen[index]
        ? step
        : history.add(op, index, seen[index], NONE, NONE);
  }

  /** The address of a global gets a step of its own, as only the run knows its value. */
  private int operand(Frame frame, Op op, int index) {
    return op.seen[index] && op.registers[index] == Op.NO_REGISTER
        ? history.add(op, index, seen[index], NONE, NONE)
        : stack.get(frame, op.registers[index]);
  }

  private long valueOf(Op op, int index, int step) {
    return step == NONE ? op.constants[index] : history.value(step);
  }
}
