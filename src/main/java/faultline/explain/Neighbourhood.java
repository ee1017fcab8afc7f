package faultline.explain;

import faultline.exec.Observation;
import faultline.exec.Plan;
import faultline.exec.TracedExecutor.Trial;
import faultline.exec.Watch;
import faultline.explain.Lab.Result;
import faultline.explain.Lab.Verdict;
import faultline.explain.Predicates.Fit;
import faultline.fuzz.Edits;
import faultline.fuzz.Mutator;
import faultline.model.Draw;
import faultline.model.TestCase;
import faultline.store.Cache;
import faultline.trace.Slice;
import faultline.trace.Step;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for crashing and passing inputs near the crashing one. After RACING, the search turns to
 * the inputs and offsets that have given counterexamples to the best predicates so far.
 */
final class Neighbourhood implements Mutator.Supplies {
  private static final int ROUNDS = 5;
  private static final int BATCH = 128;
  private static final int MOST_RUNS = 12_000;
  private static final int LEADING = 30;
  private static final int NEAREST_BYTES = 64;
  private static final int SWEPT_BYTES = 6;
  private static final int TELLING_VALUES = 100;

  /** Of each verdict, in each round: ordinary runs, and counterexamples. */
  private static final int KEPT_IN_A_ROUND = 35;

  private static final int KEPT_BYTES = 4 << 20;

  private final Crash crash;
  private final Lab lab;
  private final Map<Watch, Step> watches;
  private final List<TestCase> valid;
  private final List<byte[]> tokens;
  private final RandomGenerator random;
  private final Sample sample;
  private final @Nullable Condition jump;
  private final int[] telling;
  private final int[] branches;

  /** An offset, or an input, is here once more for each counterexample that it has given. */
  private final List<Integer> focus = new ArrayList<>();

  private final List<TestCase> parents = new ArrayList<>();
  private final Set<String> tried = new HashSet<>();
  private final Set<Long> behaviours = new HashSet<>();

  Neighbourhood(Crash crash, Watchlist watchlist, Lab lab, Inquiry inquiry, RandomGenerator random)
      throws IOException {
    this.crash = crash;
    this.lab = lab;
    this.random = random;
    valid = inquiry.valid();
    tokens = inquiry.target().variants().dictionary();
    watches = watchlist.all();
    Plan plan = new Plan(watches.keySet());
    sample = new Sample(plan, lab.run(plan, crash.input()).run());
    telling =
        watchlist.values().keySet().stream()
            .filter(watch -> !watch.point().shape().isPointer())
            .limit(TELLING_VALUES)
            .mapToInt(plan::number)
            .toArray();
    branches = watchlist.branches().keySet().stream().mapToInt(plan::number).toArray();
    jump = Extents.beyondFixedArray(crash).orElse(null);
    parents.add(crash.input());
    isUntried(crash.input());
    focusOnSlice();
  }

  /** Nearer bytes count for more, and most of all those that go straight into the faulty value. */
  private void focusOnSlice() {
    List<Slice.Member> inputs = crash.slice().inputs();
    for (Slice.Member input : inputs) {
      int first = input.piece().inputOffset().orElseThrow();
      int copies = focus.size() > 4 * NEAREST_BYTES ? 1 : input.direct() ? 8 : 3;
      for (int i = 0; i < Math.min(input.piece().length(), NEAREST_BYTES) * copies; i++) {
        focus.add(first + i / copies);
      }
    }
  }

  Sample explore(double work) throws IOException {
    DoubleSupplier spent = lab.meter(work);
    List<Trial> known = valid.stream().limit(1 + lab.runsFor(work) / 8).map(Trial::new).toList();
    lab.run(sample.plan(), known).stream()
        .filter(result -> result.verdict() == Verdict.PASSES)
        .limit(KEPT_IN_A_ROUND)
        .forEach(result -> sample.passing().add(result.run()));
    sweep(work / ROUNDS);
    int batch = Math.clamp(lab.runsFor(work) / (2 * ROUNDS), 2, BATCH);
    for (int round = 1; round <= ROUNDS; round++) {
      List<Fit> leading = new Predicates(sample).fit(watches).stream().limit(LEADING).toList();
      int[] kept = new int[4];
      for (int runs = 0;
          runs < MOST_RUNS / ROUNDS && spent.getAsDouble() * ROUNDS < round;
          runs += batch) {
        int[] offsets = focus.stream().mapToInt(Integer::intValue).toArray();
        List<Trial> trials =
            Stream.generate(() -> neighbour(offsets))
                .limit(batch)
                .filter(this::isUntried)
                .map(Trial::new)
                .toList();
        for (Result result : lab.run(sample.plan(), trials)) {
          consider(result, leading, kept);
        }
      }
    }
    return sample;
  }

