package faultline.options.machine;

import faultline.program.Constant;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.program.Parameter;
import faultline.program.Relation;
import faultline.program.Shape;
import java.util.List;

/** Carries out the instructions that stay within a block: those that compute, load and store. */
record Evaluator(Symbols symbols, Memory memory, Observer observer) {
  Value compute(Frame frame, Instruction at) {
    Opcode opcode = at.opcode();
    return switch (opcode) {
      case ALLOCA -> Value.of(memory.allocate(at, Tags.UNKNOWN));
      case LOAD -> load(at, valueOf(frame, at.operand(0)));
      case OFFSET -> offset(frame, at);
      case COMPARE -> {
        Value a = valueOf(frame, at.operand(0));
        Value b = valueOf(frame, at.operand(1));
        observer.compared(a, b, (Relation) at.detail());
        yield Arithmetic.compare((Relation) at.detail(), a, b);
      }
      case SELECT -> {
        Value condition = valueOf(frame, at.operand(0));
        yield valueOf(frame, at.operand(condition.isKnown() && condition.bits() != 0 ? 1 : 2));
      }
      case MEMBER -> {
        long member = valueOf(frame, at.operand(0)).bits() + ((Detail.Member) at.detail()).offset();
        Value value = memory.load(member, Math.ceilDiv(at.shape().bits(), Byte.SIZE));
        yield new Value(Arithmetic.fit(value.bits(), at.shape()), value.tag());
      }
      default -> {
        if (opcode.isCast()) {
          yield Arithmetic.cast(at, valueOf(frame, at.operand(0)));
        }
        yield opcode.isArithmetic() ? arithmetic(frame, at) : unknownFrom(frame, at.operands());
      }
    };
  }

  private Value arithmetic(Frame frame, Instruction at) {
    Value a = valueOf(frame, at.operand(0));
    Value b = valueOf(frame, at.operand(1));
    if (at.is(Opcode.SUBTRACT) && a.isKnown()) {
      // In `n * 10 + c - '0'` the digit is part of a sum by now.
      boolean ofWord = Tags.isLetter(a.tag()) || Tags.isDerived(a.tag());
      if (ofWord && at.operand(1) instanceof Constant.Int(long zero, _) && zero == '0') {
        observer.touch(a.tag(), new Run.Converted(false, true));
      } else if (Tags.isLetter(a.tag())
          && Tags.source(b.tag()) != 0) { // As a home-made strcmp does.
        observer.compared(a, b, Relation.EQUAL);
      }
    }
    return Arithmetic.binary(at, a, b);
  }

  private Value unknownFrom(Frame frame, List<Operand> operands) {
    long tag = Tags.UNKNOWN;
    for (Operand operand : operands) {
      tag = Tags.merge(tag, valueOf(frame, operand).tag());
    }
    return new Value(0, tag);
  }

  private Value offset(Frame frame, Instruction at) {
    Detail.Offset offset = (Detail.Offset) at.detail();
    Value base = valueOf(frame, at.operand(0));
    long address = base.bits() + offset.constant();
    long tag = base.tag() & Tags.UNKNOWN;
    for (int i = 1; i < at.operands().size(); i++) {
      Value index = valueOf(frame, at.operand(i));
      address += index.bits() * offset.scales().get(i - 1);
      if (Tags.isCharacter(index.tag()) && base.isKnown()) {
        if (Tags.isLetter(index.tag())) {
          observer.touch(index.tag(), new Run.Tested());
        }
        tag = Tags.indexed(index.tag());
      } else if (!index.isKnown()) {
        return Value.UNKNOWN;
      }
    }
    return new Value(address, tag);
  }

  private Value load(Instruction at, Value address) {
    if (!address.isKnown()) {
      return Value.UNKNOWN;
    }
    if (at.shape().sort() == Shape.Sort.OTHER) {
      // A structure in registers is held as the address of a copy.
      long copy = memory.allocate();
      memory.move(copy, address.bits(), at.accessSize());
      return Value.of(copy);
    }
    Value value = memory.load(address.bits(), at.accessSize());
    long index = Tags.index(address.tag());
    // A table that gives a character back, in whichever case, leaves it that character.
    if (index != Tags.PLAIN
        && value.tag() == Tags.PLAIN
        && Arithmetic.isSameLetter(value.bits(), character(index))) {
      return new Value(value.bits(), index);
    }
    return at.accessSize() == 1 && value.tag() == Tags.PLAIN
        ? new Value(value.bits(), Tags.loaded(address.bits()))
        : value;
  }

  private long character(long tag) {
    return Tags.isLetter(tag)
        ? observer.recorder().letter(Tags.word(tag), Tags.position(tag))
        : memory.load(Tags.source(tag), 1).bits();
  }

  void store(Frame frame, Instruction at) {
    Value address = valueOf(frame, at.operand(1));
    Value value = valueOf(frame, at.operand(0));
    if (!address.isKnown()) {
      return;
    }
    memory.requireOpen(value.bits());
    if (at.operand(0).shape().sort() == Shape.Sort.OTHER) {
      memory.move(address.bits(), value.bits(), at.accessSize());
    } else {
      memory.store(address.bits(), at.accessSize(), value);
      if (!(at.operand(0) instanceof Parameter)) {
        observer.wrote(address.bits(), at.operand(1), value);
      }
    }
  }

  Value valueOf(Frame frame, Operand operand) {
    return switch (operand) {
      case Instruction instruction -> frame.get(instruction);
      case Constant constant -> symbols.valueOf(constant);
      case Parameter parameter ->
          parameter.index() < frame.arguments.size()
              ? frame.arguments.get(parameter.index())
              : Value.UNKNOWN;
    };
  }
}
