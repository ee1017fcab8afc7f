package faultline.llvm;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;

/** One module in a context of its own. It and its values belong to the thread that parsed it. */
public final class IrModule implements AutoCloseable {
  final Llvm llvm;
  final long context;
  final long module;
  private final long builder;
  private final Arena arena = Arena.ofConfined();

  /** Parses {@code bitcode}, which must be a direct buffer. */
  public IrModule(Llvm llvm, ByteBuffer bitcode) throws IOException {
    this.llvm = llvm;
    context = llvm.call("ContextCreate");
    builder = llvm.call("CreateBuilderInContext", context);
    MemorySegment bytes = MemorySegment.ofBuffer(bitcode);
    long buffer =
        llvm.call("CreateMemoryBufferWithMemoryRange", bytes.address(), bytes.byteSize(), text(""));
    MemorySegment result = arena.allocate(JAVA_LONG, 2);
    int failed;
    try {
      // Its newer sibling reports a damaged file by ending the process.
      failed =
          llvm.callInt(
              "ParseBitcodeInContext", context, buffer, result.address(), result.address() + 8);
    } finally {
      // LLVM has only its address, and a mapping goes when its buffer is collected.
      Reference.reachabilityFence(bitcode);
    }
    llvm.call("DisposeMemoryBuffer", buffer);
    module = result.get(JAVA_LONG, 0);
    if (failed != 0) {
      throw new IOException("unreadable IR: " + readText(result.get(JAVA_LONG, 8)));
    }
  }

  public List<Value> functions() {
    return chain(llvm.call("GetFirstFunction", module), "GetNextFunction", this::value);
  }

  public List<Value> globals() {
    return chain(llvm.call("GetFirstGlobal", module), "GetNextGlobal", this::value);
  }

  /** Second names for functions and globals. */
  public List<Value> aliases() {
    return chain(llvm.call("GetFirstGlobalAlias", module), "GetNextGlobalAlias", this::value);
  }

  /** The blocks of each function that code can be added to. */
  public List<List<Block>> bodies() {
    return functions().stream()
        .filter(function -> !function.isDeclaration() && !function.hasAttribute("naked"))
        .map(Value::blocks)
        .toList();
  }

  /** Every instruction of every function. */
  public List<Value> instructions() {
    return functions().stream()
        .flatMap(function -> function.blocks().stream())
        .flatMap(block -> block.instructions().stream())
        .toList();
  }

  public boolean hasAssembly() {
    return readBytes(length -> llvm.call("GetModuleInlineAsm", module, length)).length > 0;
  }

  public void appendAssembly(String code) {
    llvm.call("AppendModuleInlineAsm", module, text(code), code.length());
  }

  /** Runs a pipeline as {@code opt -passes} writes it. */
  public void runPasses(String pipeline) {
    long options = llvm.call("CreatePassBuilderOptions");
    long error = llvm.call("RunPasses", module, text(pipeline), 0, options);
    llvm.call("DisposePassBuilderOptions", options);
    if (error != 0) {
      throw new IllegalArgumentException(readText(llvm.call("GetErrorMessage", error)));
    }
  }

  public void write(Path file) throws IOException {
    // LLVM's own way of writing a file ends the process if the disk is full.
    long buffer = llvm.call("WriteBitcodeToMemoryBuffer", module);
    try {
      MemorySegment start = MemorySegment.ofAddress(llvm.call("GetBufferStart", buffer));
      Files.write(file, start.reinterpret(llvm.call("GetBufferSize", buffer)).toArray(JAVA_BYTE));
    } finally {
      llvm.call("DisposeMemoryBuffer", buffer);
    }
  }

  public Value integer(int bits, long value) {
    return value(llvm.call("ConstInt", integerType(bits), value, 0));
  }

  /** A pointer to a new constant array of 64-bit integers. */
  public Value table(long[] values) {
    long[] elements = Arrays.stream(values).map(value -> integer(64, value).handle()).toArray();
    long array = llvm.call("ConstArray2", integerType(64), array(elements), elements.length);
    long global = llvm.call("AddGlobal", module, llvm.call("TypeOf", array), text(""));
    llvm.call("SetInitializer", global, array);
    llvm.call("SetGlobalConstant", global, 1);
    llvm.call("SetLinkage", global, Value.PRIVATE_LINKAGE);
    return value(global);
  }

  /** The function of this name, declared now if the module has none. */
  public Value function(String name) {
    return declare(name, llvm.call("FunctionType", llvm.call("VoidTypeInContext", context)));
  }

