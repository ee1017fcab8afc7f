package faultline.fuzz;

import faultline.exec.Execution;
import faultline.exec.Trace;
import faultline.fuzz.Entry.Shape;
import faultline.fuzz.Feedback.Novelty;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;

/** The inputs worth fuzzing further, shared by all workers. Thread-safe. */
public final class Corpus {
  /** Told of each new entry, in the order of their ids, before anything else is. */
  public interface Keeper {
    void keep(Entry entry, Origin origin) throws IOException;
  }

  /** The corpus in figures. */
  public record Summary(int entries, int unfuzzed, int edges, int depth) {}

  private record Visit(int entry, String purpose) {}

  private static final String TURN = "turn";

  private final Feedback feedback;
  private final Scheduler scheduler;
  private final Keeper keeper;
  private final List<Entry> entries = new ArrayList<>();
  private final Set<Visit> visits = new HashSet<>();
  private int fuzzed;
  private int edges;
  private int depth;

  public Corpus(Feedback feedback, Scheduler scheduler, Keeper keeper) {
    this.feedback = feedback;
    this.scheduler = scheduler;
    this.keeper = keeper;
  }

  /** Adds the run's input if the run showed something new, or if it would be the first. */
  synchronized Optional<Entry> consider(Execution run, Origin origin) throws IOException {
    Trace trace = run.trace();
    Novelty novelty = feedback.observe(trace);
    if (!novelty.any() && !entries.isEmpty()) {
      return Optional.empty();
    }
    Entry parent = origin instanceof Origin.Mutation mutation ? mutation.parent() : null;
    Shape shape =
        parent == null ? Shape.unknown(run.input()) : Inheritance.of(parent.shape(), run.input());
    Entry entry =
        new Entry(entries.size(), parent, trace, Costs.of(run), run.path(), novelty.edges(), shape);
    keeper.keep(entry, origin);
    entries.add(entry);
    scheduler.add(entry);
    edges += novelty.edges();
    depth = Math.max(depth, entry.depth());
    return Optional.of(entry);
  }

  synchronized Entry next(RandomGenerator random) {
    Entry entry = scheduler.next(random);
    fuzzed += claim(entry, TURN) ? 1 : 0;
    return entry;
  }

  synchronized void account(Entry entry, long cost, int newEdges) {
    scheduler.account(entry, cost, newEdges);
  }

  synchronized Entry any(RandomGenerator random) {
    return entries.get(random.nextInt(entries.size()));
  }

  /** True for the first to ask, so that work that an entry needs once is done once. */
  synchronized boolean claim(Entry entry, String purpose) {
    return visits.add(new Visit(entry.id(), purpose));
  }

  public synchronized Summary summary() {
    return new Summary(entries.size(), entries.size() - fuzzed, edges, depth);
  }
}
