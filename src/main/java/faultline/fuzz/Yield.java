package faultline.fuzz;

/** What one kind of work has lately found for its cost. */
final class Yield {
  private final double halfLife;
  private double found;
  private double cost;

  /** The record halves after {@code halfLife} of this work. */
  Yield(double halfLife) {
    this.halfLife = halfLife;
  }

  /** Hopeful while there is little to go by. */
  double rate() {
    return (found + 2) / (cost + 4 * Costs.MILLISECOND);
  }

  void record(int finds, long spent) {
    double decay = Math.pow(0.5, spent / halfLife);
    found = found * decay + finds;
    cost = cost * decay + spent;
  }
}
