package faultline.harness;

import faultline.llvm.DebugNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A type as a caller has to spell it. The analyses' model looks through the typedefs and qualifiers
 * that matter here.
 *
 * @param spelling as in the source, such as {@code const Bytef *}
 * @param name of what lies behind all typedefs, such as {@code unsigned char}
 * @param size in bytes; 0 for a structure whose members are hidden
 * @param target of a pointer or a reference
 */
record CType(
    Sort sort, String spelling, String name, long size, boolean constant, @Nullable CType target) {
  enum Sort {
    VOID,
    NUMBER,
    ENUMERATION,
    STRUCTURE,
    POINTER,
    REFERENCE
  }

  static final CType VOID = new CType(Sort.VOID, "void", "void", 0, false, null);

  // DWARF's tags.
  private static final int CLASS = 0x02;
  private static final int ENUMERATION = 0x04;
  private static final int POINTER = 0x0f;
  private static final int REFERENCE = 0x10;
  private static final int STRUCT = 0x13;
  private static final int SUBROUTINE = 0x15;
  private static final int TYPEDEF = 0x16;
  private static final int UNION = 0x17;
  private static final int BASIC = 0x24;
  private static final int CONST = 0x26;
  private static final int RVALUE_REFERENCE = 0x42;

  static CType of(Optional<DebugNode> node, boolean cxx) {
    return node.map(it -> of(it, cxx)).orElse(VOID);
  }

  private static CType of(DebugNode node, boolean cxx) {
    return switch (node.tag()) {
      case BASIC -> new CType(Sort.NUMBER, node.name(), node.name(), node.size(), false, null);
      case ENUMERATION -> tagged(Sort.ENUMERATION, "enum ", node, cxx);
      case STRUCT, CLASS -> tagged(Sort.STRUCTURE, "struct ", node, cxx);
      case UNION -> tagged(Sort.STRUCTURE, "union ", node, cxx);
      case POINTER -> indirect(Sort.POINTER, "*", of(node.type(), cxx));
      case REFERENCE -> indirect(Sort.REFERENCE, "&", of(node.type(), cxx));
      case RVALUE_REFERENCE -> indirect(Sort.REFERENCE, "&&", of(node.type(), cxx));
      case SUBROUTINE -> VOID;
      case TYPEDEF -> of(node.type(), cxx).named(publicName(node));
      case CONST -> of(node.type(), cxx).asConstant();
      default -> of(node.type(), cxx);
    };
  }

  private static CType tagged(Sort sort, String keyword, DebugNode node, boolean cxx) {
    String name = publicName(node);
    return new CType(sort, cxx ? name : keyword + name, name, node.size(), false, null);
  }

  /** Without the inline namespaces of the C++ libraries. */
  private static String publicName(DebugNode node) {
    return node.qualifiedName().replaceAll("\\bstd::__(cxx11|1)::", "std::");
  }

  private static CType indirect(Sort sort, String sign, CType target) {
    String spelling = target.declaring(sign);
    return new CType(sort, spelling, spelling, Long.BYTES, false, target);
  }

  private CType named(String alias) {
    return new CType(sort, alias, name.isEmpty() ? alias : name, size, constant, target);
  }

  private CType asConstant() {
    String qualified = sort == Sort.POINTER ? spelling : "const " + spelling;
    return new CType(sort, qualified, name, size, true, target);
  }

  /** Such as {@code char *text}. */
  String declaring(String variable) {
    return (spelling.matches(".*[*&]") ? spelling + variable : spelling + " " + variable).strip();
  }

  /** For a variable that the harness sets. */
  CType mutable() {
    return new CType(
        sort, spelling.replaceFirst("^const (?!.*\\*)", ""), name, size, false, target);
  }

  /** What a pointer or reference leads to; any other type is its own. */
  CType pointee() {
    return target == null ? this : target;
  }

  boolean is(Sort other) {
    return sort == other;
  }

  boolean pointsTo(Sort other) {
    return is(Sort.POINTER) && pointee().is(other);
  }

  boolean pointsToBytes() {
    return pointsTo(Sort.NUMBER) && pointee().size == 1 && !pointee().name.matches("_?[Bb]ool");
  }

  /** Wide enough to hold a length. */
  boolean isInteger() {
    return is(Sort.NUMBER) && size >= Short.BYTES && !name.matches(".*(float|double)");
  }

  /** Whether it is this class of the C++ library, or a reference to it. */
  boolean isStandard(String template) {
    return !is(Sort.POINTER)
        && pointee().name.matches("std::" + template + "<(unsigned )?char\\b.*");
  }

  /** A type that is passed the same way and needs no header. None for a structure by value. */
  Optional<CType> erased() {
    return switch (sort) {
      case VOID -> Optional.of(VOID);
      case NUMBER -> Optional.of(new CType(sort, name, name, size, constant, null));
      case ENUMERATION -> Optional.of(new CType(Sort.NUMBER, "int", "int", size, false, null));
      case POINTER -> {
        CType to = pointee().erased().orElse(VOID);
        yield Optional.of(indirect(sort, "*", pointee().constant ? to.asConstant() : to));
      }
      case STRUCTURE, REFERENCE -> Optional.empty();
    };
  }
}
