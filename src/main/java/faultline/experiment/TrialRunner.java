package faultline.experiment;

import faultline.confine.Confined;
import faultline.confine.Launch;
import faultline.confine.Running;
import faultline.confine.Sandbox;
import faultline.confine.Tethered;
import faultline.experiment.fuzzers.Bench;
import faultline.experiment.fuzzers.Contender;
import faultline.experiment.fuzzers.Contender.Recipe;
import faultline.experiment.fuzzers.Toolchain;
import faultline.model.Arguments;
import faultline.model.Limits;
import faultline.store.Disks;
import faultline.store.Locks;
import faultline.store.Trees;
import faultline.toolchain.Tools;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;

/** Runs a fuzzer for one trial, and records how that went. Thread-safe. */
final class TrialRunner {
  /** For a fuzzer with its program. Each has limits of its own for one run. */
  private static final Limits LIMITS = new Limits(Duration.ZERO, 8L << 30, 512, 4L << 30);

  private static final String LOGGED = "log=$1; shift; exec \"$@\" >>\"$log\" 2>&1 </dev/null";

  private final ExperimentFolder folder;
  private final Builds builds;
  private final BooleanSupplier stopped;

  TrialRunner(ExperimentFolder folder, Builds builds, BooleanSupplier stopped) {
    this.folder = folder;
    this.builds = builds;
    this.stopped = stopped;
  }

  /** Builds what the trial needs, so that none of that takes its time. */
  Bench prepare(Assignment trial) throws IOException {
    Subject subject = trial.subject();
    List<Path> trees = new ArrayList<>();
    for (Toolchain toolchain : trial.contender().toolchains()) {
      trees.add(builds.tree(subject, toolchain));
    }
    if (trial.contender().isOwn()) {
      builds.neutral(subject).variants().prepareSearch();
    }
    return new Bench(
        trees,
        subject.executable(),
        subject.arguments(),
        builds.inputPlace(subject),
        folder.seeds(subject),
        folder.dictionary(subject),
        folder.of(trial).out(),
        folder.experiment().duration(),
        trial.seed());
  }

  /**
   * Empty if it was stopped, or if another faultline is running it.
   *
   * @param core empty to leave it on those that this process has
   */
  Optional<TrialRecord> run(Assignment trial, OptionalInt core) throws IOException {
    Bench bench = prepare(trial);
    TrialFolder files = folder.of(trial);
    Files.createDirectories(files.root());
    Optional<Closeable> lock = Locks.tryTo(files.lock());
    if (lock.isEmpty()) {
      return Optional.empty();
    }
    try (Closeable _ = lock.get()) {
      Optional<TrialRecord> done = folder.record(trial);
      if (done.isPresent()) {
        return done;
      }
      files.startAfresh("It was interrupted.");
      Optional<TrialRecord> record = run(trial, bench, files, core);
      if (record.isPresent()) {
        ExperimentFolder.write(files.record(), record.get());
      }
      return record;
    }
  }

  private Optional<TrialRecord> run(
      Assignment trial, Bench bench, TrialFolder files, OptionalInt core) throws IOException {
    Contender contender = trial.contender();
    Recipe recipe = contender.recipe(bench);
    List<String> command = new ArrayList<>(recipe.command());
    core.ifPresent(number -> command.addAll(0, List.of("taskset", "-c", "" + number)));
    String version = contender.version();
    Files.createDirectories(files.out());
    // By the file system's clock, as the inputs' times are: on a cluster it is another machine's.
    Instant launch = Files.getLastModifiedTime(Files.createFile(files.log())).toInstant();
    Harvest harvest = new Harvest(files, contender.layout());
    // A fuzzer that cannot save fails, or finds less, through no fault of its own.
    Vigil.Chore chore =
        () -> {
          Disks.requireRoom(files.root());
          harvest.keepNew(launch);
        };
    Vigil vigil = new Vigil(bench.duration(), stopped, chore);
    try (Running fuzzer = start(contender, recipe, command, bench, files.log())) {
      vigil.keep(fuzzer, recipe.endsItself());
    }
    if (stopped.getAsBoolean()) {
      return Optional.empty();
    }
    chore.run();
    Optional<String> failure = vigil.failure().or(harvest::failure);
    // Other fuzzers can fill only their sandbox besides, which is their own failure.
    if (contender.isOwn() && failure.isPresent()) {
      Tools.requireNoFullDisk(Tools.ending(files.log()));
    }
    OptionalLong executions = contender.executions(files.out(), files.log());
    return Optional.of(
        new TrialRecord(
            failure.isEmpty() ? null : (failure.get() + "\n" + Tools.ending(files.log())).strip(),
            recipe.command(),
            trial.seed(),
            version,
            Machine.describe(),
            core.isPresent() || Machine.cores().size() == 1,
            launch.toString(),
            vigil.seconds(),
            harvest.clockOffset(launch).toMillis(),
            vigil.usage().processorSeconds(),
            vigil.usage().memoryBytes(),
            Trees.size(files.out()),
            executions.isPresent() ? executions.getAsLong() : null));
  }

  private static Running start(
      Contender contender, Recipe recipe, List<String> command, Bench bench, Path log)
      throws IOException {
    Path tree = bench.trees().getFirst();
    if (contender.isOwn()) {
      return Tethered.start(new ProcessBuilder(command).directory(tree.toFile()), log);
    }
    // Other fuzzers run the program with their own rights, so they go into the sandbox with it.
    List<Path> readable = new ArrayList<>(bench.trees());
    readable.add(bench.seeds());
    readable.addAll(recipe.readable());
    bench.dictionary().ifPresent(readable::add);
    command.addAll(0, List.of("-c", LOGGED, "sh", log.toString()));
    Launch launch =
        new Launch(
            Path.of("/bin/sh"),
            "sh",
            new Arguments(command),
            recipe.environment(),
            List.of(),
            List.of(bench.out(), log));
    Confined confined =
        Sandbox.forFuzzer(readable, LIMITS)
            .from(tree)
            .showingPathsOf(bench.arguments())
            .start(launch);
    confined.expectAnswer(false);
    return confined;
  }
}
