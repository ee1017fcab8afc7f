package faultline.llvm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One loaded libLLVM.
 *
 * <p>Every function used here takes and returns pointers and integers only, and in the System V ABI
 * those all travel alike, with the caller cleaning up. So a single call shape serves them all.
 */
public final class Llvm {
  private static final int MAX_ARGUMENTS = 9;
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG,
                  Collections.nCopies(MAX_ARGUMENTS, JAVA_LONG).toArray(MemoryLayout[]::new)))
          .asSpreader(long[].class, MAX_ARGUMENTS);
  private static final Map<Path, Llvm> LOADED = new ConcurrentHashMap<>();

  private final SymbolLookup library;
  private final Map<String, MemorySegment> functions = new ConcurrentHashMap<>();

  private Llvm(Path file) {
    library = SymbolLookup.libraryLookup(file, Arena.global());
  }

  public static Llvm load(Path file) {
    return LOADED.computeIfAbsent(file, Llvm::new);
  }

  /** Whether this release has {@code LLVM<name>}. */
  boolean has(String name) {
    return library.find("LLVM" + name).isPresent();
  }

  /** Calls {@code LLVM<name>}. */
  long call(String name, long... arguments) {
    MemorySegment function = functions.computeIfAbsent(name, n -> library.findOrThrow("LLVM" + n));
    try {
      return (long) CALL.invokeExact(function, Arrays.copyOf(arguments, MAX_ARGUMENTS));
    } catch (Throwable e) {
      throw new IllegalStateException("LLVM" + name, e);
    }
  }

  /** The same, for a function that returns 32 bits. */
  int callInt(String name, long... arguments) {
    return (int) call(name, arguments);
  }
}
