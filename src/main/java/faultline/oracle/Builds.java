package faultline.oracle;

import faultline.benchmark.Benchmark;
import faultline.benchmark.Form;
import faultline.model.Steps;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.store.Trees;
import faultline.toolchain.Clang;
import faultline.toolchain.Program;
import faultline.toolchain.Shim;
import faultline.toolchain.Tools;
import java.io.IOException;
import java.nio.file.Path;

/** Builds a benchmark as {@code faultline build} would, once, into the cache. */
public final class Builds {
  private Builds() {}

  /** Its places are those of the form's tree. */
  public static Program of(Benchmark benchmark, Form form, Cache cache, Steps steps)
      throws IOException {
    Clang clang = Clang.find();
    Path tree = benchmark.tree(form);
    String key =
        Cache.key(
            clang.version(),
            tree.toString(),
            Trees.digest(tree),
            benchmark.description().build().toString());
    Path folder =
        cache.tree(
            "forms/" + key,
            into -> {
              String title =
                  "Building the " + form.label() + " form of " + benchmark.description().name();
              try (Steps.Step _ = steps.begin(title, 1)) {
                build(benchmark, form, Shim.install(clang, cache), into);
              }
            });
    return Program.open(benchmark.program(folder));
  }

  private static void build(Benchmark benchmark, Form form, Shim shim, Path into)
      throws IOException {
    try {
      Tools.run(shim.quickly(benchmark.buildCommand(form, into), benchmark.tree(form)));
    } catch (Tools.Failure e) {
      throw new UserError(
          "%s does not build. It may need a library that is not installed.%n%s"
              .formatted(benchmark.tree(form), e.ending()));
    }
  }
}
