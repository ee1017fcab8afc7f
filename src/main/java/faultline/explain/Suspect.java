package faultline.explain;

import faultline.model.Place;
import faultline.trace.Step;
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
record Suspect(Place place, List<Clue> clues, Guards.@Nullable Trial trial) {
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

  Suspect with(Guards.@Nullable Trial tested) {
    return new Suspect(place, clues, tested);
  }
}
