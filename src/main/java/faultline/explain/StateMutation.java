package faultline.explain;

import faultline.exec.Intervention.Alteration;
import faultline.exec.Observation;
import faultline.exec.Plan;
import faultline.exec.TracedExecutor.Trial;
import faultline.exec.Watch;
import faultline.explain.Lab.Result;
import faultline.explain.Lab.Verdict;
import faultline.instrument.Point;
import faultline.model.TestCase;
import faultline.program.Constant;
import faultline.source.Expression;
import faultline.trace.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Alters one value or branch of the slice at a time, after BENZENE. The runs that no longer crash
 * and yet stay nearest to the crash show which values matter, and which way they are wrong.
 */
final class StateMutation {
  private static final int MOST_SUBJECTS = 400;
  private static final int INSTANCES_OF_A_POINT = 2;
  private static final int MOST_RESCUES = 200;
  private static final int MOST_VALID = 8;
  private static final int BATCH = 64;
  private static final int BISECTIONS = 16;
  private static final double WITH_BISECTIONS = 1.3;

  /** One step that is altered, and what came of each value. */
  private record Subject(
      Step step,
      Watch watch,
      int occurrence,
      List<Long> bag,
      TreeSet<Long> crashing,
      Map<Long, int[]> rescuing,
      Set<Long> bisected) {}

  private record Attempt(Subject subject, long value) {}

  private final Crash crash;
  private final Lab lab;
  private final Rescues trueRescues;
  private final Map<Step, Watch> candidates;
  private final Map<Step, Integer> repeats;
  private final Plan plan;
  private final Observation baseline;
  private final EdgeCounts edgeCounts;

  /** Those that come before the lab's snapshot, and so cannot be altered in it. */
  private final List<Step> outOfReach = new ArrayList<>();

  StateMutation(Crash crash, Watchlist watchlist, Lab lab, List<Step> steps) throws IOException {
    this.crash = crash;
    this.lab = lab;
    trueRescues = new Rescues(crash);
    candidates = new LinkedHashMap<>();
    steps.forEach(step -> candidates.put(step, crash.watch(step)));
    Map<Watch, Step> marked = trueRescues.watches();
    repeats =
        crash
            .history()
            .repeatsAfter(Stream.concat(steps.stream(), marked.values().stream()).toList());
    // The altered watches come first, so that the others on their points see the altered value.
    Set<Watch> watches = new LinkedHashSet<>(candidates.values());
    watches.addAll(watchlist.branches().keySet());
    watches.addAll(marked.keySet());
    Plan unmarked = new Plan(watches);
    Observation counted = lab.run(unmarked, crash.input()).run();
    Map<Watch, Integer> marks = new HashMap<>();
    marked.forEach(
        (watch, step) -> marks.put(watch, occurrence(step, counted.count(unmarked.number(watch)))));
    plan = new Plan(watches, marks);
    baseline = lab.run(plan, crash.input()).run();
    edgeCounts = new EdgeCounts(watchlist.branches().keySet(), plan, baseline);
  }

  /** The steps of the slice that are worth altering, nearest first. */
  static List<Step> subjects(Crash crash) {
    Map<Point, Integer> taken = new HashMap<>();
    return crash
        .slice()
        .steps()
        .filter(step -> step.instruction().place().isOwnLine() && step.point().isPresent())
        .filter(step -> step.value() == 0 || !step.point().orElseThrow().shape().isPointer())
        .filter(step ->
            taken.merge(step.point().orElseThrow(), 1, Integer::sum) <= INSTANCES_OF_A_POINT)
        .limit(MOST_SUBJECTS)
        .toList();
  }

  List<Step> outOfReach() {
    return outOfReach;
  }

  List<Clue> run(List<TestCase> valid, double work, RandomGenerator random) throws IOException {
    DoubleSupplier spent = lab.meter(work);
    List<Trial> trials =
        valid.stream().limit(Math.min(MOST_VALID, lab.runsFor(work) / 8)).map(Trial::new).toList();
    List<Observation> others =
        new ArrayList<>(lab.run(plan, trials).stream().map(Result::run).toList());
    others.add(baseline);
    List<Subject> subjects = new ArrayList<>();
    candidates.forEach((step, watch) -> {
      int occurrence = occurrence(step, baseline.count(plan.number(watch)));
      if (occurrence <= 0) {
        outOfReach.add(step);
        return;
      }
      List<Long> bag = ValueBag.of(watch, step, seen(watch, others), random);
      subjects.add(
          new Subject(
              step,
              watch,
              occurrence,
              bag,
              new TreeSet<>(Set.of(watch.key(step.value()))),
              new LinkedHashMap<>(),
              new HashSet<>()));
    });
    int size = Math.clamp(lab.runsFor(work) / 8, 1, BATCH);
    for (List<Attempt> batch : attempts(subjects).gather(Gatherers.windowFixed(size)).toList()) {
      if (spent.getAsDouble() >= 1) {
        break;
      }
      attempt(batch);
    }
    for (int round = 0; round < BISECTIONS && spent.getAsDouble() < WITH_BISECTIONS; round++) {
      attempt(subjects.stream().flatMap(it -> midway(it).stream()).limit(size).toList());
    }
    return clues(subjects);
  }

  /** A run counts from its snapshot and the history from its start, but they end alike. */
  private int occurrence(Step step, int count) {
    return count - repeats.getOrDefault(step, 0);
  }

