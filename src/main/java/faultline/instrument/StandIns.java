package faultline.instrument;

import faultline.llvm.IrModule;
import faultline.llvm.Value;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Points calls of some library functions at the runtime's stand-ins, in {@code standins.c} and
 * {@code printing.c}. A project's own function of such a name is renamed with its callers, and so
 * stays in use.
 */
final class StandIns {
  private static final String PREFIX = "__faultline_";

  static final Set<String> EVERYWHERE =
      Set.of(
          "time",
          "gettimeofday",
          "clock_gettime",
          "clock",
          "signal",
          "__sysv_signal",
          "sigaction",
          "getopt_long");

  private static final Set<String> PRINTING = Set.of("printf", "fprintf", "vprintf", "vfprintf");
  private static final String ARRAY_COOKIE = "__asan_load_cxx_array_cookie";

  private StandIns() {}

  static void apply(IrModule module, Variant variant) {
    boolean plain = variant.sanitizerFlags().isEmpty();
    boolean lacksAsan = !variant.checksAddresses();
    for (Value function : module.functions()) {
      String name = function.name();
      if (function.isLocal()) {
        continue;
      }
      if (EVERYWHERE.contains(name)
          || (plain && PRINTING.contains(name) && function.isDeclaration())
          || (lacksAsan && name.equals(ARRAY_COOKIE))) {
        function.rename(PREFIX + name);
      } else if (lacksAsan && function.isDeclaration() && isSanitizerInterface(name)) {
        function.replaceUsesWith(module.function(PREFIX + "nothing"));
      }
    }
  }

  static boolean isSanitizerInterface(String name) {
    return Stream.of("__asan_", "__lsan_", "__sanitizer_").anyMatch(name::startsWith);
  }
}
