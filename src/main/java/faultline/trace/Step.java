package faultline.trace;

import faultline.instrument.Point;
import faultline.libc.Effect;
import faultline.libc.Model;
import faultline.program.Constant;
import faultline.program.Instruction;
import faultline.program.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One thing that happened in a run. Steps are ordered by time. */
public record Step(History history, int time) implements Comparable<Step> {
  // Slots past those of a Point.
  static final int COPY_SLOT = 52;
  static final int WRITE_SLOT = 53;
  static final int INPUT_SLOT = 54;

  /** What a step is to its instruction. */
  public enum Role {
    /** It ran. For a call: it came back. The value is its result, or what it stored or returned. */
    RESULT,
    /** A branch or switch went by this value. */
    DECISION,
    /** The address of a global or a procedure, which the instruction has as an operand. */
    ADDRESS,
    /** A call was given this value. */
    ARGUMENT,
    /** A call began. */
    CALL,
    /** A library call copied bytes to the address that is the value. */
    COPY,
    /** A library call worked out bytes, and wrote them there. */
    WRITE,
    /** A library call read from a file to there. */
    INPUT
  }

  public Instruction instruction() {
    return history.op(time).instruction;
  }

  public Role role() {
    return switch (history.slot(time)) {
      case Point.RESULT -> Role.RESULT;
      case Point.CALL -> Role.CALL;
      case COPY_SLOT -> Role.COPY;
      case WRITE_SLOT -> Role.WRITE;
      case INPUT_SLOT -> Role.INPUT;
      default ->
          instruction().is(Opcode.CALL)
              ? Role.ARGUMENT
              : instruction().decides() ? Role.DECISION : Role.ADDRESS;
    };
  }

  /** Whether it is the running of such an instruction. */
  public boolean ran(Opcode opcode) {
    return role() == Role.RESULT && instruction().is(opcode);
  }

  /** Whether it touched memory through an address, unlike the use of a plain local variable. */
  public boolean isAccess() {
    return (ran(Opcode.LOAD) || ran(Opcode.STORE) || ran(Opcode.ATOMIC)) && address() != null;
  }

  /** Widened without sign. 0 for what is no integer or pointer. */
  public long value() {
    return history.value(time);
  }

  /** Where its value can be watched or altered, if anywhere. */
  public Optional<Point> point() {
    Op op = history.op(time);
    int slot = history.slot(time);
    boolean hooked = slot < Point.MAX_OPERANDS ? op.seen[slot] : slot == op.trigger;
    return Optional.of(new Point(op.instruction, slot))
        .filter(point -> hooked && slot != Point.CALL && point.subject().isScalar());
  }

  /**
   * The step that gave an operand of a {@link Role#RESULT} other than a call or a phi; null for a
   * constant, or if it came from code without IR.
   */
  public @Nullable Step operand(int index) {
    Op op = history.op(time);
    if (op.registers.length > 2) {
      return history.stepIfAny(history.item(history.left(time), index));
    }
    return history.stepIfAny(index == 0 ? history.left(time) : history.right(time));
  }

  /** The value of that operand, widened without sign. */
  public long operandValue(int index) {
    Step operand = operand(index);
    return operand != null ? operand.value() : history.op(time).constants[index];
  }

  /**
   * Of a load, a store or an atomic operation: the step that gave its address. Null for a plain
   * local variable.
   */
  public @Nullable Step address() {
    return operand(instruction().is(Opcode.ATOMIC) ? 0 : instruction().operands().size() - 1);
  }

  /**
   * The step whose value this one passes on unchanged, or but for its type: for an argument, a
   * decision, a phi, a select, a store, a return, a cast, or the result of a procedure with IR.
   */
  public @Nullable Step forwarded() {
    return switch (role()) {
      case ARGUMENT, DECISION -> history.stepIfAny(history.left(time));
      case RESULT ->
          switch (instruction().opcode()) {
            case PHI, STORE, RETURN -> history.stepIfAny(history.left(time));
            case SELECT -> operand(operandValue(0) != 0 ? 1 : 2);
            case CALL -> history.stepIfAny(history.right(time));
            default -> instruction().opcode().isCast() ? operand(0) : null;
          };
      default -> null;
    };
  }

