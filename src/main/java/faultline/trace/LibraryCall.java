package faultline.trace;

import faultline.instrument.Point;
import faultline.libc.Effect;
import faultline.libc.Model;
import faultline.libc.Quantity;
import faultline.libc.Quantity.Note;
import java.util.List;
import java.util.Map;

/**
 * Replays what one finished call of a library function did.
 *
 * @param call its {@link Step.Role#CALL}
 */
record LibraryCall(Step call, Model model, Map<Note, Long> notes, long result) {
  /** Returns the step for its result. */
  int replay() {
    History history = call.history();
    Op op = history.op(call.time());
    int reads = reads(op);
    int returned = history.add(op, Point.RESULT, result, call.time(), reads);
    boolean failed = result == 0 && model.has(Effect.Allocate.class);
    for (Effect effect : failed ? List.<Effect>of() : model.effects()) {
      switch (effect) {
        case Effect.Allocate(Quantity size, boolean zeroed) -> {
          history.blocks.put(result, new HeapBlock(result, of(size), history.step(returned), null));
          history.memory.write(result, of(size), returned);
          if (zeroed) {
            write(op, Step.WRITE_SLOT, result, of(size), History.NONE);
          }
        }
        case Effect.Release(int pointer) ->
            history.blocks.computeIfPresent(
                argument(pointer),
                (_, block) ->
                    new HeapBlock(block.address(), block.size(), block.allocation(), call));
        case Effect.Write(int pointer, Quantity length) ->
            write(op, Step.WRITE_SLOT, argument(pointer), of(length), reads);
        case Effect.Copy(Quantity to, int from, Quantity length) -> {
          long size = of(length);
          if (to instanceof Quantity.Result) {
            size = Math.min(size, history.block(result).map(HeapBlock::size).orElse(size));
          }
          int sources = history.readMemory(argument(from), size, History.NONE);
          write(op, Step.COPY_SLOT, of(to), size, sources);
        }
        case Effect.Input input -> {
          int offset = of(input.position()) < 0 ? -1 : (int) of(input.offset());
          write(op, Step.INPUT_SLOT, of(input.to()), of(input.length()), offset);
        }
        case Effect.Read _, Effect.InputByte _, Effect.Format _ -> {}
      }
    }
    return returned;
  }

  private int reads(Op op) {
    History history = call.history();
    int list = History.NONE;
    for (Effect effect : model.effects()) {
      if (effect instanceof Effect.Read(int pointer, Quantity length)) {
        list = history.readMemory(argument(pointer), of(length), list);
      } else if (effect instanceof Effect.InputByte(Quantity position)) {
        int input = history.add(op, Step.INPUT_SLOT, 0, call.time(), (int) of(position));
        list = history.append(list, input, 0, 1);
      }
    }
    return list;
  }

  private void write(Op op, int slot, long address, long length, int source) {
    History history = call.history();
    if (length > 0) {
      history.memory.write(address, length, history.add(op, slot, address, call.time(), source));
    }
  }

  private long of(Quantity quantity) {
    return switch (quantity) {
      case Quantity.Argument(int index) -> argument(index);
      case Quantity.Result() -> call.instruction().shape().extend(result, true);
      case Quantity.Fixed(long value) -> value;
      case Quantity.Sum(Quantity left, Quantity right) -> of(left) + of(right);
      case Quantity.Product(Quantity left, Quantity right) -> of(left) * of(right);
      case Quantity.BlockSize(int pointer) ->
          call.history().block(argument(pointer)).map(HeapBlock::size).orElse(0L);
      case Note note -> notes.getOrDefault(note, 0L);
    };
  }

  private long argument(int index) {
    return call.history().value(call.time() - call.argumentCount() + index);
  }
}
