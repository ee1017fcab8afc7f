package faultline.program;

import static java.util.Objects.requireNonNull;

import faultline.llvm.Block;
import faultline.llvm.DebugInfo;
import faultline.llvm.DebugNode;
import faultline.llvm.IrModule;
import faultline.llvm.Type;
import faultline.llvm.Value;
import faultline.model.Place;
import faultline.program.Instruction.Position;
import faultline.program.Shape.Sort;
import faultline.toolchain.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies a live module into the model. */
final class UnitReader {
  private static final Position NOWHERE = new Position("", 0, 0);

  private final IrModule module;
  private final UnitCode code;
  private final DebugInfo debug;
  private final Map<Value, DebugNode> locals;
  private final TypeReader types = new TypeReader();
  private final ConstantReader constants = new ConstantReader();
  private final Map<Type, Shape> shapes = new HashMap<>();
  private final List<Instruction> instructions = new ArrayList<>();

  // Of the procedure being read.
  private Map<Block, BasicBlock> blocks = Map.of();
  private Map<Value, Operand> values = Map.of();

  UnitReader(Unit unit, IrModule module) {
    this.module = module;
    code = new UnitCode(unit);
    debug = new DebugInfo(module);
    locals = debug.locals();
  }

  UnitCode read() {
    Map<Value, Procedure> procedures = new LinkedHashMap<>();
    Map<Value, Global> globals = new LinkedHashMap<>();
    module.functions().forEach(function -> procedures.put(function, procedure(function)));
    module.globals().forEach(global -> globals.put(global, global(global)));
    procedures.forEach(constants::define);
    globals.forEach(constants::define);
    globals.forEach((value, global) ->
        value.initialiser().ifPresent(it -> global.initialiser = constants.read(it)));
    procedures.forEach(this::readBody);

    Map<String, Symbol> exports = new HashMap<>();
    for (Value named :
        Stream.of(procedures.keySet(), globals.keySet(), module.aliases())
            .flatMap(some -> some.stream())
            .toList()) {
      if (!named.isLocal()
          && constants.read(named) instanceof Constant.Address(Symbol symbol, _)
          && symbol.isDefined()) {
        exports.put(named.name(), symbol);
      }
    }
    code.exports = exports;
    code.procedures = List.copyOf(procedures.values());
    code.globals = List.copyOf(globals.values());
    code.instructions = List.copyOf(instructions);
    code.structs = types.structs();
    return code;
  }

  private Procedure procedure(Value function) {
    String name =
        debug
            .ofFunction(function)
            .map(DebugNode::qualifiedName)
            .filter(it -> !it.isEmpty())
            .orElse(null);
    return new Procedure(code, function.name(), function.isLocal(), place(function, name));
  }

  private Global global(Value value) {
    long size = value.contentType().size();
    return new Global(
        new Global.Head(
            value.name(), !value.isDeclaration(), value.isLocal(), value.isReadOnly(), size),
        debug.ofGlobal(value).map(types::variable).filter(it -> !it.name().isEmpty()).orElse(null),
        place(value, null));
  }

  private Place place(Value value, @Nullable String function) {
    int line = debug.line(value);
    return line == 0
        ? new Place(null, null, function)
        : new Place(debug.file(value), line, function);
  }

  private void readBody(Value function, Procedure procedure) {
    if (function.isDeclaration()) {
      return;
    }
    blocks = new LinkedHashMap<>();
    values = new HashMap<>();
    List<Parameter> parameters = new ArrayList<>();
    for (Value value : function.parameters()) {
      int index = parameters.size();
      long copied = function.copiedBytes(index);
      parameters.add(new Parameter(procedure, index, shape(value), variable(value), copied));
      values.put(value, parameters.getLast());
    }
    procedure.parameters = List.copyOf(parameters);

    // Operands and successors can lie ahead, so all parts are made before any is linked.
    Map<Instruction, Value> sources = new LinkedHashMap<>();
    for (Block source : function.blocks()) {
      BasicBlock block = new BasicBlock(procedure, blocks.size());
      blocks.put(source, block);
      int first = instructions.size();
      for (Value value : source.instructions()) {
        Opcode opcode = Opcode.of(value.opcode());
        instructions.add(
            new Instruction(block, instructions.size(), opcode, shape(value), position(value)));
        values.put(value, instructions.getLast());
        sources.put(instructions.getLast(), value);
      }
      block.instructions = List.copyOf(instructions.subList(first, instructions.size()));
    }
    procedure.blocks = List.copyOf(blocks.values());
    blocks.forEach((source, block) -> block.successors = blocksOf(source.successors()));
    sources.forEach(this::link);
    findUsers(procedure);
    sources.forEach((instruction, value) -> {
      if (instruction.is(Opcode.ALLOCA)) {
        long size = value.contentType().size();
        instruction.detail = new Detail.Slot(size, variable(value), isShared(instruction, size));
      }
    });
  }

