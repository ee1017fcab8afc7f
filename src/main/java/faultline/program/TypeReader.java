package faultline.program;

import faultline.llvm.DebugNode;
import faultline.program.SourceType.BitField;
import faultline.program.SourceType.Field;
import faultline.program.SourceType.Pointer;
import faultline.program.SourceType.Struct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns one unit's debug information on variables into {@link SourceType}s. */
final class TypeReader {
  // DWARF's tags.
  private static final int ARRAY = 0x01;
  private static final int CLASS = 0x02;
  private static final int MEMBER = 0x0d;
  private static final int POINTER = 0x0f;
  private static final int REFERENCE = 0x10;
  private static final int STRUCT = 0x13;
  private static final int TYPEDEF = 0x16;
  private static final int UNION = 0x17;
  private static final int BASE_CLASS = 0x1c;
  private static final int BASIC = 0x24;
  private static final int RVALUE_REFERENCE = 0x42;
  private static final int STATIC_MEMBER_FLAG = 1 << 12;
  private static final int BIT_FIELD_FLAG = 1 << 19;

  /** The C API does not give a basic type's encoding. */
  private static final Pattern UNSIGNED = Pattern.compile("unsigned|[Bb]ool|char\\d+_t");

  private final Map<DebugNode, SourceType> known = new HashMap<>();
  private final Map<String, Struct> structs = new HashMap<>();

  /** Followed afterwards, so that a chain of pointers is no chain of calls. */
  private final Deque<Map.Entry<Pointer, DebugNode>> pointers = new ArrayDeque<>();

  Variable variable(DebugNode node) {
    SourceType type = typeOf(node);
    while (!pointers.isEmpty()) {
      Map.Entry<Pointer, DebugNode> next = pointers.pop();
      next.getKey().target = typeOf(next.getValue());
    }
    return new Variable(node.name(), type, node.line());
  }

  /** Those met so far, by their own names and their typedefs'. */
  Map<String, Struct> structs() {
    return Map.copyOf(structs);
  }

  private SourceType typeOf(DebugNode node) {
    return node.type().map(this::read).orElse(SourceType.UNKNOWN);
  }

  private SourceType read(DebugNode node) {
    SourceType type = known.get(node);
    if (type == null) {
      type = translate(node);
      known.put(node, type);
    }
    return type;
  }

  private SourceType translate(DebugNode node) {
    return switch (node.tag()) {
      case BASIC -> new SourceType.Scalar(node.size(), !UNSIGNED.matcher(node.name()).find());
      case POINTER, REFERENCE, RVALUE_REFERENCE -> {
        Pointer pointer = new Pointer(node.tag() != POINTER);
        pointers.push(Map.entry(pointer, node));
        yield pointer;
      }
      case ARRAY -> new SourceType.Array(typeOf(node), node.size());
      case STRUCT, CLASS, UNION -> named(node, struct(node));
      case TYPEDEF -> named(node, typeOf(node));
      default -> typeOf(node);
    };
  }

  private Struct struct(DebugNode node) {
    List<Field> fields = new ArrayList<>();
    List<BitField> bitFields = new ArrayList<>();
    for (DebugNode member : node.members()) {
      if (member.tag() == MEMBER && (member.flags() & BIT_FIELD_FLAG) != 0) {
        bitFields.add(new BitField(member.name(), member.offsetInBits()));
      } else if ((member.tag() == MEMBER || member.tag() == BASE_CLASS)
          && (member.flags() & STATIC_MEMBER_FLAG) == 0) {
        fields.add(new Field(member.name(), member.offsetInBits() / Byte.SIZE, typeOf(member)));
      }
    }
    return new Struct(node.name(), node.size(), List.copyOf(fields), List.copyOf(bitFields));
  }

  private SourceType named(DebugNode node, SourceType type) {
    if (type instanceof Struct struct && struct.size() > 0 && !node.name().isEmpty()) {
      structs.putIfAbsent(node.name(), struct);
    }
    return type;
  }
}
