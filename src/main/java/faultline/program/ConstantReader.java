package faultline.program;

import faultline.llvm.Type;
import faultline.llvm.Value;
import faultline.llvm.Value.Kind;
import faultline.program.Constant.Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads one unit's constants, and the address arithmetic that they share with instructions. */
final class ConstantReader {
  /** Longer arrays of numbers are data, such as a font, and no analysis looks into them. */
  private static final int LONGEST_NUMBER_TABLE = 4096;

  /** A getelementptr as a sum, with the indices that are not constant. */
  record Sum(Detail.Offset offset, List<Value> indices) {}

  private final Map<Value, Constant> known = new HashMap<>();

  void define(Value value, Symbol symbol) {
    known.put(value, new Address(symbol, 0));
  }

  Constant read(Value value) {
    Constant constant = known.get(value);
    if (constant == null) {
      constant = translate(value);
      known.put(value, constant);
    }
    return constant;
  }

  private Constant translate(Value value) {
    Type type = value.type();
    if (value.is(Kind.INTEGER) && type.isInteger() && type.bits() <= Long.SIZE) {
      Shape shape = new Shape(Shape.Sort.INTEGER, type.bits());
      return new Constant.Int(shape.extend(value.unsignedValue(), type.bits() > 1), type.bits());
    }
    if (value.is(Kind.ALIAS)) {
      return read(value.operand(0));
    }
    if (value.is(Kind.EXPRESSION)) {
      return expression(value);
    }
    if (value.isZero() && (type.isPointer() || type.isStruct() || type.isArray())) {
      return new Constant.Zero();
    }
    return value.bytes().<Constant>map(Constant.Bytes::new).orElseGet(() -> aggregate(value));
  }

  private Constant expression(Value value) {
    Opcode opcode = Opcode.of(value.opcode());
    Constant base = read(value.operand(0));
    if (opcode == Opcode.OFFSET && base instanceof Address(Symbol symbol, long offset)) {
      return new Address(symbol, offset + sum(value).offset().constant());
    }
    return opcode == Opcode.REINTERPRET ? base : new Constant.Opaque();
  }

  private Constant aggregate(Value value) {
    Type type = value.type();
    boolean bulk = type.isArray() && value.is(Kind.ARRAY) && type.length() > LONGEST_NUMBER_TABLE;
    if (bulk || !(type.isStruct() || type.isArray())) {
      return new Constant.Opaque();
    }
    List<Constant.Element> elements = new ArrayList<>();
    for (int i = 0; i < type.length(); i++) {
      elements.add(new Constant.Element(type.offsetOf(i), read(value.element(i))));
    }
    return new Constant.Aggregate(List.copyOf(elements));
  }

  Sum sum(Value getelementptr) {
    List<Value> operands = getelementptr.operands();
    Type over = getelementptr.contentType();
    Type at = over;
    long constant = 0;
    List<Long> scales = new ArrayList<>();
    List<Value> indices = new ArrayList<>();
    for (int i = 1; i < operands.size(); i++) {
      Value index = operands.get(i);
      Long fixed =
          index.is(Kind.INTEGER) && read(index) instanceof Constant.Int n ? n.value() : null;
      if (i > 1 && at.isStruct() && fixed != null) {
        constant += at.offsetOf(fixed);
        at = at.element(fixed);
        continue;
      }
      at = i > 1 ? at.element(0) : at;
      if (fixed != null) {
        constant += fixed * at.size();
      } else {
        scales.add(at.size());
        indices.add(index);
      }
    }
    return new Sum(
        new Detail.Offset(constant, List.copyOf(scales), over.name().intern(), at.size()), indices);
  }
}
