package faultline.coverage;

import faultline.coverage.Outline.Fork;
import faultline.coverage.Outline.Line;
import faultline.coverage.Outline.Routine;
import faultline.coverage.Outline.Stretch;
import faultline.coverage.SourceCoverage.Branch;
import faultline.coverage.SourceCoverage.Function;
import faultline.exec.Tally;
import faultline.model.Place;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The counts of one source file. Code that was compiled more than once, as a header's or a
 * template's is, adds up.
 */
final class Totals {
  /** The branches of a macro all have its line and column, and are told apart by their order. */
  private record Spot(int line, int column, int ways, int ordinal) {
    static final Comparator<Spot> ORDER =
        Comparator.comparingInt(Spot::line)
            .thenComparingInt(Spot::column)
            .thenComparingInt(Spot::ordinal)
            .thenComparingInt(Spot::ways);
  }

  private final SortedMap<Integer, Long> lines = new TreeMap<>();
  private final SortedMap<Spot, List<Long>> branches = new TreeMap<>(Spot.ORDER);
  private final Map<String, Function> functions = new HashMap<>();

  static List<SourceCoverage.File> of(List<Outline> outlines, Tally tally) {
    SortedMap<String, Totals> files = new TreeMap<>();
    for (Outline unit : outlines) {
      unit.routines().forEach(routine -> add(routine, unit.key(), tally, files));
    }
    return files.entrySet().stream().map(it -> it.getValue().file(it.getKey())).toList();
  }

  private static void add(Routine routine, int key, Tally tally, Map<String, Totals> files) {
    Map<Line, Long> counts = new HashMap<>();
    Map<Spot, Integer> ordinals = new HashMap<>();
    for (Stretch stretch : routine.stretches()) {
      long count = tally.count(key, stretch.cell());
      stretch.lines().forEach(line -> counts.merge(line, count, Math::max));
      Fork fork = stretch.fork();
      if (fork != null) {
        int line = fork.line().number();
        int size = stretch.next().size();
        int ordinal = ordinals.merge(new Spot(line, fork.column(), size, 0), 1, Integer::sum);
        List<Long> ways =
            IntStream.range(0, size)
                .mapToObj(i -> tally.way(key, fork.cell(), fork.way(i)))
                .toList();
        in(files, fork.line().file())
            .branches
            .merge(new Spot(line, fork.column(), size, ordinal), ways, Totals::sums);
      }
    }
    Place place = routine.place();
    if (place.isOwnLine()) {
      String file = Objects.requireNonNull(place.file());
      int line = Objects.requireNonNull(place.line());
      long calls = tally.count(key, routine.stretches().getFirst().cell());
      String name = Objects.requireNonNullElse(place.function(), routine.symbol());
      counts.merge(new Line(file, line), calls, Math::max);
      in(files, file)
          .functions
          .merge(
              line + " " + name,
              new Function(name, routine.symbol(), line, calls),
              (first, _) -> new Function(name, first.symbol(), line, first.calls() + calls));
    }
    counts.forEach(
        (line, count) -> in(files, line.file()).lines.merge(line.number(), count, Long::sum));
  }

  private static Totals in(Map<String, Totals> files, String file) {
    return files.computeIfAbsent(file, _ -> new Totals());
  }

  private static List<Long> sums(List<Long> some, List<Long> others) {
    return IntStream.range(0, some.size()).mapToObj(i -> some.get(i) + others.get(i)).toList();
  }

  private SourceCoverage.File file(String path) {
    return new SourceCoverage.File(
        path,
        lines,
        branches.entrySet().stream()
            .map(it -> new Branch(it.getKey().line, it.getValue()))
            .toList(),
        functions.values().stream()
            .sorted(Comparator.comparingInt(Function::line).thenComparing(Function::name))
            .toList());
  }
}
