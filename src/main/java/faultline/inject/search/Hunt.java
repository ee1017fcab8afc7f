package faultline.inject.search;

import static java.util.Comparator.comparingLong;

import faultline.benchmark.Unproven;
import faultline.exec.Outcome;
import faultline.fuzz.Edits;
import faultline.fuzz.Mutator;
import faultline.inject.change.Candidate;
import faultline.inject.change.Technique;
import faultline.inject.host.Seed;
import faultline.inject.search.Lead.Example;
import faultline.inject.search.Rig.Look;
import faultline.model.TestCase;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;

/**
 * Fuzzing that is directed by canaries. Each turn switches one candidate on, and mutates the inputs
 * that trigger it, or else those that reach it. The solver helps from reaching to triggering.
 * Several threads may take turns, each with its rig.
 */
public final class Hunt {
  public static final String NEVER_REACHED = "never reached";
  public static final String UNCONFIRMED = "has a witness, and is not yet confirmed";
  public static final String LINE_TAKEN = "another bug has its line";

  static final String FOUND = "";
  private static final int RUNS_PER_TURN = 48;

  /** Many fail on the first input that triggers them, so all get a brief turn first. */
  private static final int FIRST_RUNS = 6;

  /** In the ticks that a run's cost is counted in. */
  private static final long RUN_WORK = 3_000;

  private static final long CRASH_WORK = 100_000;

  private final Map<Integer, Lead> leads = new TreeMap<>();
  private final List<Lead> idle = new ArrayList<>();
  private final Catch found;
  private final Admission admission;
  private final List<byte[]> tokens;
  private final List<byte[]> corpus = new ArrayList<>();

  /**
   * The candidates by their canaries. {@code tokens} are constants that the program compares with.
   */
  public Hunt(Map<Integer, Candidate> candidates, Catch found, List<byte[]> tokens) {
    candidates.forEach((canary, candidate) -> leads.put(canary, new Lead(candidate, canary)));
    idle.addAll(leads.values());
    // Real bugs first. The rest are mixed, so that a short search gets to every technique and file.
    idle.sort(
        Comparator.comparing((Lead lead) -> lead.candidate().technique() != Technique.HISTORY)
            .thenComparingInt(lead ->
                lead.candidate().technique() == Technique.HISTORY
                    ? 0
                    : HashCommon.murmurHash3(lead.canary)));
    this.found = found;
    admission = new Admission(leads.values(), found);
    this.tokens = tokens;
  }

  /** Drops the candidates that the seeds expose, and sorts the inputs by what they reach. */
  public void survey(
      Rig rig,
      List<Seed> seeds,
      List<byte[]> inputs,
      BooleanSupplier interrupted,
      RandomGenerator random)
      throws IOException {
    for (Lead lead : reachedBy(rig.startUp())) {
      lead.markInStartUp();
      if (rig.startUp().triggered().get(lead.canary)) {
        lead.triggeredBySeed();
      }
    }
    for (Seed seed : seeds) {
      Look before = rig.run(seed.bytes(), Rig.NONE);
      for (Lead lead : reachedBy(before)) {
        lead.markOnSeedPath();
        if (lead.isOpen() && lead.mayMatterTo(before) && !interrupted.getAsBoolean()) {
          screen(lead, before, rig);
        }
      }
    }
    for (int i = 0; i < inputs.size() && !interrupted.getAsBoolean(); i++) {
      Look look = rig.run(inputs.get(i), Rig.NONE);
      if (look.run().exited()) {
        Example example = new Example(inputs.get(i));
        corpus.add(example.input());
        reachedBy(look).forEach(lead -> lead.offer(example, look, random));
      }
    }
  }

  private static void screen(Lead lead, Look before, Rig rig) throws IOException {
    if (before.triggered().get(lead.canary)) {
      lead.triggeredBySeed();
    }
    if (lead.isOpen()) {
      Look with = rig.run(before.run().input().bytes(), lead.canary);
      if (!with.run().outcome().equals(before.run().outcome())) {
        lead.end("the seeds fail with it");
      } else if (with.triggered().get(lead.canary)) {
        lead.triggeredBySeed();
      }
    }
  }

  private List<Lead> reachedBy(Look look) {
    return look.reached().stream().mapToObj(leads::get).filter(lead -> lead != null).toList();
  }

  /** Takes turns until the allowance is spent, or nothing is left to find. */
  public void pursue(Rig rig, Allowance allowance, RandomGenerator random) throws IOException {
    Tripwires tripwires = new Tripwires(rig);
    for (Optional<Lead> next = take(); next.isPresent() && !allowance.isSpent(); next = take()) {
      Lead lead = next.get();
      if (lead.needsSolver() && tripwires.isAffordable(allowance)) {
        solve(lead, tripwires, rig, random);
      }
      int runs = lead.hasHadTurn() ? RUNS_PER_TURN : FIRST_RUNS;
      for (int i = 0; i < runs && lead.isOpen() && !allowance.isSpent(); i++) {
        allowance.spend();
        Optional<byte[]> untried = lead.nextUntried();
        Example example =
            untried.map(Example::new).orElseGet(() -> mutant(lead.pick(random), rig, random));
        tripwires.earn(attempt(lead, example, rig, random));
      }
      giveBack(lead);
    }
  }

