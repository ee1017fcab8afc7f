package faultline.explain;

import faultline.program.Detail;
import faultline.program.Opcode;
import faultline.program.SourceType;
import faultline.program.SourceType.Struct;
import faultline.trace.Lineage;
import faultline.trace.Piece;
import faultline.trace.Slice;
import faultline.trace.Step;
import java.util.List;
import java.util.Optional;

/**
 * A value that is taken for another type than it has. No sanitizer names this; it shows as an
 * overflow or a wild pointer.
 *
 * @param step where it is first taken so
 */
record Confusion(Step step, String description) {
  private static final int SLICE_LIMIT = 5000;

  static Optional<Confusion> in(Crash crash) {
    return switch (crash.violation()) {
      case Violation.OutOfBounds it -> tooSmall(crash, it.pointer(), it.object());
      case Violation.BadPointer it when !it.isNull() -> notAPointer(it.pointer());
      default -> Optional.empty();
    };
  }

  private static Optional<Confusion> tooSmall(Crash crash, Lineage pointer, MemoryObject object) {
    // A size that the input chose is just too small.
    List<Piece> sizes = Extents.sizes(object).stream().map(Piece::of).toList();
    if (object.size() == 0 || !new Slice(sizes, Slice.VALUES, SLICE_LIMIT).inputs().isEmpty()) {
      return Optional.empty();
    }
    for (Step member : pointer.steps()) {
      if (member.ran(Opcode.OFFSET)
          && member.instruction().detail() instanceof Detail.Offset offset
          && offset.scales().isEmpty()
          && member.operandValue(0) == object.address()) {
        return crash
            .code()
            .struct(member.instruction().procedure().unit(), offset.over())
            .filter(struct -> struct.size() > object.size())
            .map(struct ->
                new Confusion(
                    cast(crash, pointer, struct).orElse(member),
                    "%s is taken for %s, which needs %d bytes"
                        .formatted(
                            object.describe(crash.helpers()),
                            offset.over().replace('.', ' '),
                            struct.size())));
      }
    }
    return Optional.empty();
  }

  /** The first assignment of the pointer to a variable of that type. */
  private static Optional<Step> cast(Crash crash, Lineage pointer, Struct struct) {
    return pointer.steps().reversed().stream()
        .filter(step -> Origins.isAssignment(step) && step.ran(Opcode.STORE))
        .filter(store ->
            crash.expressions().accessed(store.instruction()).type()
                    instanceof SourceType.Pointer it
                && it.target() instanceof Struct target
                && target.name().equals(struct.name())
                && target.size() == struct.size())
        .findFirst();
  }

  /** As when a union is written as a number and read as a pointer. */
  private static Optional<Confusion> notAPointer(Lineage pointer) {
    List<Step> steps =
        pointer.steps().stream()
            .filter(step -> step.ran(Opcode.LOAD) || step.ran(Opcode.STORE))
            .toList();
    for (int i = 0; i + 1 < steps.size(); i++) {
      Step load = steps.get(i);
      Step store = steps.get(i + 1);
      if (load.instruction().shape().isPointer()
          && store.ran(Opcode.STORE)
          && Origins.isAssignment(store)
          && !store.instruction().operand(0).shape().isPointer()) {
        String written = store.instruction().place().brief();
        return Optional.of(
            new Confusion(
                load, "a number that was stored at %s is read as a pointer".formatted(written)));
      }
    }
    return Optional.empty();
  }
}
