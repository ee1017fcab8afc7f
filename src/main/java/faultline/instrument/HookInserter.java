package faultline.instrument;

import faultline.libc.Library;
import faultline.libc.Model;
import faultline.libc.Quantity;
import faultline.libc.Quantity.Note;
import faultline.llvm.Block;
import faultline.llvm.IrModule;
import faultline.llvm.Value;
import faultline.program.BasicBlock;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Parameter;
import faultline.program.Procedure;
import faultline.program.UnitCode;
import java.util.List;

/** Puts in the calls of {@code runtime/hooks.c} and {@code runtime/recording.c}. */
final class HookInserter {
  private static final String HOOK = "__faultline_hook";
  private static final String NOTE = "__faultline_note";

  private final IrModule module;
  private final List<Value> values;

  private HookInserter(IrModule module) {
    this.module = module;
    values = module.instructions();
  }

  static void insert(IrModule module, UnitCode code) {
    HookInserter inserter = new HookInserter(module);
    List<Value> functions = module.functions();
    for (int i = 0; i < functions.size(); i++) {
      Value function = functions.get(i);
      Procedure procedure = code.procedures().get(i);
      // A header's inline getc would hide the input from its model.
      boolean modelled = function.isOnlyForInlining() && Library.has(procedure);
      if (procedure.isDefined() && !function.hasAttribute("naked") && !modelled) {
        inserter.insert(function, procedure);
      }
    }
  }

  private void insert(Value function, Procedure procedure) {
    Instruction first = procedure.blocks().getFirst().instructions().getFirst();
    mark(live(first), new Point(first, Point.ENTRY));
    for (Parameter parameter : procedure.parameters()) {
      if (parameter.copiedBytes() > 0) {
        module.call(live(first), NOTE, id(first), function.parameters().get(parameter.index()));
      }
    }
    // Backwards, so that each place after an instruction lies before the next one's hooks.
    List<Block> blocks = function.blocks();
    for (BasicBlock block : procedure.blocks().reversed()) {
      for (Instruction instruction : block.instructions().reversed()) {
        insert(instruction, blocks);
      }
    }
  }

  private void insert(Instruction instruction, List<Block> blocks) {
    Value value = live(instruction);
    List<Note> notes = Library.model(instruction).map(Model::notes).orElse(List.of());
    for (int slot : Hooks.of(instruction)) {
      Point point = new Point(instruction, slot);
      if (slot == Point.CALL) {
        notes.stream().filter(note -> !note.late()).forEach(note -> note(value, note, instruction));
        mark(value, point);
      } else if (slot != Point.RESULT) {
        value.setOperand(slot, module.filter(value, HOOK, point.id(), value.operand(slot)));
      } else if (!value.mustEndFunction()) {
        Value after = after(instruction, blocks);
        notes.stream().filter(Note::late).forEach(note -> note(after, note, instruction));
        filterResult(after, point);
      }
    }
  }

  private Value after(Instruction instruction, List<Block> blocks) {
    BasicBlock block = instruction.block();
    if (instruction.equals(block.terminator())) {
      return blocks.get(block.successors().getFirst().index()).start();
    }
    return instruction.is(Opcode.PHI)
        ? blocks.get(block.index()).start()
        : live(instruction).next();
  }

  private void filterResult(Value position, Point point) {
    Instruction instruction = point.instruction();
    Value result = live(instruction);
    if (!instruction.isScalar()) {
      mark(position, point);
      return;
    }
    List<Value> users = result.users();
    Value filtered = module.filter(position, HOOK, point.id(), result);
    // A phi may use an invoke's result before the hook has seen it.
    boolean invoked = instruction.equals(instruction.block().terminator());
    // The sanitizer must see which alloca a lifetime belongs to.
    if (!instruction.is(Opcode.ALLOCA)) {
      users.stream()
          .filter(user -> !(invoked && user.is(Value.Kind.PHI)))
          .forEach(user -> user.replaceOperand(result, filtered));
    }
  }

  private void note(Value position, Note note, Instruction call) {
    Value id = id(call);
    switch (note) {
      case Quantity.Text(int pointer, int limit, boolean late) -> {
        Value most = limit == Quantity.NONE ? module.integer(64, -1) : wide(position, call, limit);
        long length = Point.length(call, pointer).filter(_ -> !late).map(Point::id).orElse(0L);
        module.call(
            position,
            NOTE + "_text",
            id,
            live(call).operand(pointer),
            most,
            module.integer(64, length));
      }
      case Quantity.Position(int file, boolean buffered) -> {
        Value handle = file == Quantity.NONE ? module.integer(64, 0) : live(call).operand(file);
        module.call(position, NOTE + (buffered ? "_stream" : "_descriptor"), id, handle);
      }
      case Quantity.StreamOffset() ->
          module.call(
              position,
              NOTE + "_istream",
              id,
              live(call).operand(0),
              live(call).operand(1),
              live(call).operand(2));
      case Quantity.Pointee(int pointer) ->
          module.call(position, NOTE + "_pointee", id, live(call).operand(pointer));
    }
  }

  private Value wide(Value position, Instruction call, int argument) {
    Value value = live(call).operand(argument);
    return value.isPointer() ? value : module.widen(position, value);
  }

  private void mark(Value position, Point point) {
    module.filter(position, HOOK, point.id(), module.integer(64, 0));
  }

  private Value id(Instruction noted) {
    return module.integer(64, new Point(noted, Point.NOTE).id());
  }

  private Value live(Instruction instruction) {
    return values.get(instruction.index());
  }
}
