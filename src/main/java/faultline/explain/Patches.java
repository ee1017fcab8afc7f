package faultline.explain;

import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.exec.Outcome;
import faultline.exec.Target;
import faultline.instrument.Point;
import faultline.instrument.Variants;
import faultline.model.TestCase;
import faultline.program.Instruction;
import faultline.source.GuardPatch;
import faultline.source.Sources;
import faultline.store.Cache;
import faultline.store.TemporaryFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Turns tested guards into patch files. C may read a condition otherwise than the running program
 * did, so each patch is built and has to do as well as its guard.
 */
record Patches(Crash crash, Target target, Sources sources) {
  /** Tells the guard's exit from the program's own. */
  private static final int STOPPED = 213;

  private static final int NAME_LENGTH = 12;

  Optional<Path> of(Guards.Trial trial) throws IOException {
    // To end the program would only leak more.
    if (crash.violation() instanceof Violation.Leak) {
      return Optional.empty();
    }
    Point point = trial.condition().range().watch().point();
    Wording wording = new Wording(crash.expressions());
    Optional<Instruction> receiver = wording.receiver(point);
    Path root = crash.code().program().sourceRoot();
    for (GuardPatch patch :
        GuardPatch.forms(
            sources,
            receiver.orElse(point.instruction()),
            wording.of(trial.condition()),
            receiver.isPresent())) {
      try (TemporaryFolder scratch = new TemporaryFolder()) {
        Optional<Variants> built =
            patch.file().startsWith(root)
                ? target.variants().edited(patch.edited(STOPPED), scratch.path())
                : Optional.empty();
        if (built.isPresent()) {
          return agrees(built.get(), trial)
              ? Optional.of(store(patch.diff(root)))
              : Optional.empty();
        }
      }
    }
    return Optional.empty();
  }

  private boolean agrees(Variants patched, Guards.Trial trial) throws IOException {
    Target edited = new Target(patched, target.sandbox(), target.arguments());
    try (Executor executor = edited.checked(Lab.timeLimit(target))) {
      return stopped(executor, trial.crashing().inputs()) >= trial.crashing().stopped()
          && stopped(executor, trial.valid().inputs()) == 0
          && stopped(executor, trial.harmless().inputs()) <= trial.harmless().stopped();
    }
  }

  private static long stopped(Executor executor, List<TestCase> inputs) throws IOException {
    return executor.run(inputs, Executor.UNLIMITED_FUEL, Tracing.NEVER).stream()
        .filter(run -> run.outcome().equals(new Outcome.Exited(STOPPED)))
        .count();
  }

  private Path store(byte[] diff) throws IOException {
    String name = Cache.key(ByteBuffer.wrap(diff)).substring(0, NAME_LENGTH);
    return target
        .variants()
        .cache()
        .file("patches/" + name + ".patch", draft -> Files.write(draft, diff));
  }
}
