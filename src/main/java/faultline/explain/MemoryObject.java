package faultline.explain;

import faultline.model.Place;
import faultline.program.Code;
import faultline.program.Constant;
import faultline.program.Detail;
import faultline.program.Global;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Variable;
import faultline.trace.HeapBlock;
import faultline.trace.Step;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A heap block, a local variable or a global.
 *
 * @param origin the step that gave its address
 * @param name of a variable; null for a heap block
 * @param release the call that freed it, if one has
 */
record MemoryObject(
    Step origin,
    long address,
    long size,
    @Nullable String name,
    Place place,
    @Nullable Step release) {

  /** The one that a pointer's lineage leads to, if it leads to any. */
  static Optional<MemoryObject> madeBy(Step origin, Code code) {
    if (origin.allocates()) {
      return origin.history().block(origin.value()).map(MemoryObject::of);
    }
    if (origin.ran(Opcode.ALLOCA) && origin.instruction().detail() instanceof Detail.Slot slot) {
      long size = slot.size() * origin.operandValue(0);
      Place place = declaration(origin.instruction(), slot.variable());
      return Optional.of(
          new MemoryObject(origin, origin.value(), size, nameOf(slot.variable()), place, null));
    }
    Constant.Address address = origin.constantAddress().orElse(null);
    if (address != null && code.definition(address.symbol()) instanceof Global global) {
      long start = origin.value() - address.offset();
      return Optional.of(
          new MemoryObject(
              origin, start, global.size(), nameOf(global.variable()), global.place(), null));
    }
    return Optional.empty();
  }

  static MemoryObject of(HeapBlock block) {
    Step allocation = block.allocation();
    Place place = allocation.instruction().place();
    return new MemoryObject(
        allocation, block.address(), block.size(), null, place, block.release());
  }

  /** Of a local variable. */
  static Place declaration(Instruction slot, @Nullable Variable variable) {
    Place function = slot.procedure().place();
    return variable == null || variable.line() == 0
        ? slot.place()
        : new Place(function.file(), variable.line(), function.function());
  }

  boolean onHeap() {
    return name == null;
  }

  /** 0 for an address inside it. */
  long distanceTo(long other) {
    return other < address ? address - other : Math.max(0, other - (address + size) + 1);
  }

  String describe(Helpers helpers) {
    return onHeap()
        ? "the %d-byte block from %s"
            .formatted(size, helpers.outsideGeneral(origin).instruction().place().brief())
        : "%s, which has %d bytes".formatted(name, size);
  }

  private static String nameOf(@Nullable Variable variable) {
    return variable == null ? "an unnamed object" : variable.name();
  }
}
