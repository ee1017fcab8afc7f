package faultline.model;

import java.util.List;
import java.util.random.RandomGenerator;

/** Random choices. */
public final class Draw {
  private Draw() {}

  public static <T> T from(List<T> items, RandomGenerator random) {
    return items.get(random.nextInt(items.size()));
  }

  /** An index below {@code count}, in proportion to its weight. The last if all are 0. */
  public static int weighted(double[] weights, int count, RandomGenerator random) {
    double total = 0;
    for (int i = 0; i < count; i++) {
      total += weights[i];
    }
    int index = 0;
    for (double left = total * random.nextDouble(); index < count - 1; index++) {
      left -= weights[index];
      if (left < 0) {
        break;
      }
    }
    return index;
  }
}
