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
import faultline.program.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An interpreter for the IR model that goes on whatever happens. The program cannot reach the
 * outside: a library function is a {@link Model} or does nothing, and what it would have returned
 * is <i>unknown</i>, which spreads as NaN does.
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
  private Value returned = Value.UNKNOWN;

  /** See {@link Interpreter.Entry}. */
  boolean insistent;

  Machine(Routines routines, Guesses guesses, Memory memory, Probe probe) {
    this.routines = routines;
    this.guesses = guesses;
    this.memory = memory;
    recorder = new Recorder(probe);
    observer = new Observer(memory, frames, recorder);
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
        store(frame, at);
        frame.next++;
      }
      default -> {
        if (at.is(Opcode.UNREACHABLE) || (at.is(Opcode.OTHER) && endsBlock(frame))) {
          throw new Stop(new Run.Exited(frame.site(), true));
        }
        frame.set(at, compute(frame, at));
        frame.next++;
      }
    }
  }

  private Value compute(Frame frame, Instruction at) {
    Opcode opcode = at.opcode();
    return switch (opcode) {
      case ALLOCA -> Value.of(memory.allocate(at, Tags.UNKNOWN));
      case LOAD -> load(at, valueOf(frame, at.operand(0)));
      case OFFSET -> offset(frame, at);
      case COMPARE -> {
        Value a = valueOf(frame, at.operand(0));
        Value b = valueOf(frame, at.operand(1));
        observer.compared(a, b, (Relation) at.detail());
        yield Arithmetic.compare((Relation) at.detail(), a, b);
      }
      case SELECT -> {
        Value condition = valueOf(frame, at.operand(0));
        yield valueOf(frame, at.operand(condition.isKnown() && condition.bits() != 0 ? 1 : 2));
      }
      case MEMBER -> {
        long member = valueOf(frame, at.operand(0)).bits() + ((Detail.Member) at.detail()).offset();
        Value value = memory.load(member, Math.ceilDiv(at.shape().bits(), Byte.SIZE));
        yield new Value(Arithmetic.fit(value.bits(), at.shape()), value.tag());
      }
      default -> {
        if (opcode.isCast()) {
          yield Arithmetic.cast(at, valueOf(frame, at.operand(0)));
        }
        yield opcode.isArithmetic() ? arithmetic(frame, at) : unknownFrom(frame, at.operands());
      }
    };
  }

  private Value arithmetic(Frame frame, Instruction at) {
    Value a = valueOf(frame, at.operand(0));
    Value b = valueOf(frame, at.operand(1));
    if (at.is(Opcode.SUBTRACT) && a.isKnown()) {
      // In `n * 10 + c - '0'` the digit is part of a sum by now.
      boolean ofWord = Tags.isLetter(a.tag()) || Tags.isDerived(a.tag());
      if (ofWord && at.operand(1) instanceof Constant.Int(long zero, _) && zero == '0') {
        observer.touch(a.tag(), new Run.Converted(false, true));
      } else if (Tags.isLetter(a.tag())
          && Tags.source(b.tag()) != 0) { // As a home-made strcmp does.
        observer.compared(a, b, Relation.EQUAL);
      }
    }
    return Arithmetic.binary(at, a, b);
  }

  private Value unknownFrom(Frame frame, List<Operand> operands) {
    long tag = Tags.UNKNOWN;
    for (Operand operand : operands) {
      tag = Tags.merge(tag, valueOf(frame, operand).tag());
    }
    return new Value(0, tag);
  }

  private Value offset(Frame frame, Instruction at) {
    Detail.Offset offset = (Detail.Offset) at.detail();
    Value base = valueOf(frame, at.operand(0));
    long address = base.bits() + offset.constant();
    long tag = base.tag() & Tags.UNKNOWN;
    for (int i = 1; i < at.operands().size(); i++) {
      Value index = valueOf(frame, at.operand(i));
      address += index.bits() * offset.scales().get(i - 1);
      if (Tags.isCharacter(index.tag()) && base.isKnown()) {
        if (Tags.isLetter(index.tag())) {
          observer.touch(index.tag(), new Run.Tested());
        }
        tag = Tags.indexed(index.tag());
      } else if (!index.isKnown()) {
        return Value.UNKNOWN;
      }
    }
    return new Value(address, tag);
  }

  private Value load(Instruction at, Value address) {
    if (!address.isKnown()) {
      return Value.UNKNOWN;
    }
    if (at.shape().sort() == Shape.Sort.OTHER) {
      // A structure in registers is held as the address of a copy.
      long copy = memory.allocate();
      memory.move(copy, address.bits(), at.accessSize());
      return Value.of(copy);
    }
    Value value = memory.load(address.bits(), at.accessSize());
    long index = Tags.index(address.tag());
    // A table that gives a character back, in whichever case, leaves it that character.
    if (index != Tags.PLAIN
        && value.tag() == Tags.PLAIN
        && Arithmetic.isSameLetter(value.bits(), character(index))) {
      return new Value(value.bits(), index);
    }
    return at.accessSize() == 1 && value.tag() == Tags.PLAIN
        ? new Value(value.bits(), Tags.loaded(address.bits()))
        : value;
  }

  private long character(long tag) {
    return Tags.isLetter(tag)
        ? recorder.letter(Tags.word(tag), Tags.position(tag))
        : memory.load(Tags.source(tag), 1).bits();
  }

  private void store(Frame frame, Instruction at) {
    Value address = valueOf(frame, at.operand(1));
    Value value = valueOf(frame, at.operand(0));
    if (!address.isKnown()) {
      return;
    }
    memory.requireOpen(value.bits());
    if (at.operand(0).shape().sort() == Shape.Sort.OTHER) {
      memory.move(address.bits(), value.bits(), at.accessSize());
    } else {
      memory.store(address.bits(), at.accessSize(), value);
      if (!(at.operand(0) instanceof Parameter)) {
        observer.wrote(address.bits(), at.operand(1), value);
      }
    }
  }

  private BasicBlock branch(Frame frame, Instruction at) {
    Value condition = valueOf(frame, at.operand(0));
    BasicBlock taken = at.block().successors().get(condition.bits() != 0 ? 0 : 1);
    return condition.isKnown() && !(insistent && guesses.givesUp(at.block(), taken))
        ? taken
        : guess(frame);
  }

  private BasicBlock choose(Frame frame, Instruction at) {
    Value value = valueOf(frame, at.operand(0));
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
      frame.set(phi, valueOf(frame, phi.operand(blocks.indexOf(frame.current().block()))));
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
      arguments.add(valueOf(frame, at.operand(i)));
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
      if (symbols().at(valueOf(frame, target).bits()) instanceof Procedure procedure) {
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
    returned = at.operands().isEmpty() ? Value.UNKNOWN : valueOf(frame, at.operand(0));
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

  private Value valueOf(Frame frame, Operand operand) {
    return switch (operand) {
      case Instruction instruction -> frame.get(instruction);
      case Constant constant -> symbols().valueOf(constant);
      case Parameter parameter ->
          parameter.index() < frame.arguments.size()
              ? frame.arguments.get(parameter.index())
              : Value.UNKNOWN;
    };
  }
}
