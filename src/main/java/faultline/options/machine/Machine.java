package faultline.options.machine;

import faultline.program.BasicBlock;
import faultline.program.Constant;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Parameter;
import faultline.program.Procedure;
import faultline.program.Relation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An interpreter for the IR model that goes on whatever happens. The program cannot reach the
 * outside: a library function is a {@link Model} or does nothing, and what it would have returned
 * is <i>unknown</i>, which spreads as NaN does. This class follows branches and calls, and leaves
 * the other instructions to an {@link Evaluator}.
 */
final class Machine {
  /** Ends a run. */
  static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Run.Ending ending;

    Stop(Run.Ending ending) {
      super(null, null, false, false);
      this.ending = ending;
    }
  }

  private static final int DEEPEST_STACK = 200;

  private final Routines routines;
  private final Guesses guesses;
  private final Memory memory;
  private final List<Frame> frames = new ArrayList<>();
  private final Observer observer;
  private final Recorder recorder;
  private final Evaluator evaluator;
  private Value returned = Value.UNKNOWN;

  /** See {@link Interpreter.Entry}. */
  boolean insistent;

  Machine(Routines routines, Guesses guesses, Memory memory, Probe probe) {
    this.routines = routines;
    this.guesses = guesses;
    this.memory = memory;
    recorder = new Recorder(probe);
    observer = new Observer(memory, frames, recorder);
    evaluator = new Evaluator(routines.symbols(), memory, observer);
  }

  /** A machine in the same state, with nothing recorded. */
  Machine copy(Probe probe) {
    Machine copy = new Machine(routines, guesses, memory.copy(), probe);
    copy.insistent = insistent;
    frames.forEach(frame -> copy.frames.add(frame.copy()));
    return copy;
  }

  Memory memory() {
    return memory;
  }

  Observer observer() {
    return observer;
  }

  Symbols symbols() {
    return routines.symbols();
  }

  List<Frame> frames() {
    return frames;
  }

  /** Begins a call, which {@link #finish} carries out. */
  void enter(Procedure procedure, List<Value> arguments) {
    push(routines.of(procedure), arguments, null);
  }

  /** Runs until only {@code depth} frames are left, and returns what the last one returned. */
  Value finish(int depth) {
    while (frames.size() > depth) {
      recorder.now++;
      if (recorder.isOverdue() || memory.isFull() || memory.bulkSteps() > Probe.LONGEST_RUN) {
        throw new Stop(new Run.Idle());
      }
      step(frames.get(frames.size() - 1), depth);
    }
    return returned;
  }

  /** Calls back into the program, for a model. */
  Value callBack(long function, Value... arguments) {
    if (!(symbols().at(function) instanceof Procedure procedure)) {
      return Value.UNKNOWN;
    }
    Routine routine = routines.of(procedure);
    Model model = routine.model;
    if (model != null) {
      return model.run(new Call(this, frames.getLast().current(), List.of(arguments)));
    }
    int depth = frames.size();
    if (depth >= DEEPEST_STACK) {
      return Value.UNKNOWN;
    }
    push(routine, List.of(arguments), null);
    try {
      return finish(depth);
    } finally {
      frames.subList(depth, frames.size()).clear();
    }
  }

  /**
   * Gives up all calls but the first {@code depth}, as if they had returned something unknown. The
   * outermost is never entered again.
   */
  void abandon(int depth) {
    frames.get(depth).routine.model = Routines.NOTHING;
    frames.subList(depth, frames.size()).clear();
    complete(frames.getLast(), Value.UNKNOWN);
  }

  private void step(Frame frame, int depth) {
    Instruction at = frame.current();
    switch (at.opcode()) {
      case CALL -> call(frame, at);
      case RETURN -> leave(frame, at, depth);
      case BRANCH -> jump(frame, at.decides() ? branch(frame, at) : at.block().successors().get(0));
      case SWITCH -> jump(frame, choose(frame, at));
      case INDIRECT_BRANCH -> jump(frame, guess(frame));
      case STORE -> {
        evaluator.store(frame, at);
        frame.next++;
      }
      default -> {
        if (at.is(Opcode.UNREACHABLE) || (at.is(Opcode.OTHER) && endsBlock(frame))) {
          throw new Stop(new Run.Exited(frame.site(), true));
        }
        frame.set(at, evaluator.compute(frame, at));
        frame.next++;
      }
    }
  }

  private BasicBlock branch(Frame frame, Instruction at) {
    Value condition = evaluator.valueOf(frame, at.operand(0));
    BasicBlock taken = at.block().successors().get(condition.bits() != 0 ? 0 : 1);
    return condition.isKnown() && !(insistent && guesses.givesUp(at.block(), taken))
        ? taken
        : guess(frame);
  }

  private BasicBlock choose(Frame frame, Instruction at) {
    Value value = evaluator.valueOf(frame, at.operand(0));
    List<Long> cases = ((Detail.Cases) at.detail()).values();
    if (value.tag() != Tags.PLAIN) {
      cases.forEach(label -> observer.compared(value, Value.of(label), Relation.EQUAL));
    }
    if (!value.isKnown()) {
      return guess(frame);
    }
    long label = at.operand(0).shape().extend(value.bits(), false);
    return at.block().successors().get(cases.indexOf(label) + 1);
  }

  private BasicBlock guess(Frame frame) {
    return guesses.after(frame.current().block(), frame.countGuess());
  }

  private void jump(Frame frame, BasicBlock to) {
    List<Instruction> instructions = to.instructions();
    int phis = 0;
    // Before any pass has run, no phi reads another of its block, so they can be set one by one.
    for (; instructions.get(phis).detail() instanceof Detail.Incoming(var blocks); phis++) {
      Instruction phi = instructions.get(phis);
      frame.set(
          phi, evaluator.valueOf(frame, phi.operand(blocks.indexOf(frame.current().block()))));
    }
    frame.next = instructions.get(phis).index() - frame.routine.first;
  }

  private void call(Frame frame, Instruction at) {
    Routine routine = callee(frame, at);
    if (routine == null || frames.size() >= DEEPEST_STACK) {
      complete(frame, Value.UNKNOWN);
      return;
    }
    Model model = routine.model;
    if (Routines.NOTHING.equals(model)) {
      complete(frame, Value.UNKNOWN);
      return;
    }
    List<Value> arguments = new ArrayList<>(at.operands().size());
    for (int i = 0; i < at.operands().size() - 1; i++) {
      arguments.add(evaluator.valueOf(frame, at.operand(i)));
    }
    boolean leavesProgram = !frame.routine.standard && (routine.standard || model != null);
    int[] versions = leavesProgram ? observer.before(arguments) : null;
    if (model == null) {
      push(routine, arguments, versions);
      return;
    }
    Value result = model.run(new Call(this, at, arguments));
    if (versions != null) {
      observer.after(arguments, versions);
    }
    complete(frame, new Value(Arithmetic.fit(result.bits(), at.shape()), result.tag()));
  }

  private @Nullable Routine callee(Frame frame, Instruction call) {
    Routine routine = frame.routine.callees[frame.next];
    if (routine == null) {
      Operand target = call.operands().getLast();
      if (symbols().at(evaluator.valueOf(frame, target).bits()) instanceof Procedure procedure) {
        routine = routines.of(procedure);
        frame.routine.callees[frame.next] = target instanceof Constant ? routine : null;
      }
    }
    return routine;
  }

  private static boolean endsBlock(Frame frame) {
    Instruction[] code = frame.routine.code;
    return frame.next + 1 == code.length
        || !code[frame.next + 1].block().equals(code[frame.next].block());
  }

  private void push(Routine routine, List<Value> arguments, int @Nullable [] versions) {
    long context = frames.isEmpty() ? 0 : frames.getLast().site();
    for (int i = 0; i < frames.size() && !routine.standard; i++) {
      if (frames.get(i).routine.equals(routine)) {
        // A parser that recurses for the next word is at the same sites again.
        context = frames.get(i).context;
      }
    }
    List<Value> passed = arguments;
    for (Parameter parameter : routine.procedure.parameters()) {
      if (parameter.copiedBytes() > 0 && parameter.index() < arguments.size()) {
        long copy = memory.allocate();
        memory.move(copy, arguments.get(parameter.index()).bits(), parameter.copiedBytes());
        passed = new ArrayList<>(passed);
        passed.set(parameter.index(), Value.of(copy));
      }
    }
    Run.Trail caller = frames.isEmpty() ? null : frames.getLast().trail();
    frames.add(new Frame(routine, passed, context, caller, versions));
  }

  private void leave(Frame frame, Instruction at, int depth) {
    returned = at.operands().isEmpty() ? Value.UNKNOWN : evaluator.valueOf(frame, at.operand(0));
    frames.removeLast();
    frame.ended = recorder.now;
    for (Instruction slot : frame.routine.slots) {
      if (frame.get(slot).isKnown()) {
        memory.release(frame.get(slot).bits());
      }
    }
    if (frames.size() > depth) {
      if (frame.versions != null) {
        observer.after(frame.arguments, frame.versions);
      }
      complete(frames.getLast(), returned);
    }
  }

  /** Ends the call that {@code frame} is at. */
  private void complete(Frame frame, Value result) {
    Instruction call = frame.current();
    frame.set(call, result);
    if (endsBlock(frame)) {
      jump(frame, call.block().successors().getFirst());
    } else {
      frame.next++;
    }
  }
}
