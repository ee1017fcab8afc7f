package faultline.explain;

import faultline.exec.Executor;
import faultline.exec.Observation;
import faultline.exec.Plan;
import faultline.exec.Snapshot;
import faultline.exec.TracedExecutor.Trial;
import faultline.explain.Lab.Verdict;
import faultline.explain.Predicates.Fit;
import faultline.explain.Recorder.Take;
import faultline.model.TestCase;
import faultline.trace.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The methods that run the program again, each within its share of the work. */
final class Experiments implements AutoCloseable {
  // In the unit of Lab.work.
  private static final double MUTATION_WORK = 2e6;
  private static final double START_UP_WORK = 0.5e6;
  private static final double EXPLORATION_WORK = 2.5e6;
  private static final double WORK_FOR_A_GUARD = 6e4;

  private static final double TELLING = 0.85;
  private static final double EARLIEST = 0.55;
  private static final int MOST_PREDICATES = 400;
  private static final int GUARDED_LINES = 10;

  private final Inquiry inquiry;
  private final Crash crash;
  private final Consumer<String> missing;
  private final Watchlist watchlist;
  private final Snapshot snapshot;
  private final Lab lab;
  private Sample sample;

  Experiments(Inquiry inquiry, Crash crash, Consumer<String> missing) throws IOException {
    this.inquiry = inquiry;
    this.crash = crash;
    this.missing = missing;
    watchlist = Watchlist.of(crash);
    Lab late = new Lab(inquiry.target(), crash, Snapshot.AT_INPUT);
    snapshot = late.reproduces() && !late.precedesInput() ? Snapshot.AT_INPUT : Snapshot.NONE;
    if (snapshot == Snapshot.NONE) {
      late.close();
    }
    lab = snapshot == Snapshot.NONE ? new Lab(inquiry.target(), crash, snapshot) : late;
    Plan none = new Plan(List.of());
    sample = new Sample(none, lab.run(none, crash.input()).run());
  }

  boolean reproduce() {
    return lab.reproduces();
  }

  /** In a lab of its own, so that it can run beside {@link #statistics}. */
  List<Clue> mutation() throws IOException {
    if (!lab.judgesAlterations()) {
      missing.accept(
          "No values were altered: the traced variant cannot tell whether a value is initialised.");
      return List.of();
    }
    SplittableRandom random = new SplittableRandom(inquiry.seed());
    List<Clue> clues = new ArrayList<>();
    List<Step> early;
    try (Lab own = new Lab(inquiry.target(), crash, snapshot)) {
      StateMutation mutation =
          new StateMutation(crash, watchlist, own, StateMutation.subjects(crash));
      clues.addAll(mutation.run(inquiry.valid(), share(MUTATION_WORK), random));
      early = mutation.outOfReach();
    }
    if (snapshot != Snapshot.NONE && !early.isEmpty() && crash.history().size() < START_UP_WORK) {
      try (Lab whole = new Lab(inquiry.target(), crash, Snapshot.NONE)) {
        clues.addAll(
            new StateMutation(crash, watchlist, whole, early)
                .run(List.of(), share(START_UP_WORK), random));
      }
    }
    return List.copyOf(clues);
  }

  /** Gathers the crash's neighbours, which guards are tested on too. */
  void explore() throws IOException {
    SplittableRandom random = new SplittableRandom(~inquiry.seed());
    sample =
        new Neighbourhood(crash, watchlist, lab, inquiry, random).explore(share(EXPLORATION_WORK));
  }