  /** Widens {@code integer} to 64 bits, just before {@code position}. */
  public Value widen(Value position, Value integer) {
    moveTo(position);
    return value(
        llvm.call("BuildIntCast2", builder, integer.handle(), integerType(64), 0, text("")));
  }

  /** Inserts a call of a function that returns nothing. */
  public void call(Value position, String function, Value... arguments) {
    long type = signature(llvm.call("VoidTypeInContext", context), arguments);
    insertCall(position, type, declare(function, type).handle(), arguments);
  }

  /**
   * Inserts a call of a function that takes {@code key} and a 64-bit value, and returns another in
   * its place. Returns that one in the type of {@code scalar}.
   */
  public Value filter(Value position, String function, long key, Value scalar) {
    Value[] arguments = {integer(64, key), scalar.isPointer() ? scalar : widen(position, scalar)};
    long type = signature(arguments[1].type().handle(), arguments);
    long result = insertCall(position, type, declare(function, type).handle(), arguments);
    return value(
        scalar.isPointer()
            ? result
            : llvm.call("BuildIntCast2", builder, result, scalar.type().handle(), 0, text("")));
  }

  /** Inserts inline assembly, which has one 64-bit output if its constraints start with one. */
  public void assembly(Value position, String code, String constraints, Value... arguments) {
    long result =
        constraints.startsWith("=") ? integerType(64) : llvm.call("VoidTypeInContext", context);
    long type = signature(result, arguments);
    long hasSideEffects = 1;
    long callee =
        llvm.call(
            "GetInlineAsm",
            type,
            text(code),
            code.length(),
            text(constraints),
            constraints.length(),
            hasSideEffects);
    insertCall(position, type, callee, arguments);
  }

  private Value declare(String name, long type) {
    long existing = llvm.call("GetNamedFunction", module, text(name));
    return value(existing != 0 ? existing : llvm.call("AddFunction", module, text(name), type));
  }

  private long signature(long result, Value... arguments) {
    long[] types = Arrays.stream(arguments).mapToLong(value -> value.type().handle()).toArray();
    return llvm.call("FunctionType", result, array(types), types.length, 0);
  }

  private long insertCall(Value position, long type, long callee, Value... arguments) {
    moveTo(position);
    long values = array(Arrays.stream(arguments).mapToLong(Value::handle).toArray());
    return llvm.call("BuildCall2", builder, type, callee, values, arguments.length, text(""));
  }

  private void moveTo(Value position) {
    llvm.call("PositionBuilderBefore", builder, position.handle());
    llvm.call(
        "SetCurrentDebugLocation2",
        builder,
        llvm.call("InstructionGetDebugLoc", position.handle()));
  }

  private long integerType(int bits) {
    return llvm.call("IntTypeInContext", context, bits);
  }

  Value value(long handle) {
    return new Value(this, handle);
  }

  Optional<Value> valueIfAny(long handle) {
    return handle == 0 ? Optional.empty() : Optional.of(value(handle));
  }

  <T> List<T> chain(long first, String next, LongFunction<T> wrap) {
    List<T> items = new ArrayList<>();
    for (long at = first; at != 0; at = llvm.call(next, at)) {
      items.add(wrap.apply(at));
    }
    return items;
  }

  long text(String text) {
    return arena.allocateFrom(text).address();
  }

  long array(long... values) {
    return arena.allocateFrom(JAVA_LONG, values).address();
  }

  /** The bytes from a getter that returns their address and stores their length. */
  byte[] readBytes(LongUnaryOperator getter) {
    MemorySegment length = arena.allocate(JAVA_LONG);
    MemorySegment start = MemorySegment.ofAddress(getter.applyAsLong(length.address()));
    return start.reinterpret(length.get(JAVA_LONG, 0)).toArray(JAVA_BYTE);
  }

  static int[] readInts(long address, int count) {
    return MemorySegment.ofAddress(address)
        .reinterpret(count * JAVA_INT.byteSize())
        .toArray(JAVA_INT);
  }

  static String readText(long address) {
    return MemorySegment.ofAddress(address).reinterpret(Long.MAX_VALUE).getString(0, ISO_8859_1);
  }

  /** The same, as text. */
  String readName(LongUnaryOperator getter) {
    return new String(readBytes(getter), UTF_8);
  }

  long layout() {
    return llvm.call("GetModuleDataLayout", module);
  }

  /** Room for {@code count} results of a getter. */
  MemorySegment slots(int count) {
    return arena.allocate(JAVA_LONG, count);
  }

  @Override
  public void close() {
    llvm.call("DisposeBuilder", builder);
    llvm.call("ContextDispose", context);
    arena.close();
  }
}
