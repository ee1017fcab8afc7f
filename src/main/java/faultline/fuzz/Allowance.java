package faultline.fuzz;

import java.util.function.LongSupplier;

/** Holds one kind of work to a share of all the work done. */
final class Allowance {
  private final LongSupplier total;
  private final double share;
  private final long advance;
  private long spent;

  /** The {@code advance} may be spent before it is earned, and is the most that can be saved up. */
  Allowance(LongSupplier total, double share, long advance) {
    this.total = total;
    this.share = share;
    this.advance = advance;
  }

  /** Negative while earlier work is still being paid off. */
  long left() {
    long earned = (long) (share * total.getAsLong());
    spent = Math.max(spent, earned - advance);
    return earned + advance - spent;
  }

  boolean isOpen() {
    return left() > 0;
  }

  void spend(long cost) {
    spent += cost;
  }
}
