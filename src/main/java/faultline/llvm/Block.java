package faultline.llvm;

import java.util.List;
import java.util.stream.IntStream;

/** A basic block of a live {@link IrModule}. */
public record Block(IrModule owner, long handle) {
  public List<Value> instructions() {
    return owner.chain(
        owner.llvm.call("GetFirstInstruction", handle), "GetNextInstruction", owner::value);
  }

  public Value terminator() {
    return owner.value(owner.llvm.call("GetBasicBlockTerminator", handle));
  }

  /** One for each way out, so a block can be listed more than once. */
  public List<Block> successors() {
    long terminator = terminator().handle();
    return IntStream.range(0, owner.llvm.callInt("GetNumSuccessors", terminator))
        .mapToObj(i -> new Block(owner, owner.llvm.call("GetSuccessor", terminator, i)))
        .toList();
  }

  /** The first instruction before which another may be put. */
  public Value start() {
    long at = owner.llvm.call("GetFirstInstruction", handle);
    while (owner.value(at).is(Value.Kind.PHI) || owner.value(at).is(Value.Kind.LANDING_PAD)) {
      at = owner.llvm.call("GetNextInstruction", at);
    }
    return owner.value(at);
  }
}
