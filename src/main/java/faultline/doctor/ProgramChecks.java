package faultline.doctor;

import static faultline.doctor.Diagnosis.ok;
import static faultline.doctor.Diagnosis.problem;
import static faultline.doctor.Diagnosis.warning;

import faultline.exec.Execution;
import faultline.exec.Execution.Route;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Outcome;
import faultline.exec.Target;
import faultline.model.TestCase;
import faultline.toolchain.Image;
import faultline.toolchain.Program;
import faultline.toolchain.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Checks how well a program, its command line and its seeds suit fuzzing. */
public final class ProgramChecks {
  private static final int MOST_SEEDS = 100;
  private static final int REPEATS = 8;
  private static final int SLOW_RUNS_A_SECOND = 200;

  private final Target target;
  private final List<TestCase> seeds = new ArrayList<>();
  private final boolean usersOwnSeeds;

  /** The seeds on which the program ends normally, each as it first ran. */
  private List<Execution> accepted = List.of();

  public ProgramChecks(Target target, List<Path> seedFiles) throws IOException {
    this.target = target;
    for (Path file : seedFiles) {
      if (seeds.size() < MOST_SEEDS && Files.size(file) <= TestCase.MAX_BYTES) {
        seeds.add(new TestCase(target.arguments(), Files.readAllBytes(file)));
      }
    }
    usersOwnSeeds = !seeds.isEmpty();
    if (!usersOwnSeeds) {
      seeds.add(new TestCase(target.arguments(), new byte[] {'0'}));
    }
  }

  public void run(Checkup checkup) {
    checkup.passes("program", this::code);
    if (!checkup.passes("variants", this::variants)) {
      return;
    }
    Duration limit = target.sandbox().limits().time();
    try (Executor fast = target.fast(limit, _ -> {})) {
      if (checkup.passes("input", () -> input(fast))) {
        checkup.passes("stability", () -> stability(fast));
        checkup.passes("speed", () -> speed(fast));
      }
    }
  }

  private Diagnosis code() {
    Program program = target.variants().program();
    List<Path> sources =
        program.images().stream().flatMap(it -> it.units().stream()).map(Unit::source).toList();
    for (Image image : program.images()) {
      if (image.hasCodeWithoutIr()) {
        return warning(
            image.soname()
                + " has assembly, or objects built outside faultline, which give no coverage."
                + " If they are the project's, clean it and build it again.");
      }
    }
    return sources.stream()
        .filter(source -> !Files.exists(source))
        .findFirst()
        .map(gone -> warning(gone + " is gone. Restore it, or explanations will show no source."))
        .orElse(
            ok("source files with IR: %d, in %s".formatted(sources.size(), program.sourceRoot())));
  }

  private Diagnosis variants() throws IOException {
    target.variants().prepareSearch();
    return target
        .variants()
        .obstacleToMemorySanitizer()
        .map(why -> warning("uninitialised values are not looked for: " + why + "."))
        .orElse(ok("AddressSanitizer and MemorySanitizer both apply"));
  }

  private Diagnosis input(Executor fast) throws IOException {
    List<Execution> runs = fast.run(seeds, Executor.UNLIMITED_FUEL, Tracing.NEVER);
    runs.forEach(target::requireInputRead);
    accepted = runs.stream().filter(Execution::exited).toList();
    String cure = " `faultline replay` shows what it prints.";
    if (accepted.isEmpty()) {
      return problem("the program crashes or passes -t or -m on every input tried." + cure);
    }
    if (!usersOwnSeeds) {
      return ok("the program reads it; name seeds with -i to check those too");
    }
    if (accepted.size() < runs.size()) {
      return warning(
          "%d of %d seeds crash or pass -t or -m, and will not be fuzzed."
              .formatted(runs.size() - accepted.size(), runs.size()));
    }
    if (accepted.stream().noneMatch(run -> run.outcome().equals(new Outcome.Exited(0)))) {
      return warning("no seed gives exit status 0, so the program may reject them all." + cure);
    }
    return ok("the program reads it, and ends normally on the seeds tried: " + runs.size());
  }

  private Diagnosis stability(Executor fast) throws IOException {
    List<TestCase> inputs = accepted.stream().map(Execution::input).toList();
    List<Execution> first = fast.run(inputs, Executor.UNLIMITED_FUEL, Tracing.NEVER);
    List<Execution> second = fast.run(inputs, Executor.UNLIMITED_FUEL, Tracing.NEVER);
    for (int i = 0; i < inputs.size(); i++) {
      if (first.get(i).path() != second.get(i).path()) {
        return warning(
            "one input takes different paths, which misleads the search."
                + " Turn off threads or randomness in the program.");
      }
    }
    return ok("each input takes the same path again");
  }

  private Diagnosis speed(Executor fast) throws IOException {
    List<TestCase> inputs = Collections.nCopies(REPEATS, accepted.getFirst().input());
    // The quickest of a few, since an audit or another program may hold one up.
    long nanos = Long.MAX_VALUE;
    List<Execution> runs = List.of();
    for (int i = 0; i < 3; i++) {
      long start = System.nanoTime();
      runs = fast.run(inputs, Executor.UNLIMITED_FUEL, Tracing.NEVER);
      nanos = Math.min(nanos, System.nanoTime() - start);
    }
    double rate = 1e9 * REPEATS / nanos;
    String found = String.format(Locale.ROOT, "about %,.0f runs a second", rate);
    if (runs.getLast().route() != Route.RESTORED) {
      return warning(
          found
              + ", each in a new process. A snapshot cannot undo threads, child processes or a"
              + " change of folder: look for an option that avoids them.");
    }
    return rate < SLOW_RUNS_A_SECOND
        ? warning(found + ". Give smaller seeds: `faultline minimize` shrinks one.")
        : ok(found + ", from the snapshot");
  }
}
