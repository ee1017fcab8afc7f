package faultline.instrument;

import faultline.llvm.IrModule;
import faultline.llvm.Llvm;
import faultline.llvm.Value;
import faultline.program.UnitCode;
import faultline.store.Cache;
import faultline.toolchain.Clang;
import faultline.toolchain.Unit;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Turns one unit's IR into its object for a variant. The result is cached by content, so programs
 * that share a library, and rebuilds after an edit, compile only what differs.
 *
 * <p>Java edits the IR; optimising and generating code are left to clang processes, which take
 * their memory with them when they end.
 */
record UnitCompiler(Clang clang, Cache cache) {
  /** To be raised whenever the same IR would now give another object or survey. */
  static final String RECIPE = "3";

  /** Mangled names in {@code std}, which the C++ library is sure to define. */
  private static final Pattern STANDARD_CXX = Pattern.compile("_ZN?K?S[tasiod]");

  private static final String ASAN = "sanitize_address";

  Path object(Unit unit, Variant variant) throws IOException {
    return cache.file(name(unit, variant.label() + ".o"), draft -> compile(unit, variant, draft));
  }

  List<String> survey(Unit unit) throws IOException {
    return Files.readAllLines(
        cache.file(
            name(unit, "survey"),
            draft -> {
              try (IrModule module = parse(unit.bitcode())) {
                Files.write(draft, Survey.of(module).lines());
              }
            }));
  }

  private String name(Unit unit, String extension) {
    String flags = String.join(" ", unit.codegenFlags());
    return "units/" + Cache.key(RECIPE, clang.version(), unit.hash(), flags) + "." + extension;
  }

  private void compile(Unit unit, Variant variant, Path object) throws IOException {
    Path ir = object.resolveSibling(object.getFileName() + ".bc");
    try {
      try (IrModule module = parse(unit.bitcode())) {
        edit(module, unit, variant);
        module.write(ir);
      }
      if (variant == Variant.FAST) {
        // Counting after optimisation leaves fewer edges, and code that is as fast as it can be.
        run(unit, List.of("-O2", "-emit-llvm"), ir, object);
        try (FileChannel optimised = FileChannel.open(object);
            IrModule module =
                parse(optimised.map(FileChannel.MapMode.READ_ONLY, 0, optimised.size()))) {
          EdgeCounters.insert(module, /* eachCase= */ false);
          module.write(ir);
        }
        run(unit, List.of("-O2", "-Xclang", "-disable-llvm-passes"), ir, object);
      } else {
        // Unoptimised: the optimiser deletes faulty accesses whose result is not used.
        run(unit, variant.sanitizerFlags(), ir, object);
      }
    } finally {
      Files.deleteIfExists(ir);
    }
  }

  private static void edit(IrModule module, Unit unit, Variant variant) {
    if (variant == Variant.TRACED) {
      // First, while the instructions are still numbered as in the model.
      HookInserter.insert(module, UnitCode.read(unit, module));
    }
    if (variant == Variant.COUNTED) {
      Probes.insert(module, UnitCode.read(unit, module));
    }
    StandIns.apply(module, variant);
    for (Value function : module.functions()) {
      // If the user's build inlined every call, no object with this function was ever linked.
      if (function.isOnlyForInlining() && !STANDARD_CXX.matcher(function.name()).lookingAt()) {
        function.makeLocal();
      }
      if (!variant.checksAddresses()) {
        function.removeAttribute(ASAN);
      }
      // Or the optimiser deletes a path that dereferences null, branch and all.
      if (variant == Variant.FAST && !function.isDeclaration()) {
        function.addAttribute("null_pointer_is_valid");
      }
      if (variant == Variant.INITIALISED && !function.isDeclaration()) {
        function.addAttribute("sanitize_memory");
      }
    }
    if (variant == Variant.COMPARING) {
      module.runPasses("function(mem2reg)");
      ComparisonHooks.insert(module, unit.hash().hashCode());
    }
    if (variant == Variant.LITERAL) {
      module.runPasses("function(mem2reg)");
      EdgeCounters.insert(module, /* eachCase= */ true);
    } else if (variant != Variant.FAST) {
      FuelTicks.insert(module);
    }
  }

  private IrModule parse(ByteBuffer bitcode) throws IOException {
    return new IrModule(Llvm.load(clang.libLlvm()), bitcode);
  }

  private void run(Unit unit, List<String> flags, Path input, Path output) throws IOException {
    List<String> arguments = new ArrayList<>(unit.codegenFlags());
    arguments.addAll(flags);
    arguments.addAll(List.of("-w", "-c", "-x", "ir", input.toString(), "-o", output.toString()));
    clang.run(arguments);
  }
}
