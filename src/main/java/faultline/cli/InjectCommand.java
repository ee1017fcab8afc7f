package faultline.cli;

import faultline.confine.Sandbox;
import faultline.exec.Target;
import faultline.inject.Injection;
import faultline.inject.Recipe;
import faultline.inject.RecipeTrees;
import faultline.inject.Request;
import faultline.inject.Result;
import faultline.inject.change.Technique;
import faultline.inject.history.Fixes;
import faultline.inject.host.Host;
import faultline.instrument.Variants;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.toolchain.Program;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@SuppressWarnings("NullAway.Init") // picocli sets the fields.
@Command(
    name = "inject",
    customSynopsis = {
      "faultline inject [OPTIONS] -i SEEDS -o BENCHMARK -- PROGRAM ARGS...",
      "       faultline inject --recipe FILE [--only NAME] -o FOLDER"
    },
    description = {
      "Makes a benchmark: a copy of a program with bugs, each proven by an input.",
      "PROGRAM is an executable made by faultline build, whose tree is only read. Run again, it resumes and adds to the benchmark."
    },
    footer = {
      "  faultline inject --technique guard -V 300 -i seeds -o bench -- ./program @@",
      "  faultline inject --technique history -i seeds -o bench -- ./program @@",
      "  faultline inject --recipe benchmarks/recipes/lava-m.toml -o lava-m"
    })
final class InjectCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private final TargetOptions target = new TargetOptions(/* mayOmitProgram= */ true);
  @Mixin private final InjectionTerms terms = new InjectionTerms();
  @Mixin private final Json json = new Json();

  @Option(
      names = "--technique",
      paramLabel = "NAME",
      split = ",",
      description = "history, guard, learned, mutation, race, state, template, dataflow, or all.")
  private List<String> techniques = new ArrayList<>();

  @Option(
      names = "-i",
      paramLabel = "SEEDS",
      description = "Valid inputs, which must run as before.")
  private @Nullable Path seeds;

  @Option(
      names = "-o",
      paramLabel = "BENCHMARK",
      required = true,
      description = "The folder to write.")
  private Path output;

  @Option(
      names = "--corpus",
      paramLabel = "PATH",
      description = "More inputs to start from, such as a fuzzer's. mutation gives their score.")
  private List<Path> corpus = new ArrayList<>();

  @Option(
      names = "--fixes",
      paramLabel = "PATH",
      description =
          "A patch, or a folder of them, for history and learned (default: debian/patches).")
  private List<Path> patches = new ArrayList<>();

  @Option(
      names = "--commits",
      paramLabel = "RANGE",
      description = "Takes the fixes from these git commits.")
  private @Nullable String commits;

  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description = "Makes this file's benchmarks from Debian's sources.")
  private @Nullable Path recipe;

  @Option(
      names = "--only",
      paramLabel = "NAME",
      split = ",",
      description = "Makes only these of the recipe's.")
  private List<String> only = new ArrayList<>();

  private volatile boolean interrupted;
  private int status = Main.DONE;

  @Override
  public Integer call() throws IOException {
    if (!target.operands().isEmpty()) {
      throw new UserError(
          "%s stands before --. Name seeds with -i, and the program after --."
              .formatted(target.operands().getFirst()));
    }
    terms.check();
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    List<Result> results =
        recipe == null
            ? List.of(SeedExtension.ifNeeded(target, seeds, err, this::fromCommandLine))
            : from(Recipe.read(recipe));
    if (!json.wanted()) {
      results.forEach(result -> InjectionText.print(out, result));
    } else if (recipe == null) {
      Json.print(out, InjectionJson.of(results.getFirst()));
    } else {
      Json.print(out, Map.of("benchmarks", results.stream().map(InjectionJson::of).toList()));
    }
    return status;
  }

  private Result fromCommandLine() throws IOException {
    Set<Technique> wanted = EnumSet.copyOf(Technique.named(techniques));
    Path valid =
        Optional.ofNullable(seeds)
            .orElseThrow(() -> new UserError("name a folder of valid inputs with -i."));
    if (!only.isEmpty()) {
      throw new UserError(
          "--only chooses among a recipe's benchmarks. Add --recipe, or leave it out.");
    }
    Program program = Program.open(target.executable());
    Fixes fixes = new Fixes(patches, Optional.ofNullable(commits));
    try (ProgressDisplay progress = ProgressDisplay.on(spec.commandLine().getErr())) {
      if (techniques.contains(Technique.ALL) && !fixes.exist(new Host(program).project())) {
        progress.note(
            "There are no fixes, so history and learned are left out. --fixes names some.");
        wanted.removeAll(List.of(Technique.HISTORY, Technique.LEARNED));
      }
      Request request =
          terms.request(
              program.executable().soname(),
              wanted,
              valid,
              corpus,
              fixes,
              output,
              Request.USUAL_COUNT,
              Duration.ofSeconds(Request.USUAL_SECONDS));
      return run(new Injection(target.built(program, progress), request, progress));
    }
  }

  private List<Result> from(Recipe read) throws IOException {
    if (target.isGiven()
        || seeds != null
        || commits != null
        || !techniques.isEmpty()
        || !patches.isEmpty()
        || !corpus.isEmpty()) {
      throw new UserError(
          "a recipe names its own programs, techniques, inputs and fixes. Leave those out.");
    }
    List<String> names = read.entries().stream().map(Recipe.Entry::name).toList();
    if (!names.containsAll(only)) {
      throw new UserError("--only takes some of: %s.".formatted(String.join(", ", names)));
    }
    List<Result> results = new ArrayList<>();
    for (Recipe.Entry entry : read.entries()) {
      if (!interrupted && (only.isEmpty() || only.contains(entry.name()))) {
        try {
          results.add(make(entry));
        } catch (UserError e) {
          spec.commandLine()
              .getErr()
              .println(
                  FindingsText.printable(
                      "faultline: %s: %s".formatted(entry.name(), e.getMessage())));
          status = Main.WRONG_USE; // The others are still worth making.
        }
      }
    }
    return results;
  }

  private Result make(Recipe.Entry entry) throws IOException {
    try (ProgressDisplay progress = ProgressDisplay.on(spec.commandLine().getErr())) {
      progress.note("Making " + entry.name() + ".");
      Path tree = RecipeTrees.of(entry, Cache.ofUser(), progress);
      Variants variants =
          new Variants(Program.open(tree.resolve(entry.program())), Cache.ofUser(), progress);
      Sandbox sandbox = target.sandbox().from(tree).showingPathsOf(entry.arguments());
      Request request =
          terms.request(
              entry.name(),
              entry.techniques(),
              entry.seeds(),
              entry.corpus(),
              entry.fixesIn(tree),
              output.resolve(entry.name()),
              entry.count(),
              entry.time());
      return run(
          new Injection(new Target(variants, sandbox, entry.arguments()), request, progress));
    }
  }

  private Result run(Injection injection) throws IOException {
    return injection.run(stop -> {
      Interruption.handleWith(() -> {
        interrupted = true;
        stop.run();
      });
      if (interrupted) {
        stop.run(); // The signal came while a recipe's next program was being built.
      }
    });
  }
}
