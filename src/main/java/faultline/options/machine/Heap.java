package faultline.options.machine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The library's functions on blocks of memory. Only {@code realloc} frees any. */
final class Heap {
  /** A table of options is no longer. */
  private static final int LONGEST_TABLE = 2048;

  private Heap() {}

  static @Nullable Model model(String name) {
    return switch (name) {
      case "malloc",
          "calloc",
          "aligned_alloc",
          "__cxa_allocate_exception",
          "_Znwm",
          "_Znam",
          "_ZnwmRKSt9nothrow_t",
          "_ZnamRKSt9nothrow_t" ->
          call -> Value.of(call.memory().allocate());
      case "realloc", "reallocarray" -> call -> Value.of(call.memory().reallocate(call.arg(0)));
      case "posix_memalign" ->
          call -> {
            call.memory().storeWord(call.arg(0), call.memory().allocate());
            return Value.ZERO;
          };
      case "memcpy", "memmove" -> call -> move(call, 0);
      case "mempcpy" -> call -> move(call, call.arg(2));
      case "memset" -> call -> fill(call, call.arg(2), call.value(1));
      case "bzero" -> call -> fill(call, call.arg(1), Value.ZERO);
      case "qsort" -> Heap::sort;
      case "bsearch" -> Heap::search;
      default -> null;
    };
  }

  private static Value move(Call call, long advance) {
    call.memory().move(call.arg(0), call.arg(1), call.arg(2));
    return Value.of(call.arg(0) + advance);
  }

  private static Value fill(Call call, long size, Value value) {
    call.memory().fill(call.arg(0), size, value);
    return call.value(0);
  }

  /** By binary insertion, which unlike the JDK's sort puts up with any comparator. */
  private static Value sort(Call call) {
    Memory memory = call.memory();
    long size = call.arg(2);
    List<Long> sorted = new ArrayList<>();
    for (int i = 0; i < Math.min(call.arg(1), LONGEST_TABLE); i++) {
      long element = memory.allocate();
      memory.move(element, call.arg(0) + i * size, size);
      int low = 0;
      for (int high = sorted.size(); low < high; ) {
        int middle = (low + high) >>> 1;
        Value order =
            call.machine().callBack(call.arg(3), Value.of(element), Value.of(sorted.get(middle)));
        if (order.bits() < 0) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      sorted.add(low, element);
    }
    for (int i = 0; i < sorted.size(); i++) {
      memory.move(call.arg(0) + i * size, sorted.get(i), size);
    }
    return Value.UNKNOWN;
  }

  /** Tries every element, so that one search shows them all. */
  private static Value search(Call call) {
    for (int i = 0; i < Math.min(call.arg(2), LONGEST_TABLE); i++) {
      Value element = Value.of(call.arg(1) + i * call.arg(3));
      Value order = call.machine().callBack(call.arg(4), call.value(0), element);
      if (order.isKnown() && order.bits() == 0) {
        return element;
      }
    }
    return Value.ZERO;
  }
}