  private void link(Instruction instruction, Value value) {
    List<Value> operands =
        switch (instruction.opcode()) {
          case BRANCH -> value.condition().stream().toList();
          case SWITCH, INDIRECT_BRANCH -> List.of(value.operand(0));
          case CALL -> Stream.concat(value.arguments().stream(), value.callee().stream()).toList();
          case OFFSET -> {
            ConstantReader.Sum sum = constants.sum(value);
            instruction.detail = sum.offset();
            yield Stream.concat(Stream.of(value.operand(0)), sum.indices().stream()).toList();
          }
          default -> value.operands();
        };
    instruction.operands = List.of(operands.stream().map(this::operand).toArray(Operand[]::new));
    instruction.detail =
        switch (instruction.opcode()) {
          case LOAD -> new Detail.Access((int) value.type().storeSize());
          case STORE -> new Detail.Access((int) value.operand(0).type().storeSize());
          case ADD, SUBTRACT, MULTIPLY -> new Detail.Arithmetic(value.hasNoSignedWrap());
          case COMPARE -> Relation.of(value.predicate());
          case SWITCH -> new Detail.Cases(Arrays.stream(value.cases()).boxed().toList());
          case MEMBER -> new Detail.Member(value.memberOffset());
          case PHI -> new Detail.Incoming(blocksOf(value.incomingBlocks()));
          default -> instruction.detail;
        };
  }

  private static void findUsers(Procedure procedure) {
    Map<Instruction, List<Instruction>> users = new HashMap<>();
    for (Instruction user : procedure.instructions().toList()) {
      for (Operand operand : user.operands) {
        if (operand instanceof Instruction used) {
          users.computeIfAbsent(used, _ -> new ArrayList<>(1)).add(user);
        }
      }
    }
    users.forEach((used, list) -> used.users = List.copyOf(list));
  }

  private static boolean isShared(Instruction slot, long size) {
    return !(slot.operand(0) instanceof Constant.Int(long count, _) && count == 1)
        || size > Long.BYTES
        || !slot.users.stream().allMatch(user -> staysPrivate(slot, size, user));
  }

  private static boolean staysPrivate(Instruction slot, long size, Instruction user) {
    return switch (user.opcode()) {
      case LOAD -> user.accessSize() == size;
      case STORE -> user.accessSize() == size && !slot.equals(user.operand(0));
      default -> user.marksLifetime();
    };
  }

  private Operand operand(Value value) {
    Operand local = values.get(value);
    return local != null ? local : constants.read(value);
  }

  private List<BasicBlock> blocksOf(List<Block> sources) {
    return sources.stream().map(source -> requireNonNull(blocks.get(source))).toList();
  }

  private @Nullable Variable variable(Value value) {
    DebugNode node = locals.get(value);
    return node == null ? null : types.variable(node);
  }

  private Position position(Value value) {
    int line = debug.line(value);
    return line == 0 ? NOWHERE : new Position(debug.file(value), line, debug.column(value));
  }

  private Shape shape(Value value) {
    return shapes.computeIfAbsent(value.type(), UnitReader::shape);
  }

  private static Shape shape(Type type) {
    if (type.isPointer()) {
      return Shape.POINTER;
    } else if (type.isFloating()) {
      return new Shape(Sort.FLOATING, type.bits());
    } else if (type.isInteger() && type.bits() <= Long.SIZE) {
      return new Shape(Sort.INTEGER, type.bits());
    }
    return type.isVoid() ? Shape.VOID : Shape.OTHER;
  }
}
