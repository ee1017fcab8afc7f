package faultline.fuzz;

import faultline.exec.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Spends effort on the code that has had least.
 *
 * <p>Every edge has an account of the work spent on entries that take it. Most turns draw an edge,
 * the more likely the smaller its account, and go to an entry that takes it. A new edge has an
 * empty account, so a discovery is followed up at once; an edge that every entry takes is never
 * drawn. The other turns go to the entries that have had least themselves, which serves those that
 * were kept for a hit count alone.
 */
public final class FrontierScheduler implements Scheduler {
  private static final double SHARE_BY_EDGE = 0.8;
  private static final int ENTRIES_COMPARED = 4;

  /**
   * Added to each account. The smaller, the more a new edge is preferred to one that had a turn.
   */
  private static final double HEAD_START = 2.0 * Costs.MILLISECOND;

  /** The entries that take one edge. */
  private static final class Takers {
    Entry cheapest;
    Entry newest;

    Takers(Entry first) {
      cheapest = newest = first;
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private long[] entryEffort = new long[0];

  // Edges are given slots as they are found, so that a draw passes over no edge never taken.
  private int[] slotPlusOne = new int[0];
  private final List<Takers> takers = new ArrayList<>();
  private double[] effort = new double[0];
  private double[] weight = new double[0];

  @Override
  public void add(Entry entry) {
    entries.add(entry);
    if (entry.id() >= entryEffort.length) {
      entryEffort = Arrays.copyOf(entryEffort, 2 * entry.id() + 1);
    }
    Trace trace = entry.trace();
    for (int i = 0; i < trace.size(); i++) {
      Takers known = takers.get(slotFor(trace.edge(i), entry));
      known.newest = entry;
      if (burden(entry) < burden(known.cheapest)) {
        known.cheapest = entry;
      }
    }
  }

  private int slotFor(int edge, Entry taker) {
    if (edge >= slotPlusOne.length) {
      slotPlusOne = Arrays.copyOf(slotPlusOne, 2 * edge + 1);
    }
    if (slotPlusOne[edge] == 0) {
      int slot = takers.size();
      takers.add(new Takers(taker));
      slotPlusOne[edge] = slot + 1;
      if (slot == effort.length) {
        effort = Arrays.copyOf(effort, 2 * slot + 1);
        weight = Arrays.copyOf(weight, effort.length);
      }
      charge(slot, 0);
    }
    return slotPlusOne[edge] - 1;
  }

  /** A shorter input is also quicker to search: each mutation is likelier to hit what matters. */
  private static double burden(Entry entry) {
    return entry.cost() * (entry.input().bytes().length + 16.0);
  }

  @Override
  public Entry next(RandomGenerator random) {
    if (takers.isEmpty() || random.nextDouble() >= SHARE_BY_EDGE) {
      return neglectedEntry(random);
    }
    double total = 0;
    for (int slot = 0; slot < takers.size(); slot++) {
      total += weight[slot];
    }
    int slot = 0;
    for (double left = total * random.nextDouble(); slot < takers.size() - 1; slot++) {
      left -= weight[slot];
      if (left < 0) {
        break;
      }
    }
    Takers drawn = takers.get(slot);
    return random.nextInt(4) == 0 ? drawn.newest : drawn.cheapest;
  }

  private Entry neglectedEntry(RandomGenerator random) {
    int least = random.nextInt(entries.size());
    for (int i = 1; i < ENTRIES_COMPARED; i++) {
      int other = random.nextInt(entries.size());
      least = entryEffort[other] < entryEffort[least] ? other : least;
    }
    return entries.get(least);
  }

  /** A turn that finds new code is free, so a fruitful entry keeps its chances. */
  @Override
  public void account(Entry entry, long cost, int newEdges) {
    if (newEdges > 0) {
      return;
    }
    entryEffort[entry.id()] += cost;
    Trace trace = entry.trace();
    for (int i = 0; i < trace.size(); i++) {
      charge(slotPlusOne[trace.edge(i)] - 1, cost);
    }
  }

  private void charge(int slot, long cost) {
    effort[slot] += cost;
    double account = effort[slot] + HEAD_START;
    weight[slot] = 1 / (account * account);
  }
}
