package faultline.inject.search;

import faultline.inject.change.Candidate;
import faultline.inject.change.Technique;
import faultline.inject.search.Company.Obstacle;
import faultline.inject.search.Rig.Look;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One candidate behind its switch, and the inputs that have come nearest to showing it.
 * Thread-safe.
 */
final class Lead {
  private static final int POOL = 48;

  private static final int NARROW = 2;

  /** The solver tries so many of the inputs that reach it. */
  private static final int MOST_SOLVED = 3;

  /** After so many witnesses that another bug stops first, it is taken to be hidden for good. */
  private static final int MOST_HIDDEN = 24;

  /** One that some input triggers gets so many times the work of one that is only reached. */
  private static final int TRIGGERED_WEIGHT = 6;

  /**
   * An input to start from.
   *
   * @param focus the offsets whose change made it worth keeping
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Example(byte[] input, int[] focus) {
    private static final int MOST_FOCUS = 32;

    Example(byte[] input) {
      this(input, new int[0]);
    }

    /** With its focus on what differs from this one. */
    Example changedTo(byte[] changed) {
      return new Example(
          changed,
          IntStream.range(0, Math.min(input.length, changed.length))
              .filter(at -> input[at] != changed[at])
              .limit(MOST_FOCUS)
              .toArray());
    }
  }

  /** A fair sample of all that it was offered. */
  private static final class Pool {
    final List<Example> kept = new ArrayList<>();
    int offered;

    void offer(Example example, RandomGenerator random) {
      int slot = random.nextInt(++offered);
      if (kept.size() < POOL) {
        kept.add(example);
      } else if (slot < POOL) {
        kept.set(slot, example);
      }
    }
  }

  final int canary;
  private Candidate candidate;
  private final Pool reaching = new Pool();
  private final Pool triggering = new Pool();
  private final Deque<byte[]> untried = new ArrayDeque<>();
  private final Set<Long> behaviours = new HashSet<>();
  private boolean onSeedPath;
  private boolean inStartUp;
  private long work;
  private int breadth;
  private boolean hadFullTurn;
  private int solved;
  private int hidden;
  private @Nullable String ending;
  private @Nullable String otherFault;

  Lead(Candidate candidate, int canary) {
    this.candidate = candidate;
    this.canary = canary;
  }

  synchronized Candidate candidate() {
    return candidate;
  }

  /**
   * That would make the state faulty on valid inputs, and hide every other bug. A condition that
   * was only read off a fix may be too wide, so then the bug stays and the condition goes.
   */
  synchronized void triggeredBySeed() {
    if (candidate.change().forewarns()) {
      end("the seeds trigger it");
    } else {
      candidate = candidate.silenced();
    }
  }

  /** Whether the switch could have made a difference to this run. */
  boolean mayMatterTo(Look look) {
    return look.mayDependOn(canary, candidate());
  }

  /** An input that was run with the switch off, and reached it. */
  synchronized void offer(Example example, Look look, RandomGenerator random) {
    if (mayMatterTo(look)) {
      untried.add(example.input);
      breadth++;
    }
    (look.triggered().get(canary) ? triggering : reaching).offer(example, random);
  }

  /** One that was run with the switch on. It is kept if the run was unlike those before. */
  synchronized void keepIfNew(Example example, Look look, RandomGenerator random) {
    int magnitude = Long.SIZE - Long.numberOfLeadingZeros(look.run().cost());
    if (mayMatterTo(look) && behaviours.add(look.triggered().hashCode() * 64L + magnitude)) {
      (look.triggered().get(canary) ? triggering : reaching).offer(example, random);
    }
  }

  /** False if it has crashed like this before, and another witness would be of no use. */
  synchronized boolean isNewCrash(long signature) {
    return behaviours.add(signature) || hidden > 0;
  }

  /** Another witness may get past the bug that hid this one. */
  synchronized void meet(Obstacle obstacle) {
    if (obstacle == Obstacle.HIDES || ++hidden == MOST_HIDDEN) {
      end(obstacle.reason());
    }
  }

  /** Whether fuzzing has had its chance to meet the canary's condition, and has not. */
  synchronized boolean needsSolver() {
    return isOpen()
        && hasHadTurn()
        && candidate.change().forewarns()
        && triggering.offered == 0
        && solved < MOST_SOLVED;
  }

  synchronized void noteSolved() {
    solved++;
  }

  synchronized boolean wantsTriggers() {
    return triggering.offered < POOL / 4;
  }

  synchronized Optional<byte[]> nextUntried() {
    return Optional.ofNullable(untried.poll());
  }

  synchronized Example pick(RandomGenerator random) {
    boolean triggers =
        reaching.kept.isEmpty() || (!triggering.kept.isEmpty() && random.nextInt(4) > 0);
    List<Example> pool = (triggers ? triggering : reaching).kept;
    return pool.get(random.nextInt(pool.size()));
  }

  /** How many runs of the original it could have changed. */
  synchronized int breadth() {
    return breadth;
  }

  /** Whether it failed at once, and may do so on the way to many other bugs. A real one may. */
  synchronized boolean shouldWait() {
    return !hadFullTurn && breadth > NARROW && candidate.technique() != Technique.HISTORY;
  }

  /** Takes it out of the search, and keeps the witness as the next input to try. */
  synchronized void setAside(byte[] witness) {
    untried.addFirst(witness);
    end(Hunt.UNCONFIRMED);
  }

  synchronized void takeUp() {
    ending = null;
    behaviours.clear();
  }

  synchronized void endTurn() {
    hadFullTurn = true;
  }

  synchronized void charge(long more) {
    work += more;
  }

  synchronized boolean hasHadTurn() {
    return work > 0;
  }

  /** The lowest has the next turn. */
  synchronized long standing() {
    return triggering.offered > 0 || !untried.isEmpty() ? work / TRIGGERED_WEIGHT : work;
  }

  synchronized boolean isReached() {
    return reaching.offered + triggering.offered > 0;
  }

  synchronized boolean isOpen() {
    return ending == null;
  }

  synchronized void markOnSeedPath() {
    onSeedPath = true;
  }

  /** The snapshot is taken after that, so its switch makes no difference there. */
  synchronized void markInStartUp() {
    inStartUp = true;
    onSeedPath = true;
  }

  synchronized boolean isOnSeedPath() {
    return onSeedPath;
  }

  synchronized void end(String reason) {
    ending = reason;
  }

  synchronized void noteFault(String kind) {
    otherFault = kind;
  }

  /** How far it got. */
  synchronized String reason() {
    if (ending != null) {
      return ending;
    } else if (hidden > 0) {
      return Obstacle.HIDDEN.reason();
    } else if (otherFault != null) {
      return "only leads to " + otherFault;
    } else if (isReached() && !hasHadTurn()) {
      return "reached, and never had its turn";
    } else if (inStartUp && !isReached()) {
      return "runs only before the input is read";
    }
    return triggering.offered > 0
        ? "triggered, with no fault"
        : isReached() ? "reached, with no fault" : Hunt.NEVER_REACHED;
  }
}
