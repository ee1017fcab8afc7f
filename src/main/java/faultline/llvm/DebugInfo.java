package faultline.llvm;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Ties a live module's values to the source: their positions and their variables. */
public final class DebugInfo {
  private static final int GLOBAL_VARIABLE_EXPRESSION = 7;
  private static final int LABEL_RECORD = 0;
  private static final int LAST_WITH_INTRINSICS = 20;

  private final IrModule owner;
  private final Llvm llvm;
  private final MemorySegment scratch;
  private final Map<Long, String> files = new HashMap<>();

  public DebugInfo(IrModule owner) {
    this.owner = owner;
    llvm = owner.llvm;
    scratch = owner.slots(3);
  }

  /** Of an instruction, a function or a global; 0 if it has none. */
  public int line(Value value) {
    return llvm.callInt("GetDebugLocLine", value.handle());
  }

  public int column(Value instruction) {
    return llvm.callInt("GetDebugLocColumn", instruction.handle());
  }

  /** The absolute path, for a value that has a line. */
  public String file(Value value) {
    return files.computeIfAbsent(
        llvm.call("GetDebugLocFilename", value.handle(), scratch.address()),
        _ -> Path.of(text("Directory", value)).resolve(text("Filename", value)).normalize() + "");
  }

  private String text(String part, Value value) {
    return owner.readName(length -> llvm.call("GetDebugLoc" + part, value.handle(), length));
  }

  public Optional<DebugNode> ofFunction(Value function) {
    long node = llvm.call("GetSubprogram", function.handle());
    return node == 0 ? Optional.empty() : Optional.of(new DebugNode(owner, node));
  }

  public Optional<DebugNode> ofGlobal(Value global) {
    long entries = llvm.call("GlobalCopyAllMetadata", global.handle(), scratch.address());
    Optional<DebugNode> found = Optional.empty();
    for (int i = 0; i < scratch.get(JAVA_LONG, 0); i++) {
      long node = llvm.call("ValueMetadataEntriesGetMetadata", entries, i);
      if (llvm.callInt("GetMetadataKind", node) == GLOBAL_VARIABLE_EXPRESSION) {
        long variable = llvm.call("DIGlobalVariableExpressionGetVariable", node);
        found = Optional.of(new DebugNode(owner, variable));
      }
    }
    llvm.call("DisposeValueMetadataEntries", entries);
    return found;
  }

  /**
   * The variable that lives at each alloca or parameter. LLVM 21 has no way to ask: it has dropped
   * the intrinsics, and cannot yet read the records that replace them.
   */
  public Map<Value, DebugNode> locals() {
    Map<Value, DebugNode> variables = new HashMap<>();
    llvm.call("GetVersion", scratch.address(), 0, 0);
    if (llvm.has("DbgVariableRecordGetValue")) {
      owner.instructions().forEach(instruction -> readRecords(instruction, variables));
    } else if (scratch.get(JAVA_INT, 0) <= LAST_WITH_INTRINSICS) {
      llvm.call("SetIsNewDbgInfoFormat", owner.module, 0);
      owner.instructions().forEach(instruction -> readIntrinsic(instruction, variables));
      llvm.call("SetIsNewDbgInfoFormat", owner.module, 1);
    }
    return variables;
  }

  private void readRecords(Value instruction, Map<Value, DebugNode> variables) {
    long first = llvm.call("GetFirstDbgRecord", instruction.handle());
    for (long record : owner.chain(first, "GetNextDbgRecord", Long::valueOf)) {
      if (llvm.callInt("DbgRecordGetKind", record) != LABEL_RECORD) {
        variables.put(
            owner.value(llvm.call("DbgVariableRecordGetValue", record, 0)),
            new DebugNode(owner, llvm.call("DbgVariableRecordGetVariable", record)));
      }
    }
  }

  private void readIntrinsic(Value call, Map<Value, DebugNode> variables) {
    if (llvm.call("IsADbgDeclareInst", call.handle()) != 0
        && llvm.callInt("GetMDNodeNumOperands", call.operand(0).handle()) == 1) {
      long variable = llvm.call("ValueAsMetadata", call.operand(1).handle());
      variables.put(call.operand(0).operand(0), new DebugNode(owner, variable));
    }
  }
}