  private List<Long> seen(Watch watch, List<Observation> runs) {
    int number = plan.number(watch);
    return runs.stream()
        .filter(run -> run.count(number) > 0)
        .flatMap(run -> Stream.of(run.most(number), run.least(number)))
        .map(watch::value)
        .distinct()
        .limit(4)
        .toList();
  }

  /** Near steps get their later values before far steps get their first. */
  private static Stream<Attempt> attempts(List<Subject> subjects) {
    record Turn(Attempt attempt, double order) {}
    return IntStream.range(0, subjects.size())
        .boxed()
        .flatMap(rank -> {
          Subject subject = subjects.get(rank);
          return IntStream.range(0, subject.bag.size())
              .mapToObj(
                  i -> new Turn(new Attempt(subject, subject.bag.get(i)), (rank + 10.0) * (i + 2)));
        })
        .sorted(Comparator.comparingDouble(Turn::order))
        .map(Turn::attempt);
  }

  /** Between the nearest rescue and the crashing value next to it, to find the very bound. */
  private static Optional<Attempt> midway(Subject subject) {
    long key = subject.watch.key(subject.step.value());
    TreeSet<Long> rescuing = new TreeSet<>(subject.rescuing.keySet());
    Long below = rescuing.lower(key);
    Long rescue = below != null ? below : rescuing.higher(key);
    if (rescue == null || !subject.watch.point().shape().isInteger()) {
      return Optional.empty();
    }
    long crashing =
        below != null
            ? subject.crashing.tailSet(rescue).first()
            : subject.crashing.headSet(rescue).last();
    long middle = Condition.midway(rescue, crashing);
    return Optional.of(new Attempt(subject, subject.watch.value(middle)))
        .filter(it -> middle != rescue && middle != crashing && subject.bisected.add(middle));
  }

  private void attempt(List<Attempt> batch) throws IOException {
    List<Trial> trials =
        batch.stream()
            .map(it ->
                new Trial(
                    crash.input(),
                    new Alteration(it.subject.watch, it.subject.occurrence, it.value)))
            .toList();
    List<Result> results = lab.run(plan, trials);
    for (int i = 0; i < batch.size(); i++) {
      Subject subject = batch.get(i).subject;
      long key = subject.watch.key(batch.get(i).value);
      Observation run = results.get(i).run();
      if (run.intervened() && results.get(i).verdict() == Verdict.CRASHES) {
        subject.crashing.add(key);
      } else if (run.intervened()
          && results.get(i).verdict() == Verdict.PASSES
          && trueRescues.accepts(subject.step, run, baseline, plan)) {
        subject.rescuing.put(key, edgeCounts.edges(run));
      }
    }
  }

  private List<Clue> clues(List<Subject> subjects) {
    // Of each subject's rescues, the one that leaves out least of the crash's work.
    List<Attempt> rescues =
        subjects.stream()
            .flatMap(subject ->
                subject.rescuing.entrySet().stream()
                    .max(Comparator.comparingLong(it -> EdgeCounts.total(it.getValue())))
                    .map(best -> new Attempt(subject, best.getKey()))
                    .stream())
            .limit(MOST_RESCUES)
            .toList();
    double[] distances =
        edgeCounts.distances(
            rescues.stream()
                .map(it -> it.subject.rescuing.getOrDefault(it.value, new int[0]))
                .toList());
    double typical = Math.max(1, Arrays.stream(distances).average().orElse(0));
    List<Clue> clues = new ArrayList<>();
    for (int i = 0; i < rescues.size(); i++) {
      Subject subject = rescues.get(i).subject;
      double strength = 1 / (1 + distances[i] / typical);
      clues.add(
          new Clue(
              Method.MUTATION,
              subject.step,
              strength,
              evidence(subject, rescues.get(i).value),
              condition(subject)));
    }
    return clues;
  }

  private String evidence(Subject subject, long key) {
    Watch watch = subject.watch;
    if (watch.point().shape().bits() == 1) {
      return "the run survives if this branch goes the other way";
    }
    Expression value = new Wording(crash.expressions()).name(watch.point());
    String name =
        watch.point().subject() instanceof Constant
            ? "a constant here"
            : value.isKnown() ? value.text() : "a value here";
    return watch.point().shape().isPointer()
        ? "the run survives if %s is not NULL".formatted(name)
        : "the run survives if %s is %s instead of %s"
            .formatted(name, watch.format(key), watch.format(watch.key(subject.step.value())));
  }

  /** The values around the crash's own that no rescue interrupts. */
  private @Nullable Condition condition(Subject subject) {
    Point point = subject.watch.point();
    if (point.subject() instanceof Constant
        || !new Wording(crash.expressions()).name(point).isKnown()) {
      return null;
    }
    TreeSet<Long> rescuing = new TreeSet<>(subject.rescuing.keySet());
    long key = subject.watch.key(subject.step.value());
    Long below = rescuing.lower(key);
    Long above = rescuing.higher(key);
    if (above == null) {
      return Condition.atLeast(subject.watch, subject.crashing.tailSet(rescuing.last()).first());
    } else if (below == null) {
      return Condition.atMost(subject.watch, subject.crashing.headSet(above).last());
    }
    return Condition.exactly(subject.watch, key);
  }
}
