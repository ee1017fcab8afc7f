package faultline.oracle;

import faultline.benchmark.Benchmark;
import faultline.benchmark.Build;
import faultline.benchmark.Form;
import faultline.confine.Launch;
import faultline.confine.Run;
import faultline.confine.Sandbox;
import faultline.confine.Shell;
import faultline.model.Arguments;
import faultline.model.Limits;
import faultline.model.Steps;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.store.Trees;
import faultline.toolchain.Clang;
import faultline.toolchain.Program;
import faultline.toolchain.Shim;
import faultline.toolchain.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Builds a benchmark once, into the cache. Its script may be anybody's, so it runs in the sandbox
 * and can write only there.
 */
public final class ConfinedBuild {
  private static final Limits LIMITS = new Limits(Duration.ofHours(2), 64L << 30, 4096, 4L << 30);

  /** Those that the shim sets, and the compiler's search paths. Others may hold secrets. */
  private static final Pattern VARIABLES =
      Pattern.compile("(C|LIBRARY_)?PATH|CC|CXX|(C|CXX|LD)FLAGS|JOBS|FAULTLINE_SOURCE_ROOT");

  private static final Pattern PATH_IN_FLAG = Pattern.compile("(?:^(?:-[\\w-]+=?)?|[,=])(/[^,]*)");

  private ConfinedBuild() {}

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
    String title = "Building the " + form.label() + " form of " + benchmark.description().name();
    Path folder =
        cache.tree(
            "confined/" + key,
            into -> {
              try (Steps.Step _ = steps.begin(title, 1)) {
                build(benchmark, form, clang, cache, Files.createDirectory(into));
              }
            });
    return Program.open(benchmark.program(folder));
  }

  private static void build(Benchmark benchmark, Form form, Clang clang, Cache cache, Path into)
      throws IOException {
    Path tree = benchmark.tree(form);
    ProcessBuilder script =
        Shim.install(clang, cache).quickly(benchmark.buildCommand(form, into), tree);
    Map<String, String> variables = new HashMap<>(script.environment());
    variables.keySet().removeIf(VARIABLES.asMatchPredicate().negate());
    List<Path> readable = new ArrayList<>(namedIn(benchmark.description().build()));
    readable.addAll(
        List.of(benchmark.folder(), cache.root().resolve("shim"), clang.bin().resolveSibling("")));
    Stream.of("CPATH", "LIBRARY_PATH")
        .flatMap(name -> Stream.of(variables.getOrDefault(name, "").split(":")))
        .filter(folder -> folder.startsWith("/"))
        .forEach(folder -> readable.add(Path.of(folder)));
    Arguments words = Arguments.of("-c", Shell.join(script.command()));
    Run run =
        Sandbox.confined(List.of(), LIMITS)
            .showingPathsOf(Arguments.of())
            .run(
                new Launch(Path.of("/bin/sh"), "sh", words, variables, readable, List.of(into)),
                new byte[0],
                LIMITS.time());
    if (!run.ending().equals(new Run.Exited(0))) {
      Tools.requireNoFullDisk(Tools.ending(run.output()));
      throw new UserError(
          "%s does not build in the sandbox. Install any library that it lacks.%n%s"
              .formatted(tree, Tools.ending(run.output())));
    }
  }

  /** The headers and libraries that it takes from outside its tree. */
  private static List<Path> namedIn(Build build) {
    return Stream.concat(
            build.units().stream().flatMap(unit -> unit.flags().stream()),
            build.images().stream().flatMap(image -> image.flags().stream()))
        .flatMap(flag -> PATH_IN_FLAG.matcher(flag).results())
        .map(path -> Path.of(path.group(1)))
        .distinct()
        .toList();
  }
}
