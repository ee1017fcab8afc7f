package faultline.llvm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One node of a live module's debug information: a variable, a type, a member or a function.
 *
 * <p>The C API has no getter for most links between nodes, and their places among a node's operands
 * move from release to release. So a link is known by the kind of node that it leads to.
 */
public record DebugNode(IrModule owner, long handle) {
  // From LLVMMetadataKind in llvm-c/DebugInfo.h.
  private static final int STRING = 0;
  private static final int TUPLE = 4;
  private static final int BASIC_TYPE = 11;
  private static final int COMPOSITE_TYPE = 13;
  private static final int SUBROUTINE_TYPE = 14;
  private static final int FILE = 15;
  private static final int UNIT = 16;
  private static final int LOCAL_VARIABLE = 25;

  /** File, scope and name come first, in some order. */
  private static final int HEAD = 3;

  /** Its DWARF tag. */
  public int tag() {
    return owner.llvm.callInt("GetDINodeTag", handle) & 0xffff;
  }

  /** Empty if it has none. */
  public String name() {
    for (DebugNode operand : operands(0, HEAD)) {
      if (operand.kind() == STRING) {
        return owner.readName(size -> owner.llvm.call("GetMDString", operand.asValue(), size));
      }
    }
    return "";
  }

  /** The class, namespace or function that it lies in. */
  public Optional<DebugNode> scope() {
    return operands(0, HEAD).stream()
        .filter(node -> !List.of(STRING, FILE, UNIT).contains(node.kind()))
        .findFirst();
  }

  /** With its scopes, such as {@code Parser::next}. Empty if neither it nor they have a name. */
  public String qualifiedName() {
    String outer = scope().map(DebugNode::qualifiedName).orElse("");
    return outer.isEmpty() || name().isEmpty() ? outer + name() : outer + "::" + name();
  }

  /** A variable's or member's type, or the one that a type derives from. Empty for void. */
  public Optional<DebugNode> type() {
    return operands(HEAD, Integer.MAX_VALUE).stream().filter(DebugNode::isType).findFirst();
  }

  /** The members and base classes of a structure. */
  public List<DebugNode> members() {
    return operands(HEAD, Integer.MAX_VALUE).stream()
        .filter(node -> node.kind() == TUPLE)
        .limit(1)
        .flatMap(tuple -> tuple.operands(0, Integer.MAX_VALUE).stream())
        .filter(DebugNode::isType)
        .toList();
  }

  /** Of a function: the type of its result, empty for void, then those of its parameters. */
  public List<Optional<DebugNode>> signature() {
    return linked(SUBROUTINE_TYPE)
        .flatMap(type -> type.linked(TUPLE))
        .findFirst()
        .map(types -> types.slots(0, Integer.MAX_VALUE))
        .orElse(List.of());
  }

  /** Of a function compiled for optimising: its parameters in order, then its other variables. */
  public List<DebugNode> variables() {
    return linked(TUPLE)
        .flatMap(tuple -> tuple.operands(0, Integer.MAX_VALUE).stream())
        .filter(node -> node.kind() == LOCAL_VARIABLE)
        .toList();
  }

  private Stream<DebugNode> linked(int kind) {
    return operands(HEAD, Integer.MAX_VALUE).stream().filter(node -> node.kind() == kind);
  }

  /** Of a type or a member, in bytes. */
  public long size() {
    return owner.llvm.call("DITypeGetSizeInBits", handle) / Byte.SIZE;
  }

  /** Of a variable. */
  public int line() {
    return owner.llvm.callInt("DIVariableGetLine", handle);
  }

  /** Of a member. */
  public long offsetInBits() {
    return owner.llvm.call("DITypeGetOffsetInBits", handle);
  }

  /** Of a member, as LLVMDIFlags in llvm-c/DebugInfo.h. */
  public int flags() {
    return owner.llvm.callInt("DITypeGetFlags", handle);
  }

  private boolean isType() {
    return kind() >= BASIC_TYPE && kind() <= COMPOSITE_TYPE;
  }

  private int kind() {
    return owner.llvm.callInt("GetMetadataKind", handle);
  }

  private long asValue() {
    return owner.llvm.call("MetadataAsValue", owner.context, handle);
  }

  /** Those in the range that are set. */
  private List<DebugNode> operands(int from, int to) {
    return slots(from, to).stream().flatMap(Optional::stream).toList();
  }

  private List<Optional<DebugNode>> slots(int from, int to) {
    long node = asValue();
    int count = owner.llvm.callInt("GetMDNodeNumOperands", node);
    MemorySegment slots = owner.slots(count);
    owner.llvm.call("GetMDNodeOperands", node, slots.address());
    List<Optional<DebugNode>> operands = new ArrayList<>();
    for (int i = from; i < Math.min(to, count); i++) {
      long operand = slots.getAtIndex(JAVA_LONG, i);
      operands.add(
          operand == 0
              ? Optional.empty()
              : Optional.of(new DebugNode(owner, owner.llvm.call("ValueAsMetadata", operand))));
    }
    return operands;
  }
}
