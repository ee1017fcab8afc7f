package faultline.options.code;

import faultline.program.Code;
import faultline.program.Constant;
import faultline.program.Detail;
import faultline.program.Global;
import faultline.program.Instruction;
import faultline.program.Operand;
import faultline.program.SourceType;
import faultline.program.UnitCode;
import faultline.program.Variable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which {@link Cell} an address is. */
public final class Cells {
  private final Code code;
  private final Map<UnitCode, Map<String, Optional<SourceType.Struct>>> structs = new HashMap<>();

  public Cells(Code code) {
    this.code = code;
  }

  /** Null for what a plain pointer points to. */
  public @Nullable Cell of(Operand address) {
    Operand base = address;
    long offset = 0;
    while (base instanceof Instruction step && step.detail() instanceof Detail.Offset detail) {
      offset += detail.constant();
      SourceType.Struct struct = struct(step.procedure().unit(), detail.over());
      Cell member = struct == null ? null : memberOf(struct, offset);
      if (member != null) {
        return member;
      }
      base = step.operand(0);
    }
    return in(base, offset);
  }

  /** The cell {@code offset} bytes into an alloca or a global. */
  public @Nullable Cell in(Operand owner, long offset) {
    if (owner instanceof Constant.Address(Global declared, long more)) {
      return code.definition(declared) instanceof Global global
              && global.variable() != null
              && !global.isReadOnly()
          ? in(new Constant.Address(global, 0), global.variable(), offset + more)
          : null;
    }
    return owner instanceof Instruction slot && slot.detail() instanceof Detail.Slot detail
        ? in(slot, detail.variable(), offset)
        : null;
  }

  /** Clang describes a class only in the unit that has its constructor or first virtual member. */
  private SourceType.@Nullable Struct struct(UnitCode unit, String name) {
    if (name.isEmpty() || name.contains("std::") || name.contains("<")) {
      return null;
    }
    return structs
        .computeIfAbsent(unit, _ -> new HashMap<>())
        .computeIfAbsent(
            name,
            _ ->
                Stream.concat(
                        Stream.of(unit), unit.unit().cxx() ? code.units().stream() : Stream.empty())
                    .flatMap(any -> any.struct(name).stream())
                    .filter(struct -> !struct.fields().isEmpty())
                    .findFirst())
        .orElse(null);
  }

  private static Cell in(Operand owner, @Nullable Variable variable, long offset) {
    if (variable == null) {
      return new Cell.Whole(owner, 0, "");
    }
    Cell member = memberOf(variable.type(), offset);
    if (member != null) {
      return member;
    }
    long size =
        variable.type() instanceof SourceType.Array(SourceType element, _) ? element.size() : 0;
    return size == 0 || offset < size
        ? new Cell.Whole(owner, 0, variable.name())
        : new Cell.Whole(owner, offset / size, "%s[%d]".formatted(variable.name(), offset / size));
  }

  /** The innermost member at {@code offset}. A template, such as a string, is taken as a whole. */
  private static @Nullable Cell memberOf(SourceType type, long offset) {
    if (type instanceof SourceType.Array(SourceType element, _)) {
      return memberOf(element, offset);
    }
    if (type instanceof SourceType.Struct struct
        && struct.size() > 0
        && !struct.name().contains("<")) {
      long within = Math.floorMod(offset, struct.size());
      for (SourceType.Field field : struct.fields()) {
        if (within >= field.offset() && within < field.offset() + field.type().size()) {
          Cell inner = memberOf(field.type(), within - field.offset());
          return inner != null || field.name().isEmpty()
              ? inner
              : new Cell.Member(struct.name(), struct.size(), field.name());
        }
      }
    }
    return null;
  }
}