  /** Of a phi or a select: what chose between its values. */
  @Nullable Step choice() {
    return ran(Opcode.PHI)
        ? history.stepIfAny(history.right(time))
        : ran(Opcode.SELECT) ? operand(0) : null;
  }

  /** The memory that a load or a library call read, in order. Parts nobody wrote are left out. */
  public List<Piece> reads() {
    int source = history.right(time);
    if (ran(Opcode.LOAD) && source >= 0) {
      return List.of(new Piece(history.step(source), operandValue(0), instruction().accessSize()));
    }
    boolean reads =
        ran(Opcode.LOAD) || ran(Opcode.CALL) || role() == Role.COPY || role() == Role.WRITE;
    return reads && source < 0 ? history.pieces(source) : List.of();
  }

  /** Of a step that wrote memory: where it began. */
  public long destination() {
    return ran(Opcode.STORE) ? operandValue(1) : value();
  }

  /** Of a copy: where it read from. */
  long origin() {
    return history.firstAddress(history.right(time));
  }

  /** Of an {@link Role#INPUT}: where in the input it began; -1 if it read another file. */
  int inputOffset() {
    return history.right(time);
  }

  /** Of any step of a call: its {@link Role#CALL}. Null if the history begins inside the call. */
  private @Nullable Step call() {
    return switch (role()) {
      case CALL -> this;
      case ARGUMENT -> history.step(time - history.slot(time) + argumentCount());
      default -> history.stepIfAny(history.left(time));
    };
  }

  /** Of any step of a call. */
  public List<Step> arguments() {
    Step call = call();
    return call == null
        ? List.of()
        : IntStream.range(call.time - argumentCount(), call.time).mapToObj(history::step).toList();
  }

  int argumentCount() {
    return Math.min(instruction().arguments().size(), Point.MAX_OPERANDS);
  }

  /** Of a {@link Role#CALL} through a pointer: what gave the pointer. */
  public @Nullable Step target() {
    return history.stepIfAny(history.left(time));
  }

  /** Of any step of a library call that has one. */
  public Optional<Model> model() {
    return Optional.ofNullable(history.op(time).model);
  }

  /** Whether it is the result of a library call that makes a heap block. */
  public boolean allocates() {
    return ran(Opcode.CALL)
        && forwarded() == null
        && model().filter(model -> model.has(Effect.Allocate.class)).isPresent();
  }

  /** Of an {@link Role#ADDRESS}, or of an argument that is one. */
  public Optional<Constant.Address> constantAddress() {
    int slot = history.slot(time);
    return slot < Point.MAX_OPERANDS && instruction().operand(slot) instanceof Constant.Address it
        ? Optional.of(it)
        : Optional.empty();
  }

  /** The latest decision that could have kept it from happening, or else its {@link #caller}. */
  public @Nullable Step control() {
    return history.stepIfAny(history.control(time));
  }

  /** The call of the procedure that it is in, which stands for that activation. */
  public @Nullable Step caller() {
    return history.stepIfAny(history.frame(time));
  }

  /** Itself, then its callers from the innermost, up to {@code limit} in all. */
  public List<Step> stack(int limit) {
    List<Step> stack = new ArrayList<>();
    for (Step at = this; at != null && stack.size() < limit; at = at.caller()) {
      stack.add(at);
    }
    return stack;
  }

  @Override
  public int compareTo(Step other) {
    return Integer.compare(time, other.time);
  }

  @Override
  public String toString() {
    return "#%d %s %s = %d".formatted(time, role(), instruction(), value());
  }
}
