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
  private static final int MUST_TAIL = 2;
  private static final int EQUAL = 32;
  private static final int NOT_EQUAL = 33;
  private static final List<Integer> DIVISION_OPCODES = List.of(14, 15, 17, 18);
  private static final int FUNCTION_ITSELF = -1;

  /** The classes of value that faultline tells apart. */
  public enum Kind {
    FUNCTION("Function"),
    GLOBAL("GlobalVariable"),
    ALIAS("GlobalAlias"),
    INTEGER("ConstantInt"),
    EXPRESSION("ConstantExpr"),
    ALLOCA("AllocaInst"),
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
    return owner.readName(length -> owner.llvm.call("GetValueName2", handle, length));
  }

  public void rename(String name) {
    owner.llvm.call("SetValueName2", handle, owner.text(name), name.getBytes(UTF_8).length);
  }

  public void replaceUsesWith(Value other) {
    owner.llvm.call("ReplaceAllUsesWith", handle, other.handle);
  }

  public Value operand(int index) {
    return owner.value(owner.llvm.call("GetOperand", handle, index));
  }

  public void setOperand(int index, Value other) {
    owner.llvm.call("SetOperand", handle, index, other.handle);
  }

  /** The instructions that have it as an operand. */
  public List<Value> users() {
    return owner.chain(
        get("GetFirstUse"), "GetNextUse", use -> owner.value(owner.llvm.call("GetUser", use)));
  }

  /** Makes this instruction use {@code other} wherever it used {@code old}. */
  public void replaceOperand(Value old, Value other) {
    List<Value> operands = operands();
    IntStream.range(0, operands.size())
        .filter(i -> operands.get(i).equals(old))
        .forEach(i -> setOperand(i, other));
  }

  /** The instruction after this one in its block. */
  public Value next() {
    return owner.value(get("GetNextInstruction"));
  }

  /** Whether it is a call that nothing may follow but the return. */
  public boolean mustEndFunction() {
    return is(Kind.CALL) && (int) get("GetTailCallKind") == MUST_TAIL;
  }

  /** Its width if it is an integer, else 0. */
  public int bits() {
    return type().isInteger() ? type().bits() : 0;
  }

  public boolean isPointer() {
    return type().isPointer();
  }

  /** Of an integer constant of up to 64 bits. */
  public long unsignedValue() {
    return get("ConstIntGetZExtValue");
  }

  /** What it points to, if that is a constant string. */
  public Optional<byte[]> constantBytes() {
    return is(Kind.GLOBAL) && isReadOnly() ? initialiser().flatMap(Value::bytes) : Optional.empty();
  }

  /** Of a comparison: whether it asks only for equality. */
  public boolean testsEquality() {
    return predicate() == EQUAL || predicate() == NOT_EQUAL;
  }

  /** Of an instruction: whether it divides integers, or takes their remainder. */
  public boolean isDivision() {
    return DIVISION_OPCODES.contains(opcode());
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

  /** Of a function: the size of the structure that a parameter copies into memory, or 0. */
  public long copiedBytes(int parameter) {
    long byValue =
        owner.llvm.call("GetEnumAttributeAtIndex", handle, parameter + 1, attribute("byval"));
    return byValue == 0
        ? 0
        : new Type(owner, owner.llvm.call("GetTypeAttributeValue", byValue)).size();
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

  public Type type() {
    return new Type(owner, get("TypeOf"));
  }

  /** The type of what a global or an alloca holds, or that a getelementptr steps over. */
  public Type contentType() {
    String getter =
        is(Kind.GLOBAL)
            ? "GlobalGetValueType"
            : is(Kind.ALLOCA) ? "GetAllocatedType" : "GetGEPSourceElementType";
    return new Type(owner, get(getter));
  }

  /** Of an instruction or a constant expression, as llvm-c/Core.h numbers it. */
  public int opcode() {
    return (int) get(is(Kind.EXPRESSION) ? "GetConstOpcode" : "GetInstructionOpcode");
  }

  /** Of an integer comparison, as llvm-c/Core.h numbers it. */
  public int predicate() {
    return (int) get("GetICmpPredicate");
  }

  /** Of an addition, subtraction, multiplication or left shift: whether C took it as signed. */
  public boolean hasNoSignedWrap() {
    return (int) get("GetNSW") != 0;
  }

  public List<Value> operands() {
    return IntStream.range(0, (int) get("GetNumOperands")).mapToObj(this::operand).toList();
  }

  /** Of a phi: where each operand comes from. */
  public List<Block> incomingBlocks() {
    return IntStream.range(0, (int) get("CountIncoming"))
        .mapToObj(i -> new Block(owner, owner.llvm.call("GetIncomingBlock", handle, i)))
        .toList();
  }

  /** Of an extractvalue: how many bytes into its operand the result lies. */
  public long memberOffset() {
    Type at = operand(0).type();
    long offset = 0;
    for (int index : IrModule.readInts(get("GetIndices"), (int) get("GetNumIndices"))) {
      offset += at.offsetOf(index);
      at = at.element(index);
    }
    return offset;
  }

  /** Of a conditional branch; empty for a jump. */
  public Optional<Value> condition() {
    return owner.valueIfAny((int) get("IsConditional") != 0 ? get("GetCondition") : 0);
  }

  /** Of a global. */
  public Optional<Value> initialiser() {
    return owner.valueIfAny(get("GetInitializer"));
  }

  /** Of a global: whether the program cannot change it. */
  public boolean isReadOnly() {
    return (int) get("IsGlobalConstant") != 0;
  }

  /** Of a constant array or structure. */
  public Value element(int index) {
    return owner.value(owner.llvm.call("GetAggregateElement", handle, index));
  }

  /** Of a constant: whether all its bits are 0. */
  public boolean isZero() {
    return (int) get("IsNull") != 0;
  }

  /** Of a constant: its bytes, if it is an array of them. */
  public Optional<byte[]> bytes() {
    return is(Kind.ARRAY) && (int) get("IsConstantString") != 0
        ? Optional.of(owner.readBytes(size -> owner.llvm.call("GetAsString", handle, size)))
        : Optional.empty();
  }

  private long get(String getter) {
    return owner.llvm.call(getter, handle);
  }
}
