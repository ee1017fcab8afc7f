package faultline.trace;

import faultline.program.Opcode;
import faultline.trace.Step.Role;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reason why a step did what it did. */
public record Dependence(Kind kind, Piece on) {
  /** How the earlier step bears on the later. */
  public enum Kind {
    /** Its value went into the later one's. */
    VALUE,
    /** It said where in memory, or how much of it. */
    ADDRESS,
    /** It chose between values, in a conditional expression. */
    CHOICE,
    /** It decided that the later one ran at all. */
    CONTROL
  }

  /** All that {@code piece} directly depends on. */
  public static List<Dependence> of(Piece piece) {
    Step step = piece.step();
    List<Dependence> all = new ArrayList<>();
    piece.sources().forEach(source -> all.add(new Dependence(Kind.VALUE, source)));
    add(all, Kind.VALUE, step.forwarded());
    add(all, Kind.CHOICE, step.choice());
    switch (step.role()) {
      case ARGUMENT, DECISION, ADDRESS -> {}
      case CALL -> add(all, Kind.ADDRESS, step.target());
      case COPY, INPUT -> step.arguments().forEach(argument -> add(all, Kind.ADDRESS, argument));
      case WRITE -> addArguments(all, step);
      case RESULT -> addOperands(all, step);
    }
    add(all, Kind.CONTROL, step.control());
    return all;
  }

  private static void addOperands(List<Dependence> all, Step step) {
    Opcode opcode = step.instruction().opcode();
    switch (opcode) {
      case LOAD, STORE -> add(all, Kind.ADDRESS, step.address());
      case CALL -> {
        if (step.forwarded() == null) {
          addArguments(all, step);
        }
      }
      case PHI, SELECT, RETURN -> {}
      default -> {
        for (int i = 0; i < step.instruction().operands().size() && !opcode.isCast(); i++) {
          add(all, Kind.VALUE, step.operand(i));
        }
      }
    }
  }

  /** A pointer that a library returns lies in what it was given, unless it is a new block. */
  private static void addArguments(List<Dependence> all, Step step) {
    boolean derivesPointer =
        step.role() == Role.RESULT && step.instruction().shape().isPointer() && !step.allocates();
    List<Step> arguments = step.arguments();
    for (int i = 0; i < arguments.size(); i++) {
      boolean pointer = step.instruction().operand(i).shape().isPointer();
      add(all, pointer && !derivesPointer ? Kind.ADDRESS : Kind.VALUE, arguments.get(i));
    }
  }

  private static void add(List<Dependence> all, Kind kind, @Nullable Step step) {
    if (step != null) {
      all.add(new Dependence(kind, Piece.of(step)));
    }
  }
}