  /** Recording costs the most, so the one run serves every lead that it comes to. */
  private void solve(Lead first, Tripwires tripwires, Rig rig, RandomGenerator random)
      throws IOException {
    Example parent = first.pick(random);
    Map<Integer, List<TestCase>> answers =
        tripwires.trip(
            parent.input(),
            canary -> Optional.ofNullable(leads.get(canary)).filter(Lead::needsSolver).isPresent());
    answers.putIfAbsent(first.canary, List.of());
    for (Map.Entry<Integer, List<TestCase>> answer : answers.entrySet()) {
      Lead lead = Objects.requireNonNull(leads.get(answer.getKey()));
      lead.noteSolved();
      for (TestCase input : answer.getValue()) {
        Look look = rig.run(input.bytes(), Rig.NONE);
        if (look.run().exited()) {
          share(parent.changedTo(input.bytes()), look, random);
        }
      }
    }
  }

  private synchronized Optional<Lead> take() {
    while (true) {
      idle.removeIf(lead -> !lead.isOpen());
      Optional<Lead> next =
          idle.stream()
              .filter(lead -> lead.isReached() && found.wants(lead.candidate().technique()))
              .min(comparingLong(Lead::standing));
      if (next.isEmpty() || found.isFree(next.get().candidate())) {
        next.ifPresent(idle::remove);
        return next;
      }
      next.get().end(LINE_TAKEN);
    }
  }

  private synchronized void giveBack(Lead lead) {
    lead.endTurn();
    idle.add(lead);
  }

  /**
   * Once the search is over, takes in the bugs that failed at once, as far as they hide none of the
   * others. Taken first, one at the start of a parser would shut out all behind it.
   */
  public void admitWaiting(Rig rig, BooleanSupplier interrupted, RandomGenerator random)
      throws IOException {
    for (Lead lead : admission.waiting()) {
      if (found.wants(lead.candidate().technique()) && !interrupted.getAsBoolean()) {
        lead.takeUp();
        for (int i = 0; i < RUNS_PER_TURN && lead.isOpen(); i++) {
          Optional<byte[]> input = lead.nextUntried();
          if (input.isPresent()) {
            attempt(lead, new Example(input.get()), rig, random);
          }
        }
      }
    }
  }

  private Example mutant(Example parent, Rig rig, RandomGenerator random) {
    boolean resizing = random.nextInt(4) == 0;
    int edits = 1 + random.nextInt(1 << random.nextInt(4));
    byte[] after =
        Edits.apply(
                rig.testCase(parent.input()),
                parent.focus(),
                edits,
                resizing,
                new Supplies(random, tokens, corpus))
            .bytes();
    return parent.changedTo(after);
  }

  private record Supplies(RandomGenerator random, List<byte[]> tokens, List<byte[]> donors)
      implements Mutator.Supplies {
    @Override
    public byte[] token() {
      return tokens.isEmpty() ? new byte[0] : tokens.get(random.nextInt(tokens.size()));
    }

    @Override
    public byte[] donor() {
      return donors.get(random.nextInt(donors.size()));
    }
  }

  /** Returns its work. */
  private long attempt(Lead lead, Example example, Rig rig, RandomGenerator random)
      throws IOException {
    Look look = rig.run(example.input(), lead.canary);
    long work =
        look.run().exited()
            ? RUN_WORK + look.run().cost()
            : Math.max(CRASH_WORK, look.run().cost());
    lead.charge(work);
    if (look.run().outcome() instanceof Outcome.Crashed(long signature)) {
      if (lead.isNewCrash(signature) && !rig.run(example.input(), Rig.NONE).crashed()) {
        admission.examine(lead, example.input(), rig);
      }
    } else if (look.run().exited()) {
      lead.keepIfNew(example, look, random);
      if (!lead.mayMatterTo(look)) {
        share(example, look, random); // It was as good as a run of the original.
      }
    }
    return work;
  }

  private void share(Example example, Look original, RandomGenerator random) {
    original.triggered().stream()
        .mapToObj(leads::get)
        .filter(lead -> lead != null && lead.wantsTriggers())
        .forEach(lead -> lead.offer(example, original, random));
    reachedBy(original).stream()
        .filter(lead -> !lead.isReached())
        .forEach(lead -> lead.offer(example, original, random));
  }

  /** Those for which no witness was found. */
  public List<Unproven> unproven() {
    return leads.values().stream()
        .filter(lead -> !lead.reason().equals(FOUND))
        .map(lead -> lead.candidate().unproven(lead.reason()))
        .toList();
  }

  /** {@code mutants} counts those too that are in no file which an input reaches. */
  public MutationScore score(int mutants, List<byte[]> inputs, Rig rig, Allowance allowance)
      throws IOException {
    List<Lead> built =
        leads.values().stream()
            .filter(lead -> lead.candidate().technique() == Technique.MUTATION)
            .toList();
    return MutationScore.of(mutants, built, inputs, rig, allowance);
  }
}
