package faultline.options.impact;

import faultline.options.code.Cell;
import faultline.options.code.Cells;
import faultline.options.code.DeadEnds;
import faultline.options.code.LibraryNames;
import faultline.options.code.Reach;
import faultline.program.BasicBlock;
import faultline.program.Code;
import faultline.program.Constant;
import faultline.program.ControlFlow;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Parameter;
import faultline.program.Procedure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A whole program's dependences, one step at a time: who reads a cell, who calls, what guards. */
public final class Uses {
  private final Code code;
  private final DeadEnds deadEnds;
  private final Cells cells;
  private final Reach reach = new Reach();
  private final List<Procedure> procedures = new ArrayList<>();
  private final Map<Cell, List<Instruction>> readers = new HashMap<>();
  private final Map<Procedure, List<Instruction>> callers = new HashMap<>();
  private final Map<Procedure, ControlFlow> flows = new HashMap<>();
  private final Map<Procedure, Map<BasicBlock, List<BasicBlock>>> guarded = new HashMap<>();

  public Uses(Code code, DeadEnds deadEnds) {
    this.code = code;
    this.deadEnds = deadEnds;
    cells = new Cells(code);
    code.units().stream()
        .flatMap(unit -> unit.procedures().stream())
        .filter(procedure -> isOwn(procedure) && code.definition(procedure).equals(procedure))
        .forEach(procedures::add);
    procedures.forEach(procedure -> procedure.instructions().forEach(this::index));
  }

  Cells cells() {
    return cells;
  }

  /** Those that the program's author wrote. */
  List<Procedure> procedures() {
    return procedures;
  }

  /** What a call calls, if that is one of {@link #procedures}. */
  Optional<Procedure> ownCallee(Instruction call) {
    return call.callee().map(code::definition).filter(Uses::isOwn);
  }

  /** What it calls, and what it hands to another procedure to call. */
  List<Procedure> runBy(Instruction call) {
    List<Procedure> run = new ArrayList<>(1);
    for (Operand operand : call.operands()) {
      if (operand instanceof Constant.Address(Procedure named, _)
          && isOwn(code.definition(named))) {
        run.add(code.definition(named));
      }
    }
    return run;
  }

  List<Instruction> callers(Procedure procedure) {
    return callers.getOrDefault(procedure, List.of());
  }

  /**
   * The loads and library calls that may read what {@code writer} put into a cell, or what anything
   * did if that is null. In its own procedure those are only the ones that can follow it.
   */
  List<Instruction> readers(Cell cell, @Nullable Instruction writer) {
    List<Instruction> all =
        cell instanceof Cell.Whole(Instruction slot, _, _) && slot.isPrivateSlot()
            ? slot.users().stream().filter(user -> user.is(Opcode.LOAD)).toList()
            : readers.getOrDefault(cell, List.of());
    return writer == null
        ? all
        : all.stream()
            .filter(it -> !it.procedure().equals(writer.procedure()) || reach.canFollow(writer, it))
            .toList();
  }

  List<Instruction> users(Parameter parameter) {
    return parameter
        .procedure()
        .instructions()
        .filter(it -> it.operands().contains(parameter))
        .toList();
  }

  /** With exits on errors left out, or all that follows a check would depend on it. */
  ControlFlow flow(Procedure procedure) {
    return flows.computeIfAbsent(
        procedure, _ -> new ControlFlow(procedure.blocks(), deadEnds::contains));
  }

  /** The blocks that a branch directly decides on. */
  List<BasicBlock> guardedBy(BasicBlock branch) {
    return guarded
        .computeIfAbsent(branch.procedure(), this::invert)
        .getOrDefault(branch, List.of());
  }

  private Map<BasicBlock, List<BasicBlock>> invert(Procedure procedure) {
    Map<BasicBlock, List<BasicBlock>> inverse = new HashMap<>();
    for (BasicBlock block : procedure.blocks()) {
      for (BasicBlock controller : flow(procedure).controllers(block)) {
        inverse.computeIfAbsent(controller, _ -> new ArrayList<>()).add(block);
      }
    }
    return inverse;
  }

  private static boolean isOwn(Procedure procedure) {
    return procedure.isDefined() && !LibraryNames.isStandardCxx(procedure.name());
  }

  private void index(Instruction instruction) {
    if (instruction.is(Opcode.LOAD)) {
      read(instruction.address(), instruction);
    } else if (instruction.is(Opcode.CALL)) {
      runBy(instruction)
          .forEach(run -> callers.computeIfAbsent(run, _ -> new ArrayList<>()).add(instruction));
      if (ownCallee(instruction).isEmpty() && !isMarker(instruction)) {
        instruction.arguments().forEach(argument -> read(argument, instruction));
      }
    }
  }

  /** Whether it only tells the compiler something, and so is no statement. */
  static boolean isMarker(Instruction instruction) {
    return instruction
        .callee()
        .filter(callee -> callee.name().startsWith("llvm.lifetime"))
        .isPresent();
  }

  private void read(Operand address, Instruction reader) {
    Cell cell =
        address instanceof Instruction slot && slot.isPrivateSlot() ? null : cells.of(address);
    if (cell != null) {
      readers.computeIfAbsent(cell, _ -> new ArrayList<>()).add(reader);
    }
  }
}
