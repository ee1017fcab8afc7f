package faultline.experiment;

import faultline.benchmark.Benchmark;
import faultline.confine.InputPlace;
import faultline.confine.Sandbox;
import faultline.confine.Tethered;
import faultline.exec.Target;
import faultline.experiment.fuzzers.Toolchain;
import faultline.fetch.Upstream;
import faultline.instrument.Variants;
import faultline.model.Limits;
import faultline.model.Steps;
import faultline.model.Steps.Step;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.store.Trees;
import faultline.toolchain.Clang;
import faultline.toolchain.Executables;
import faultline.toolchain.Program;
import faultline.toolchain.Shim;
import faultline.toolchain.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Built trees of an experiment's releases. They are kept in the cache by all that goes into them,
 * so that other experiments and the nodes of a cluster share them. Thread-safe.
 */
final class Builds {

  private final Cache cache;
  private final Pins pins;
  private final Steps steps;
  private final Map<List<Object>, Path> trees = new HashMap<>();
  private final Map<String, Target> neutral = new HashMap<>();

  Builds(Cache cache, Pins pins, Steps steps) {
    this.cache = cache;
    this.pins = pins;
    this.steps = steps;
  }

  /** The subject as faultline built it: the one program on which all fuzzers are measured. */
  synchronized Target neutral(Subject subject) throws IOException {
    Target target = neutral.get(subject.label());
    if (target == null) {
      Path tree = tree(subject, Toolchain.SHIM);
      Program program = Program.open(tree.resolve(subject.executable()));
      Sandbox sandbox =
          Sandbox.confined(List.of(), Limits.DEFAULT).from(tree).withInputAt(inputPlace(subject));
      target =
          new Target(
              new Variants(program, cache, steps),
              sandbox.showingPathsOf(subject.arguments()),
              subject.arguments());
      neutral.put(subject.label(), target);
    }
    return target;
  }

  InputPlace inputPlace(Subject subject) throws IOException {
    return benchmark(subject).map(it -> it.description().inputPlace()).orElse(InputPlace.USUAL);
  }

  /** The copy that was built, which cannot change during the experiment. */
  Optional<Benchmark> benchmark(Subject subject) throws IOException {
    return subject.release().benchmark()
        ? Optional.of(Benchmark.open(tree(subject, Toolchain.SHIM)))
        : Optional.empty();
  }

  synchronized Path tree(Subject subject, Toolchain toolchain) throws IOException {
    Release release = subject.release();
    Path tree = trees.get(List.of(release, toolchain));
    if (tree == null) {
      tree = cached(release, toolchain);
      trees.put(List.of(release, toolchain), tree);
    }
    if (!Files.isRegularFile(tree.resolve(subject.executable()))) {
      throw new UserError(
          "building %s for %s made no %s. Correct the command or the build; the tree is %s."
              .formatted(release.label(), toolchain.name(), subject.executable(), tree));
    }
    return tree;
  }

  private Path cached(Release release, Toolchain toolchain) throws IOException {
    String key =
        Cache.key(
            pins.sourceOf(release),
            release.build(),
            "" + toolchain.variables(),
            compilerOf(toolchain));
    return cache.tree(
        "builds/" + key,
        tree -> {
          try (Step _ =
              steps.begin("Building %s for %s".formatted(release.label(), toolchain.name()), 1)) {
            build(release, toolchain, tree, tree.resolveSibling("log"));
          }
        });
  }

  /** Changes when the compiler is upgraded or, as a researcher's own is, rebuilt. */
  private static String compilerOf(Toolchain toolchain) throws IOException {
    Optional<Path> named =
        Optional.ofNullable(toolchain.variables().get("CC"))
            .map(Path::of)
            .flatMap(Executables::find);
    return named.isPresent() ? Trees.digest(named.get()) : Clang.find().toString();
  }

  private void build(Release release, Toolchain toolchain, Path tree, Path log) throws IOException {
    Upstream source = pins.requireSame(release, cache);
    source.copyTo(tree, cache);
    for (Path file : release.files()) {
      Path copy = tree.resolve(String.valueOf(file.getFileName()));
      Trees.delete(copy);
      Trees.copy(file, copy);
    }
    List<String> script = List.of("sh", "-ec", release.build());
    ProcessBuilder build =
        toolchain.shimmed()
            ? Shim.install(Clang.find(), cache).around(script, tree)
            : new ProcessBuilder(script).directory(tree.toFile());
    // The cache does not know of these, and would pass such a build off for an ordinary one.
    build.environment().keySet().removeIf(name -> name.matches("AFL_.*|CPPFLAGS|LIBS|LDLIBS"));
    build.environment().putAll(toolchain.variablesIn(tree));
    build.environment().putIfAbsent("MAKEFLAGS", "-j" + Runtime.getRuntime().availableProcessors());
    try (Tethered process = Tethered.start(build, log)) {
      int status = process.waitFor();
      if (status != 0) {
        Tools.requireNoFullDisk(Tools.ending(log));
        throw new UserError(
            "building %s for %s failed with status %d. Correct its build; %s ends:\n%s"
                .formatted(release.label(), toolchain.name(), status, log, Tools.ending(log)));
      }
    }
  }
}
