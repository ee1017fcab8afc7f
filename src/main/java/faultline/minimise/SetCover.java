package faultline.minimise;

import static java.util.Comparator.comparingInt;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;

/** Chooses few sets that hold all that a list of sets holds. Earlier sets win ties. */
final class SetCover {
  /** What a set added when it was last looked at. It can only have fallen since. */
  private record Offer(int index, int gain) {}

  private SetCover() {}

  /** In the order given. Each that is chosen has an element that no other chosen one has. */
  static <T> List<T> choose(List<T> sets, Function<T, int[]> elementsOf) {
    List<T> candidates = firstToHold(sets, elementsOf);
    List<int[]> elements = candidates.stream().map(elementsOf).toList();
    return withoutRedundant(greedy(elements), elements).stream()
        .sorted()
        .map(candidates::get)
        .toList();
  }

  private static <T> List<T> firstToHold(List<T> sets, Function<T, int[]> elementsOf) {
    BitSet covered = new BitSet();
    List<T> first = new ArrayList<>();
    for (T set : sets) {
      int[] elements = elementsOf.apply(set);
      if (gain(elements, covered) > 0) {
        first.add(set);
        Arrays.stream(elements).forEach(covered::set);
      }
    }
    return first;
  }

  /** Always takes the set that adds most, and recounts only those that might be it. */
  private static List<Integer> greedy(List<int[]> sets) {
    PriorityQueue<Offer> offers =
        new PriorityQueue<>(comparingInt(Offer::gain).reversed().thenComparingInt(Offer::index));
    for (int i = 0; i < sets.size(); i++) {
      offers.add(new Offer(i, sets.get(i).length));
    }
    BitSet covered = new BitSet();
    List<Integer> chosen = new ArrayList<>();
    for (Offer best; (best = offers.poll()) != null; ) {
      int gain = gain(sets.get(best.index), covered);
      if (gain == best.gain) {
        chosen.add(best.index);
        Arrays.stream(sets.get(best.index)).forEach(covered::set);
      } else if (gain > 0) {
        offers.add(new Offer(best.index, gain));
      }
    }
    return chosen;
  }

  /** An early choice may be covered by later ones together. */
  private static List<Integer> withoutRedundant(List<Integer> chosen, List<int[]> sets) {
    Int2IntOpenHashMap holders = new Int2IntOpenHashMap();
    chosen.forEach(index -> Arrays.stream(sets.get(index)).forEach(it -> holders.addTo(it, 1)));
    List<Integer> needed = new ArrayList<>();
    for (int index : chosen.reversed()) {
      if (Arrays.stream(sets.get(index)).anyMatch(it -> holders.get(it) == 1)) {
        needed.add(index);
      } else {
        Arrays.stream(sets.get(index)).forEach(it -> holders.addTo(it, -1));
      }
    }
    return needed;
  }

  private static int gain(int[] elements, BitSet covered) {
    int gain = 0;
    for (int element : elements) {
      gain += covered.get(element) ? 0 : 1;
    }
    return gain;
  }
}