  List<Clue> statistics(Recorder recorder, Take take) throws IOException {
    if (sample.passing().isEmpty()) {
      missing.accept(
          "No input was found that passes, so there are no statistics. Give valid inputs with -i.");
      return List.of();
    }
    List<Clue> clues = new ArrayList<>();
    List<Fit> fits =
        new Predicates(sample).fit(watchlist.all()).stream().limit(MOST_PREDICATES).toList();
    // What follows a cause tells the runs apart as well as the cause does, so the earliest counts.
    fits.stream()
        .filter(fit -> fit.score() >= Math.max(TELLING, TELLING * fits.getFirst().score()))
        .filter(fit -> !crash.helpers().isGeneral(fit.step().instruction().procedure()))
        .min(Comparator.comparing(Fit::step))
        .map(Fit::step)
        .map(step ->
            new Clue(
                Method.STATISTICS,
                step,
                step.instruction().place(),
                EARLIEST,
                "this is the first line that tells the crashing runs from the passing ones",
                null,
                true))
        .ifPresent(clues::add);
    for (Fit fit : fits) {
      String evidence =
          "%s holds in %d of %d crashing runs and %d of %d passing ones"
              .formatted(
                  fit.condition().text(crash.expressions()),
                  fit.crashing(),
                  sample.crashing().size(),
                  fit.passing(),
                  sample.passing().size());
      clues.add(new Clue(Method.STATISTICS, fit.step(), fit.score(), evidence, fit.condition()));
    }
    Observation own = sample.crashing().getFirst();
    EdgeCounts edgeCounts = new EdgeCounts(watchlist.branches().keySet(), sample.plan(), own);
    new Divergence(crash, recorder, take).find(sample, edgeCounts).ifPresent(clues::add);
    return List.copyOf(clues);
  }

  /** The suspects, the first few with the best guard that was tested on their line. */
  List<Suspect> withGuards(List<Suspect> suspects) throws IOException {
    List<Suspect> guarded = suspects.stream().limit(GUARDED_LINES).toList();
    Set<Condition> unfit =
        heldInStartUp(guarded.stream().flatMap(it -> Guards.conditions(it).stream()).toList());
    Guards guards = guards();
    List<Suspect> all = new ArrayList<>(suspects);
    for (int i = 0; i < guarded.size(); i++) {
      List<Condition> conditions =
          Guards.conditions(guarded.get(i)).stream().filter(it -> !unfit.contains(it)).toList();
      all.set(i, guarded.get(i).tested(guards.best(conditions).orElse(null)));
    }
    return all;
  }

  /** A guard for one of these would end every run before the snapshot, where no test sees it. */
  private Set<Condition> heldInStartUp(List<Condition> conditions) throws IOException {
    if (snapshot == Snapshot.NONE || conditions.isEmpty()) {
      return Set.of();
    }
    Plan plan = new Plan(conditions.stream().flatMap(it -> it.watches().stream()).toList());
    TestCase empty = crash.input().withBytes(new byte[0]);
    Observation late = lab.run(plan, empty).run();
    Observation whole = lab.runFromStart(plan, empty);
    return conditions.stream()
        .filter(it -> it.mayHaveHeldIn(whole, plan) && !it.heldIn(late, plan))
        .collect(Collectors.toSet());
  }

  private Guards guards() throws IOException {
    List<TestCase> given = inquiry.valid();
    List<TestCase> valid =
        lab
            .run(
                new Plan(List.of()),
                given.stream().map(Trial::new).toList(),
                Executor.UNLIMITED_FUEL)
            .stream()
            .filter(result -> result.verdict() == Verdict.PASSES)
            .map(Lab.Result::input)
            .toList();
    if (valid.size() < given.size()) {
      missing.accept(
          "%d of the valid inputs go wrong themselves, and were left out."
              .formatted(given.size() - valid.size()));
    }
    return new Guards(lab, sample, valid, share(WORK_FOR_A_GUARD));
  }

  List<String> neededOptions() throws IOException {
    return NeededOptions.of(crash.input(), lab);
  }

  /** The crashing input, then its crashing neighbours. */
  List<TestCase> variants() {
    return sample.crashing().stream().map(run -> run.execution().input()).toList();
  }

  private double share(double usual) {
    return usual * inquiry.effort().work();
  }

  @Override
  public void close() {
    lab.close();
  }
}
