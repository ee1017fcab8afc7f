package faultline.inject.traced;

import faultline.inject.change.Candidate;
import faultline.inject.change.Technique;
import faultline.inject.host.Seed;
import faultline.inject.search.Allowance;
import faultline.inject.search.Catch;
import faultline.inject.search.Rig;
import faultline.inject.search.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** What the seeds and the corpus do at the probes. For one thread. */
public final class Evidence {
  /** These bound the traces that are held, at 36 bytes a visit. */
  private static final int MOST_TRACES = 160;

  private static final int MOST_VISITS = 3_000_000;

  /** However small the corpus is. */
  private static final int LEAST_ATTEMPTS = 400;

  /** A condition is rare if it holds for at most this share of the corpus. */
  private static final double RARE = 0.05;

  /** An input, and the probes that it visits. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Sample(byte[] input, BitSet probes) {}

  final Rig rig;
  final Catch found;
  final RandomGenerator random;
  private final List<Probe> probes;
  private final List<Trace> valid = new ArrayList<>();
  private final List<Sample> samples = new ArrayList<>();
  private final List<Trace> typical = new ArrayList<>();

  // For the bugs so far: their witnesses' runs, and tests for the runs in which they fire.
  private final List<Trace> witnessed = new ArrayList<>();
  private final List<Predicate<Trace>> firing = new ArrayList<>();

  /** The probes are numbered by their places in the list. */
  public Evidence(List<Probe> probes, Rig rig, Catch found, RandomGenerator random) {
    this.probes = probes;
    this.rig = rig;
    this.found = found;
    this.random = random;
  }

  public void gather(List<Seed> seeds, List<byte[]> corpus, Allowance allowance)
      throws IOException {
    keepIfRoom(valid, rig.startUpTrace());
    for (Seed seed : seeds) {
      rig.trace(seed.bytes()).ifPresent(trace -> keepIfRoom(valid, trace));
    }
    List<byte[]> shuffled = new ArrayList<>(corpus);
    Collections.shuffle(shuffled, random);
    for (int i = 0; i < shuffled.size() && !allowance.isSpent(); i++) {
      byte[] input = shuffled.get(i);
      trace(input, allowance)
          .ifPresent(trace -> {
            samples.add(new Sample(input, trace.probes(probes.size())));
            keepIfRoom(typical, trace);
          });
    }
  }

  private static void keepIfRoom(List<Trace> traces, Trace trace) {
    if (traces.size() < MOST_TRACES
        && traces.stream().mapToInt(Trace::size).sum() + trace.size() <= MOST_VISITS) {
      traces.add(trace);
    }
  }

  Optional<Trace> trace(byte[] input, Allowance allowance) throws IOException {
    allowance.spend();
    return rig.trace(input).filter(this::isSound);
  }

  private boolean isSound(Trace trace) {
    for (int visit = 0; visit < trace.size(); visit++) {
      if (trace.probe(visit) < 0 || trace.probe(visit) >= probes.size()) {
        return false;
      }
    }
    return true;
  }

  List<Sample> samples() {
    return samples;
  }

  Probe probe(int number) {
    return probes.get(number);
  }

  /** Whether no bug has its line yet. */
  boolean isFree(Probe probe) {
    return found.isFree(probe.file(), probe.line());
  }

  boolean isOnSeedPath(Probe probe) {
    return found.isOnSeedPath(probe.file(), probe.line());
  }

  /** Whether it holds for no seed, nor before the input is read. */
  boolean sparesSeeds(Predicate<Trace> condition) {
    return valid.stream().noneMatch(condition);
  }

  /** For how many of a sample of the corpus it holds. */
  int frequency(Predicate<Trace> condition) {
    return (int) typical.stream().filter(condition).count();
  }

  boolean isRare(Predicate<Trace> condition) {
    return sparesSeeds(condition) && frequency(condition) <= Math.max(2, RARE * typical.size());
  }

  /** False if it clashes with another bug. */
  boolean report(Candidate candidate, byte[] witness) throws IOException {
    return found.add(candidate, witness, false);
  }

  /**
   * The same for a bug that fires in the runs that pass a test. It must not fire for another's
   * witness, or one of the two would always hide the other.
   */
  boolean report(Candidate candidate, byte[] witness, Trace trace, Predicate<Trace> fires)
      throws IOException {
    boolean taken = witnessed.stream().noneMatch(fires) && report(candidate, witness);
    if (taken) {
      keepIfRoom(witnessed, trace);
      firing.add(fires);
    }
    return taken;
  }

  /** Makes one attempt on an input. */
  interface Attempt {
    void make(byte[] input, Trace trace) throws IOException;
  }

  /** Goes through the corpus up to so many times, until the technique has enough bugs. */
  void tour(int rounds, Allowance allowance, Technique technique, Attempt attempt)
      throws IOException {
    long steps = Math.max((long) rounds * samples.size(), samples.isEmpty() ? 0 : LEAST_ATTEMPTS);
    for (int i = 0; i < steps && found.wants(technique) && !allowance.isSpent(); i++) {
      byte[] input = samples.get(i % samples.size()).input;
      Optional<Trace> trace = trace(input, allowance);
      if (trace.isPresent()
          && trace.get().size() > 0
          && firing.stream().noneMatch(fires -> fires.test(trace.get()))) {
        attempt.make(input, trace.get());
      }
    }
  }

  /**
   * One visit of a free probe of this kind. Each probe is as likely as another, however often it is
   * visited, but those that the seeds miss come first every other time.
   */
  Optional<Integer> pickVisit(Trace trace, Class<? extends Probe> kind) {
    List<Integer> numbers = new ArrayList<>(trace.probes(probes.size()).stream().boxed().toList());
    Collections.shuffle(numbers, random);
    if (random.nextBoolean()) {
      numbers.sort(Comparator.comparing(number -> isOnSeedPath(probe(number))));
    }
    return numbers.stream()
        .filter(number -> kind.isInstance(probe(number)) && isFree(probe(number)))
        .findFirst()
        .map(
            number -> trace.visitsOf(number).getInt(random.nextInt(trace.visitsOf(number).size())));
  }
}
