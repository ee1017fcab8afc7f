package faultline.coverage;

import faultline.exec.Execution;
import faultline.exec.Target;
import faultline.model.TestCase;
import faultline.program.Code;
import faultline.symbolic.Steering;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows a growing corpus, and hands its top blockers to the solver. Nothing is derived, read or
 * loaded before the first {@link #attempt}. Work is estimated in nanoseconds from counts, never
 * timed, so that a campaign can be repeated. For one thread at a time.
 */
public final class Unblocker implements AutoCloseable {
  /**
   * What came of one input's blockers.
   *
   * @param parent its number, in the order in which the inputs were given
   * @param answers inputs that may get past them
   */
  public record Attempt(int parent, List<TestCase> answers) {}

  private static final int GATES_AT_ONCE = 256;

  /** Ranking again drops the gates that have opened since. It gets one part in so many. */
  private static final int RANK_AGAIN = 20;

  /** With as many different inputs. */
  private static final int MOST_TRIES = 3;

  private static final long PER_RUN = 50_000;
  private static final long PER_TICK = 50;
  private static final long PER_STRETCH = 1_000;

  private final Target target;
  private final List<TestCase> inputs = new ArrayList<>();
  private final List<Gate> waiting = new ArrayList<>();

  /** For each gate's site, the inputs that it has been tried with. */
  private final Map<Long, List<Integer>> tried = new HashMap<>();

  /** The sites of those whose condition took nothing from the input, such as an option's. */
  private final Set<Long> hopeless = new HashSet<>();

  private @Nullable Census census;
  private int counted;
  private boolean exhausted;
  private long work;

  // When the gates were last ranked, and what that took.
  private long ranked;
  private long rankingWork;

  public Unblocker(Target target) {
    this.target = target;
  }

  /** What the first attempt costs on top of its {@link #work}, if no variant is cached. */
  public long setUpWork() {
    return Steering.setUpWork(target.variants().program());
  }

  /** So far. */
  public long work() {
    return work;
  }

  public void add(TestCase input) {
    inputs.add(input);
    exhausted = false;
  }

  /** Empty once every blocker has been tried, until more inputs come. */
  public Optional<Attempt> attempt() throws IOException {
    if (waiting.isEmpty() ? !exhausted : work - ranked > RANK_AGAIN * rankingWork) {
      rank();
      exhausted = waiting.isEmpty();
    }
    if (waiting.isEmpty()) {
      return Optional.empty();
    }
    Gate first = waiting.getFirst();
    int parent = first.witness();
    Detours result = Detours.of(target, inputs.get(parent), waiting);
    Footprint.shrink();
    work += result.work();
    result.beyondInput().forEach(gate -> hopeless.add(gate.site()));
    // The first is done with even if this recording has missed it.
    Set<Gate> done = new HashSet<>(result.tried());
    done.add(first);
    done.forEach(gate -> tried.computeIfAbsent(gate.site(), _ -> new ArrayList<>()).add(parent));
    waiting.removeAll(done);
    return Optional.of(new Attempt(parent, result.answers()));
  }

  private void rank() throws IOException {
    if (census == null) {
      census = new Census(target, new Code(target.variants().program()).digest(Outline::of));
      Footprint.shrink();
    }
    for (Execution run : census.add(inputs.subList(counted, inputs.size()))) {
      work += PER_RUN + PER_TICK * run.cost();
    }
    counted = inputs.size();
    rankingWork = PER_STRETCH * census.graph().nodes.size();
    work += rankingWork;
    ranked = work;
    waiting.clear();
    waiting.addAll(census.gates(this::isWorthTrying, GATES_AT_ONCE));
  }

  private boolean isWorthTrying(Gate gate) {
    List<Integer> earlier = tried.getOrDefault(gate.site(), List.of());
    return gate.witness() >= 0
        && !hopeless.contains(gate.site())
        && earlier.size() < MOST_TRIES
        && !earlier.contains(gate.witness());
  }

  @Override
  public void close() throws IOException {
    if (census != null) {
      census.close();
    }
  }
}
