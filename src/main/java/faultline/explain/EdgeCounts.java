package faultline.explain;

import faultline.exec.Observation;
import faultline.exec.Plan;
import faultline.exec.Watch;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleEVD;
import org.ejml.simple.SimpleMatrix;

/** Compares runs with the crash by how often they took each of the crash's own edges. */
final class EdgeCounts {
  private static final int COMPONENTS = 12;

  private final int[] branches;
  private final int[] ofCrash;

  EdgeCounts(Collection<Watch> watches, Plan plan, Observation crash) {
    branches = watches.stream().mapToInt(plan::number).filter(it -> crash.count(it) > 0).toArray();
    ofCrash = counts(crash);
  }

  /** Capped at the crash's, since a run that lives on takes them again afterwards. */
  int[] edges(Observation run) {
    int[] counts = counts(run);
    Arrays.setAll(counts, edge -> Math.min(counts[edge], ofCrash[edge]));
    return counts;
  }

  /** How much of the crash's work a run with these {@link #edges} has done. */
  static long total(int[] edges) {
    return IntStream.of(edges).asLongStream().sum();
  }

  /**
   * Each run's distance from the crash: the edges are standardised and reduced to their principal
   * components, in which the distance is Euclidean.
   */
  double[] distances(List<int[]> runs) {
    int[] varying =
        IntStream.range(0, ofCrash.length)
            .filter(edge -> runs.stream().anyMatch(run -> run[edge] != ofCrash[edge]))
            .toArray();
    if (varying.length == 0) {
      return new double[runs.size()];
    }
    int crash = runs.size();
    SimpleMatrix table = new SimpleMatrix(crash + 1, varying.length);
    for (int column = 0; column < varying.length; column++) {
      int edge = varying[column];
      double[] counts =
          IntStream.rangeClosed(0, crash)
              .mapToDouble(row -> (row == crash ? ofCrash : runs.get(row))[edge])
              .toArray();
      table.setColumn(column, 0, standardised(counts));
    }
    // There are fewer runs than edges, so the components come cheaper from the runs' own products.
    SimpleEVD<SimpleMatrix> eigen = table.mult(table.transpose()).eig();
    double[] squares = new double[crash];
    IntStream.range(0, eigen.getNumberOfEigenvalues())
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -eigen.getEigenvalue(i).real))
        .limit(COMPONENTS)
        .forEach(component -> {
          double variance = Math.max(0, eigen.getEigenvalue(component).real);
          SimpleMatrix scores = eigen.getEigenVector(component);
          for (int row = 0; scores != null && row < crash; row++) {
            squares[row] += variance * Math.pow(scores.get(row) - scores.get(crash), 2);
          }
        });
    return Arrays.stream(squares).map(Math::sqrt).toArray();
  }

  private static double[] standardised(double[] values) {
    double mean = Arrays.stream(values).average().orElse(0);
    double deviation =
        Math.sqrt(Arrays.stream(values).map(it -> (it - mean) * (it - mean)).average().orElse(1));
    return Arrays.stream(values).map(value -> (value - mean) / deviation).toArray();
  }

  private int[] counts(Observation run) {
    int[] counts = new int[2 * branches.length];
    for (int i = 0; i < branches.length; i++) {
      counts[2 * i] = run.nonzero(branches[i]);
      counts[2 * i + 1] = run.count(branches[i]) - counts[2 * i];
    }
    return counts;
  }
}
