package faultline.explain;

import faultline.model.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Orders lines by all the clues that point to them. */
final class Ranking {
  private static final double UNSUPPORTED = 0.65;
  private static final double SUPPORTED = 0.55;
  private static final double OWN_SUPPORT = 0.1;
  private static final double SYMBOLIC = 0.2;

  /** A reader who looks at one line sees these beside it. */
  private static final int NEIGHBOURING_LINES = 2;

  private Ranking() {}

  /** One for each of the project's lines that a clue points to. */
  static List<Suspect> suspects(List<Clue> clues) {
    Map<Place, List<Clue>> byLine = new LinkedHashMap<>();
    for (Clue clue : clues) {
      Place place = clue.place();
      if (place.isOwnLine()) {
        byLine.computeIfAbsent(place, _ -> new ArrayList<>()).add(clue);
      }
    }
    return byLine.entrySet().stream()
        .map(line -> new Suspect(line.getKey(), line.getValue(), null, null))
        .toList();
  }

  /** The best first, but a line right beside a better one comes after all that are not. */
  static List<Suspect> order(List<Suspect> suspects) {
    Map<Place, Double> scores = new HashMap<>();
    suspects.forEach(suspect -> scores.put(suspect.place(), score(suspect, suspects)));
    List<Suspect> apart = new ArrayList<>();
    List<Suspect> beside = new ArrayList<>();
    for (Suspect suspect :
        suspects.stream()
            .sorted(Comparator.comparingDouble(it -> -scores.getOrDefault(it.place(), 0.0)))
            .toList()) {
      (apart.stream().anyMatch(better -> areNeighbours(better.place(), suspect.place()))
              ? beside
              : apart)
          .add(suspect);
    }
    apart.addAll(beside);
    return apart;
  }

  /** A line's part in the fault counts for most, as far as experiments near it bear it out. */
  private static double score(Suspect suspect, List<Suspect> all) {
    double near =
        all.stream()
            .filter(other -> areNeighbours(suspect.place(), other.place()))
            .mapToDouble(Ranking::support)
            .max()
            .orElse(0);
    double part =
        suspect.clues().stream()
            .filter(clue -> clue.method() == Method.SLICE || clue.certain())
            .mapToDouble(
                clue -> clue.strength() * (clue.certain() ? 1 : UNSUPPORTED + SUPPORTED * near))
            .max()
            .orElse(0);
    // The solver is this sure only of a wrap without which the fault would not happen.
    part = Math.max(part, suspect.strength(Method.SYMBOLIC) == 1 ? 1 : 0);
    return part
        + SYMBOLIC * suspect.strength(Method.SYMBOLIC)
        + OWN_SUPPORT * (support(suspect) + 3 * near) / 4;
  }

  /** From 0 to 1. */
  private static double support(Suspect suspect) {
    Guards.Trial trial = suspect.trial();
    return 0.5 * suspect.strength(Method.STATISTICS)
        + 0.3 * suspect.strength(Method.MUTATION)
        + 0.2 * (trial == null ? 0 : trial.quality());
  }

  private static boolean areNeighbours(Place one, Place other) {
    return one.line() != null
        && other.line() != null
        && Objects.equals(one.file(), other.file())
        && Math.abs(one.line() - other.line()) <= NEIGHBOURING_LINES;
  }
}
