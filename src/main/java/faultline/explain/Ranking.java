package faultline.explain;

import faultline.model.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Orders lines by all the clues that point to them. */
final class Ranking {
  private static final Map<Method, Double> WEIGHTS =
      Map.of(
          Method.STACK,
          1.0,
          Method.SLICE,
          1.0,
          Method.MUTATION,
          0.15,
          Method.STATISTICS,
          0.2,
          Method.SYMBOLIC,
          0.25);
  private static final double GUARD_WEIGHT = 0.15;

  /** A reader who looks at one line sees these beside it. */
  private static final int NEIGHBOURING_LINES = 2;

  private Ranking() {}

  /** One for each of the project's lines that a clue points to. */
  static List<Suspect> suspects(List<Clue> clues) {
    Map<Place, List<Clue>> byLine = new LinkedHashMap<>();
    for (Clue clue : clues) {
      Place place = Helpers.inProject(clue.step()).instruction().place();
      if (place.isOwnLine()) {
        byLine.computeIfAbsent(place, _ -> new ArrayList<>()).add(clue);
      }
    }
    return byLine.entrySet().stream()
        .map(line -> new Suspect(line.getKey(), line.getValue(), null))
        .toList();
  }

  /** The best first, but a line right beside a better one comes after all that are not. */
  static List<Suspect> order(List<Suspect> suspects) {
    List<Suspect> apart = new ArrayList<>();
    List<Suspect> beside = new ArrayList<>();
    for (Suspect suspect :
        suspects.stream().sorted(Comparator.comparingDouble(Ranking::score).reversed()).toList()) {
      (apart.stream().anyMatch(better -> areNeighbours(better.place(), suspect.place()))
              ? beside
              : apart)
          .add(suspect);
    }
    apart.addAll(beside);
    return apart;
  }

  static double score(Suspect suspect) {
    Guards.Trial trial = suspect.trial();
    double score = trial == null ? 0 : GUARD_WEIGHT * trial.quality();
    for (Method method : Method.values()) {
      score +=
          WEIGHTS.getOrDefault(method, 0.0) * suspect.best(method).map(Clue::strength).orElse(0.0);
    }
    return score;
  }

  private static boolean areNeighbours(Place one, Place other) {
    return one.line() != null
        && other.line() != null
        && Objects.equals(one.file(), other.file())
        && Math.abs(one.line() - other.line()) <= NEIGHBOURING_LINES;
  }
}
