package faultline.llvm;

/** A type of a live {@link IrModule}. */
public record Type(IrModule owner, long handle) {
  // From LLVMTypeKind in llvm-c/Core.h.
  private static final int VOID = 0;
  private static final int FLOAT = 2;
  private static final int DOUBLE = 3;
  private static final int INTEGER = 8;
  private static final int STRUCT = 10;
  private static final int ARRAY = 11;
  private static final int POINTER = 12;

  public boolean isVoid() {
    return kind() == VOID;
  }

  public boolean isInteger() {
    return kind() == INTEGER;
  }

  public boolean isPointer() {
    return kind() == POINTER;
  }

  /** Whether it is C's {@code float} or {@code double}. */
  public boolean isFloating() {
    return kind() == FLOAT || kind() == DOUBLE;
  }

  public boolean isStruct() {
    return kind() == STRUCT;
  }

  public boolean isArray() {
    return kind() == ARRAY;
  }

  /** The width of an integer, a pointer or a floating-point number. */
  public int bits() {
    return (int) owner.llvm.call("SizeOfTypeInBits", owner.layout(), handle);
  }

  /** The bytes from one to the next in an array; 0 if it is only declared. */
  public long size() {
    return isSized() ? owner.llvm.call("ABISizeOfType", owner.layout(), handle) : 0;
  }

  /** The bytes that a load or store of it touches. */
  public long storeSize() {
    return owner.llvm.call("StoreSizeOfType", owner.layout(), handle);
  }

  /** How many members a structure has, or elements an array. */
  public long length() {
    return isStruct()
        ? owner.llvm.callInt("CountStructElementTypes", handle)
        : owner.llvm.call("GetArrayLength2", handle);
  }

  /** Of a structure, an array or a vector. */
  public Type element(long index) {
    String getter = isStruct() ? "StructGetTypeAtIndex" : "GetElementType";
    return new Type(owner, owner.llvm.call(getter, handle, index));
  }

  public long offsetOf(long index) {
    return isStruct()
        ? owner.llvm.call("OffsetOfElement", owner.layout(), handle, index)
        : index * element(0).size();
  }

  /** Of a structure, such as {@code struct.node}; empty if it has none. */
  public String name() {
    long name = isStruct() ? owner.llvm.call("GetStructName", handle) : 0;
    return name == 0 ? "" : IrModule.readText(name);
  }

  private boolean isSized() {
    return owner.llvm.callInt("TypeIsSized", handle) != 0;
  }

  private int kind() {
    return owner.llvm.callInt("GetTypeKind", handle);
  }
}
