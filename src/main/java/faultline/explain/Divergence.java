package faultline.explain;

import faultline.exec.Observation;
import faultline.explain.Recorder.Take;
import faultline.instrument.Point;
import faultline.program.Instruction;
import faultline.trace.Recording;
import faultline.trace.Step;
import java.io.IOException;
import java.util.Comparator;
import java.util.Optional;

/**
 * Finds the branch at which the nearest passing run first leaves the crash's path, after Kairux.
 */
record Divergence(Crash crash, Recorder recorder, Take original) {
  private static final double STRENGTH = 0.5;

  /** Empty if the nearest takes the very same path, as it does when only a value is wrong. */
  Optional<Clue> find(Sample sample, EdgeCounts edgeCounts) throws IOException {
    Optional<Observation> nearest =
        sample.passing().stream()
            .max(Comparator.comparingLong(run -> EdgeCounts.total(edgeCounts.edges(run))));
    if (nearest.isEmpty()) {
      return Optional.empty();
    }
    try (Take other = recorder.beside(original, nearest.get().execution().input())) {
      return parting(original.recording().cursor(), other.recording().cursor())
          .map(step ->
              new Clue(
                  Method.STATISTICS,
                  step,
                  STRENGTH,
                  "the nearest passing run leaves the crash's path here"));
    }
  }

  private Optional<Step> parting(Recording.Cursor ours, Recording.Cursor theirs)
      throws IOException {
    long last = 0;
    while (ours.advance() && theirs.advance()) {
      if (ours.point() != theirs.point()) {
        return stepAt(last, ours);
      }
      last = ours.point();
    }
    return Optional.empty();
  }

  private Optional<Step> stepAt(long point, Recording.Cursor rest) throws IOException {
    int later = 0;
    do {
      later += rest.point() == point ? 1 : 0;
    } while (rest.advance());
    Optional<Instruction> branch =
        crash.code().at(Point.siteOf(point)).filter(Instruction::decides);
    int skipped = later;
    return branch.flatMap(it -> crash.history().latestOf(it::equals).skip(skipped).findFirst());
  }
}
