package faultline.llvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A function, instruction or constant of a live {@link IrModule}. */
public record Value(IrModule owner, long handle) {
  // From the enumerations in llvm-c/Core.h, whose values are stable.
  static final int PRIVATE_LINKAGE = 9;
  private static final int AVAILABLE_EXTERNALLY_LINKAGE = 1;
  private static final int INTERNAL_LINKAGE = 8;
  private static final int INTEGER_TYPE = 8;
  private static final int POINTER_TYPE = 12;
  private static final int EQUAL = 32;
  private static final int NOT_EQUAL = 33;
  private static final List<Integer> DIVISION_OPCODES = List.of(14, 15, 17, 18);
  private static final int FUNCTION_ITSELF = -1;

  /** The classes of value that faultline tells apart. */
  public enum Kind {
    FUNCTION("Function"),
    GLOBAL("GlobalVariable"),
    INTEGER("ConstantInt"),
    ARRAY("ConstantDataSequential"),
    ASSEMBLY("InlineAsm"),
    CALL("CallInst"),
    INVOKE("InvokeInst"),
    BULK_MEMORY("MemIntrinsic"),
    COMPARISON("ICmpInst"),
    SELECT("SelectInst"),
    SWITCH("SwitchInst"),
    PHI("PHINode"),
    LANDING_PAD("LandingPadInst");

    private final String test;

    Kind(String llvmClass) {
      test = "IsA" + llvmClass;
    }
  }

  public boolean is(Kind kind) {
    return get(kind.test) != 0;
  }

  public String name() {
    return new String(
        owner.readBytes(length -> owner.llvm.call("GetValueName2", handle, length)), UTF_8);
  }

  public void rename(String name) {
    owner.llvm.call("SetValueName2", handle, owner.text(name), name.getBytes(UTF_8).length);
  }

  public boolean isUsed() {
    return get("GetFirstUse") != 0;
  }

  public void replaceUsesWith(Value other) {
    owner.llvm.call("ReplaceAllUsesWith", handle, other.handle);
  }

  public Value operand(int index) {
    return owner.value(owner.llvm.call("GetOperand", handle, index));
  }

  /** Its width if it is an integer, else 0. */
  public int bits() {
    return typeKind() == INTEGER_TYPE ? owner.llvm.callInt("GetIntTypeWidth", type()) : 0;
  }

  public boolean isPointer() {
    return typeKind() == POINTER_TYPE;
  }

  /** Of an integer constant of up to 64 bits. */
  public long unsignedValue() {
    return get("ConstIntGetZExtValue");
  }

  /** What it points to, if that is a constant string. */
  public Optional<byte[]> constantBytes() {
    boolean constant = is(Kind.GLOBAL) && (int) get("IsGlobalConstant") != 0;
    return owner
        .valueIfAny(constant ? get("GetInitializer") : 0)
        .filter(array -> array.is(Kind.ARRAY) && (int) array.get("IsConstantString") != 0)
        .map(array -> owner.readBytes(size -> owner.llvm.call("GetAsString", array.handle, size)));
  }

  /** Of a comparison: whether it asks only for equality. */
  public boolean testsEquality() {
    int predicate = (int) get("GetICmpPredicate");
    return predicate == EQUAL || predicate == NOT_EQUAL;
  }

  /** Of an instruction: whether it divides integers, or takes their remainder. */
  public boolean isDivision() {
    return DIVISION_OPCODES.contains((int) get("GetInstructionOpcode"));
  }

  /** Of a switch. */
  public long[] cases() {
    // LLVM 22 stopped listing the cases among the operands, and gave them a getter.
    int count = (int) get("GetNumSuccessors");
    boolean listed = (int) get("GetNumOperands") == 2 * count;
    return IntStream.range(1, count)
        .mapToObj(i -> listed ? operand(2 * i) : caseValue(i))
        .mapToLong(Value::unsignedValue)
        .toArray();
  }

  private Value caseValue(int successor) {
    return owner.value(owner.llvm.call("GetSwitchCaseValue", handle, successor));
  }

  /** What it calls, if it is a call. */
  public Optional<Value> callee() {
    return owner.valueIfAny(is(Kind.CALL) || is(Kind.INVOKE) ? get("GetCalledValue") : 0);
  }

  /** Of a call. */
  public List<Value> arguments() {
    return IntStream.range(0, (int) get("GetNumArgOperands")).mapToObj(this::operand).toList();
  }

  /** Of a function; none if it is only declared. */
  public List<Block> blocks() {
    return owner.chain(get("GetFirstBasicBlock"), "GetNextBasicBlock", b -> new Block(owner, b));
  }

  public List<Value> parameters() {
    return owner.chain(get("GetFirstParam"), "GetNextParam", owner::value);
  }

  public boolean isDeclaration() {
    return (int) get("IsDeclaration") != 0;
  }

  /** Whether other modules cannot see it, as with C's {@code static}. */
  public boolean isLocal() {
    int linkage = (int) get("GetLinkage");
    return linkage == INTERNAL_LINKAGE || linkage == PRIVATE_LINKAGE;
  }

  /** Whether its body is there only to be inlined, as that of C's {@code inline} function is. */
  public boolean isOnlyForInlining() {
    return (int) get("GetLinkage") == AVAILABLE_EXTERNALLY_LINKAGE;
  }

  public void makeLocal() {
    owner.llvm.call("SetLinkage", handle, INTERNAL_LINKAGE);
  }

  public boolean hasAttribute(String name) {
    return owner.llvm.call("GetEnumAttributeAtIndex", handle, FUNCTION_ITSELF, attribute(name))
        != 0;
  }

  public void addAttribute(String name) {
    long attribute = owner.llvm.call("CreateEnumAttribute", owner.context, attribute(name), 0);
    owner.llvm.call("AddAttributeAtIndex", handle, FUNCTION_ITSELF, attribute);
  }

  public void removeAttribute(String name) {
    owner.llvm.call("RemoveEnumAttributeAtIndex", handle, FUNCTION_ITSELF, attribute(name));
  }

  private int attribute(String name) {
    return owner.llvm.callInt("GetEnumAttributeKindForName", owner.text(name), name.length());
  }

  long type() {
    return get("TypeOf");
  }

  private int typeKind() {
    return owner.llvm.callInt("GetTypeKind", type());
  }

  private long get(String getter) {
    return owner.llvm.call(getter, handle);
  }
}