  /** Small steps in the bytes that go straight into the faulty value, where a bound often lies. */
  private void sweep(double work) throws IOException {
    List<Trial> trials = new ArrayList<>();
    for (int step : new int[] {-1, 1, -2, 2, -3, 3, -4, 4}) {
      focus.stream()
          .distinct()
          .filter(offset -> offset < crash.input().bytes().length)
          .limit(SWEPT_BYTES)
          .forEach(offset -> {
            byte[] bytes = crash.input().bytes().clone();
            bytes[offset] += (byte) step;
            trials.add(new Trial(crash.input().withBytes(bytes)));
          });
    }
    int[] kept = new int[4];
    for (Result result :
        lab.run(sample.plan(), trials.stream().limit(lab.runsFor(work)).toList())) {
      consider(result, List.of(), kept);
    }
  }

  private boolean isUntried(TestCase input) {
    return tried.add(Cache.key(ByteBuffer.wrap(input.bytes())));
  }

  private TestCase neighbour(int[] offsets) {
    TestCase parent = random.nextBoolean() ? crash.input() : Draw.from(parents, random);
    int choice = random.nextInt(10);
    if (choice < 2 && parent.bytes().length == crash.input().bytes().length) {
      return between(parent, Draw.from(parents, random));
    }
    return Edits.apply(
        parent,
        offsets,
        choice < 8 ? 1 : 1 + random.nextInt(3),
        choice >= 8 || (choice == 2),
        this);
  }

  /** Halves the difference between two inputs, which closes in on the bound of a predicate. */
  private TestCase between(TestCase one, TestCase other) {
    byte[] bytes = one.bytes().clone();
    for (int i = 0; i < Math.min(bytes.length, other.bytes().length); i++) {
      if (bytes[i] != other.bytes()[i]) {
        int mean =
            (Byte.toUnsignedInt(bytes[i])
                    + Byte.toUnsignedInt(other.bytes()[i])
                    + random.nextInt(2))
                / 2;
        bytes[i] = (byte) mean;
      }
    }
    return one.withBytes(bytes);
  }

  private void consider(Result result, List<Fit> leading, int[] kept) {
    Observation run = result.run();
    boolean crashes = result.verdict() == Verdict.CRASHES;
    if (result.verdict() == Verdict.OTHER
        || (!crashes && jump != null && jump.heldIn(run, sample.plan()))) {
      return;
    }
    long contradicted =
        leading.stream()
            .filter(fit -> fit.condition().heldIn(run, sample.plan()) != crashes)
            .count();
    boolean near = run.count(telling.length == 0 ? 0 : telling[0]) > 0;
    boolean counterexample = contradicted > 0 || (!crashes && near);
    int shelf = (crashes ? 2 : 0) + (counterexample ? 1 : 0);
    int most =
        Math.clamp(KEPT_BYTES / Math.max(1, result.input().bytes().length), 2, KEPT_IN_A_ROUND);
    if (kept[shelf] >= most || !behaviours.add(behaviour(run, crashes))) {
      return;
    }
    kept[shelf]++;
    (crashes ? sample.crashing() : sample.passing()).add(run);
    if (counterexample) {
      parents.add(result.input());
      int offset = Arrays.mismatch(result.input().bytes(), crash.input().bytes());
      focus.add(Math.max(0, offset));
    }
  }

  /** Equal for runs that the predicates could hardly tell apart. */
  private long behaviour(Observation run, boolean crashes) {
    long hash = crashes ? 1 : 0;
    for (int watch : telling) {
      hash = 1_000_003 * (1_000_003 * hash + run.least(watch)) + run.most(watch);
    }
    return 31 * hash
        + IntStream.of(branches)
            .mapToLong(watch ->
                Integer.signum(run.nonzero(watch))
                    + 2L * Integer.signum(run.count(watch) - run.nonzero(watch)))
            .reduce(0, (sum, edges) -> 1_000_003 * sum + edges);
  }

  @Override
  public RandomGenerator random() {
    return random;
  }

  @Override
  public byte[] token() {
    return tokens.isEmpty() ? new byte[0] : Draw.from(tokens, random);
  }

  @Override
  public byte[] donor() {
    return Draw.from(valid.isEmpty() ? parents : valid, random).bytes();
  }
}
