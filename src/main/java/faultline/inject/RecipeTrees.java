package faultline.inject;

import faultline.model.Steps;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.toolchain.Clang;
import faultline.toolchain.Shim;
import faultline.toolchain.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Fetches a recipe's sources and builds them as {@code faultline build} would, once, in the cache.
 */
public final class RecipeTrees {
  private RecipeTrees() {}

  public static Path of(Recipe.Entry entry, Cache cache, Steps steps) throws IOException {
    Clang clang = Clang.find();
    String identity = entry.source().identity(cache);
    return cache.tree(
        "recipes/" + Cache.key(identity, entry.build(), clang.toString()),
        tree -> {
          try (Steps.Step _ = steps.begin("Building " + identity, 1)) {
            entry.source().copyTo(tree, cache);
            Tools.run(
                Shim.install(clang, cache).quickly(List.of("sh", "-ec", entry.build()), tree));
          } catch (Tools.Failure e) {
            throw new UserError(
                "%s does not build. It may need a package that is not installed.%n%s"
                    .formatted(identity, e.ending()));
          }
        });
  }
}
