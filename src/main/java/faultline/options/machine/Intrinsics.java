package faultline.options.machine;

import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** LLVM's built-in functions, and the variable arguments of the System V ABI. */
final class Intrinsics {
  private static final String PREFIX = "llvm.";

  // A va_list. With both offsets at their limits, every argument is taken from the stack.
  private static final int INTEGER_REGISTERS_END = 48;
  private static final int FLOAT_REGISTERS_END = 176;
  private static final int STACK_AREA = 8;
  private static final int LIST_SIZE = 24;

  private Intrinsics() {}

  static @Nullable Model model(String name) {
    if (!name.startsWith(PREFIX)) {
      return null;
    }
    String stem = name.substring(PREFIX.length()).replaceFirst("\\.[ip]\\d.*", "");
    return switch (stem) {
      case "memcpy", "memcpy.inline", "memmove" -> Heap.model("memmove");
      case "memset" -> Heap.model("memset");
      case "expect", "threadlocal.address", "launder.invariant.group" -> call -> call.value(0);
      case "is.constant" -> _ -> Value.ZERO;
      case "objectsize" -> _ -> Value.of(-1);
      case "abs" -> pure((a, _) -> Math.abs(a));
      case "smax", "umax" -> pure(Math::max);
      case "smin", "umin" -> pure(Math::min);
      case "umul.with.overflow", "smul.with.overflow" -> withoutOverflow((a, b) -> a * b);
      case "uadd.with.overflow", "sadd.with.overflow" -> withoutOverflow(Long::sum);
      case "va_start" -> Intrinsics::startArguments;
      case "va_copy" ->
          call -> {
            call.memory().move(call.arg(0), call.arg(1), LIST_SIZE);
            return Value.UNKNOWN;
          };
      case "trap" -> Surroundings.model("abort");
      default -> null;
    };
  }

  /** The argument after {@code skipped} others in the va_list at {@code list}. */
  static Value argument(Memory memory, long list, int skipped) {
    return memory.load(memory.word(list + STACK_AREA) + (long) Long.BYTES * skipped, Long.BYTES);
  }

  private static Model pure(LongBinaryOperator function) {
    return call ->
        new Value(
            function.applyAsLong(call.arg(0), call.arg(1)),
            Tags.merge(call.value(0).tag(), call.value(1).tag()));
  }

  private static Model withoutOverflow(LongBinaryOperator function) {
    return call -> {
      long pair = call.memory().allocate();
      int size = Math.ceilDiv(call.at().operand(0).shape().bits(), Byte.SIZE);
      call.memory().store(pair, size, pure(function).run(call));
      return Value.of(pair);
    };
  }

  private static Value startArguments(Call call) {
    Memory memory = call.memory();
    Frame frame = call.machine().frames().getLast();
    List<Value> arguments = frame.arguments;
    int fixed = frame.routine.procedure.parameters().size();
    long area = memory.allocate(null, Tags.UNKNOWN);
    for (int i = fixed; i < arguments.size(); i++) {
      memory.store(area + (long) Long.BYTES * (i - fixed), Long.BYTES, arguments.get(i));
    }
    memory.store(call.arg(0), Integer.BYTES, Value.of(INTEGER_REGISTERS_END));
    memory.store(call.arg(0) + Integer.BYTES, Integer.BYTES, Value.of(FLOAT_REGISTERS_END));
    memory.storeWord(call.arg(0) + STACK_AREA, area);
    return Value.UNKNOWN;
  }
}
