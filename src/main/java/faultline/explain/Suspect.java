package faultline.explain;

import faultline.model.Place;
import faultline.trace.Step;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One source line, and all that points to it.
 *
 * @param clues the strongest first
 * @param trial the best guard that was tested here
 */
record Suspect(Place place, List<Clue> clues, Guards.@Nullable Trial trial, @Nullable Path patch) {
  Suspect {
    clues = clues.stream().sorted(Comparator.comparingDouble(Clue::strength).reversed()).toList();
  }

  Optional<Clue> best(Method method) {
    return clues.stream().filter(clue -> clue.method() == method).findFirst();
  }

  double strength(Method method) {
    return best(method).map(Clue::strength).orElse(0.0);
  }

  /** The one that stands for it. */
  Step step() {
    return best(Method.SLICE).orElse(clues.getFirst()).step();
  }

  /** After its guards have been tested. If none was any good, their conditions are refuted. */
  Suspect tested(Guards.@Nullable Trial best) {
    return new Suspect(
        place,
        best == null ? clues.stream().map(Clue::withoutCondition).toList() : clues,
        best,
        null);
  }

  Suspect with(@Nullable Path file) {
    return new Suspect(place, clues, trial, file);
  }
}
