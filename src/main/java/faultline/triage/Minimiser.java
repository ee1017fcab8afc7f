package faultline.triage;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Shrinks an input while a test holds: removes ever smaller blocks, as delta debugging does, then
 * overwrites what does not matter with {@code '0'} so that the bytes that do stand out.
 */
public final class Minimiser {
  private static final byte FILLER = '0';

  private final Predicate<byte[]> holds;
  private final BooleanSupplier mayGoOn;
  private byte[] best;
  private boolean stopped;

  private Minimiser(byte[] input, Predicate<byte[]> holds, BooleanSupplier mayGoOn) {
    this.best = input;
    this.holds = holds;
    this.mayGoOn = mayGoOn;
  }

  /** The simplest input found in {@code runs} calls of {@code holds}; at worst {@code input}. */
  static byte[] minimise(byte[] input, Predicate<byte[]> holds, int runs) {
    AtomicInteger left = new AtomicInteger(runs);
    return minimise(input, holds, () -> left.getAndDecrement() > 0);
  }

  /** The simplest input found in about {@code time}; at worst {@code input}. */
  public static byte[] minimise(byte[] input, Predicate<byte[]> holds, Duration time) {
    long start = System.nanoTime();
    return minimise(input, holds, () -> System.nanoTime() - start < time.toNanos());
  }

  private static byte[] minimise(byte[] input, Predicate<byte[]> holds, BooleanSupplier mayGoOn) {
    Minimiser minimiser = new Minimiser(input, holds, mayGoOn);
    byte[] before;
    do {
      before = minimiser.best;
      minimiser.cutTail();
      minimiser.removeBlocks();
      minimiser.fill(0, minimiser.best.length);
    } while (!Arrays.equals(before, minimiser.best));
    return minimiser.best;
  }

  /** Most programs crash before the end of their input, and a few runs find out where. */
  private void cutTail() {
    for (int size = Integer.highestOneBit(best.length); size > 0; size /= 2) {
      if (size <= best.length) {
        remove(best.length - size, best.length);
      }
    }
  }

  /** From the end backwards, which keeps the offsets in a header true for longest. */
  private void removeBlocks() {
    for (int size = Integer.highestOneBit(best.length / 2); size > 0; size /= 2) {
      for (int end = best.length; end > 0 && !stopped; end -= size) {
        remove(Math.max(0, end - size), end);
      }
    }
  }

  private void remove(int from, int to) {
    byte[] shorter = Arrays.copyOf(best, best.length - (to - from));
    System.arraycopy(best, to, shorter, from, best.length - to);
    adopt(shorter);
  }

  private void fill(int from, int to) {
    if (stopped) {
      return;
    }
    byte[] plainer = best.clone();
    Arrays.fill(plainer, from, to, FILLER);
    if (!Arrays.equals(plainer, best) && !adopt(plainer) && to - from > 1) {
      int middle = (from + to) >>> 1;
      fill(from, middle);
      fill(middle, to);
    }
  }

  private boolean adopt(byte[] candidate) {
    stopped = stopped || !mayGoOn.getAsBoolean();
    boolean held = !stopped && holds.test(candidate);
    if (held) {
      best = candidate;
    }
    return held;
  }
}
