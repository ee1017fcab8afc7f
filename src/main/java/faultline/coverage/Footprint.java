package faultline.coverage;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/** Keeps a burst of work from raising the memory that a long campaign holds. */
final class Footprint {
  private static final MethodHandle TRIM =
      Linker.nativeLinker()
          .downcallHandle(
              Linker.nativeLinker().defaultLookup().findOrThrow("malloc_trim"),
              FunctionDescriptor.of(JAVA_INT, JAVA_LONG));

  private Footprint() {}

  /** The JVM would sooner grow its heap than collect it, and glibc keeps what LLVM and Z3 free. */
  static void shrink() {
    System.gc();
    try {
      int _ = (int) TRIM.invokeExact(0L);
    } catch (Throwable e) {
      throw new IllegalStateException("malloc_trim", e);
    }
  }
}
