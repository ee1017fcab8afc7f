package faultline.minimise;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;

/** Chooses few sets that hold all that a list of sets holds. Earlier sets win ties. */
final class SetCover {
  /** What a set added when it was last looked at. That can only have shrunk since. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared for equality.
  private record Offer(int index, int[] gain) {}

  private SetCover() {}

  /** In the order given. Each that is chosen has an element that no other chosen one has. */
  static <T> List<T> choose(List<T> sets, Function<T, int[]> elementsOf) {
    BitSet all = new BitSet();
    List<T> candidates = new ArrayList<>();
    for (T set : sets) {
      if (add(elementsOf.apply(set), all)) {
        candidates.add(set);
      }
    }
    List<int[]> elements = candidates.stream().map(elementsOf).toList();
    return withoutRedundant(greedy(elements), elements, all.length()).stream()
        .sorted()
        .map(candidates::get)
        .toList();
  }

  /** Always takes the set that adds most, and recounts only those that might be it. */
  private static List<Integer> greedy(List<int[]> sets) {
    PriorityQueue<Offer> offers =
        new PriorityQueue<>(
            comparingInt((Offer it) -> -it.gain.length).thenComparingInt(Offer::index));
    for (int i = 0; i < sets.size(); i++) {
      offers.add(new Offer(i, sets.get(i)));
    }
    BitSet covered = new BitSet();
    List<Integer> chosen = new ArrayList<>();
    for (Offer best; (best = offers.poll()) != null; ) {
      int[] gain = without(best.gain, covered);
      if (gain.length == best.gain.length) {
        chosen.add(best.index);
        add(gain, covered);
      } else if (gain.length > 0) {
        offers.add(new Offer(best.index, gain));
      }
    }
    return chosen;
  }

  /** An early choice may be covered by later ones together. */
  private static List<Integer> withoutRedundant(List<Integer> chosen, List<int[]> sets, int range) {
    int[] holders = new int[range];
    chosen.forEach(index -> count(sets.get(index), holders, 1));
    List<Integer> needed = new ArrayList<>();
    for (int index : chosen.reversed()) {
      if (Arrays.stream(sets.get(index)).anyMatch(it -> holders[it] == 1)) {
        needed.add(index);
      } else {
        count(sets.get(index), holders, -1);
      }
    }
    return needed;
  }

  private static void count(int[] elements, int[] holders, int change) {
    for (int element : elements) {
      holders[element] += change;
    }
  }

  /** Whether any was new. */
  static boolean add(int[] elements, BitSet covered) {
    boolean isNew = false;
    for (int element : elements) {
      if (!covered.get(element)) {
        covered.set(element);
        isNew = true;
      }
    }
    return isNew;
  }

  private static int[] without(int[] elements, BitSet covered) {
    int[] left = new int[elements.length];
    int count = 0;
    for (int element : elements) {
      if (!covered.get(element)) {
        left[count++] = element;
      }
    }
    return Arrays.copyOf(left, count);
  }
}
