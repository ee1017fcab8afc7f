package faultline.campaign;

import faultline.commandline.OptionPlan;
import faultline.commandline.OptionSpace;
import faultline.commandline.Rules;
import faultline.confine.Sandbox;
import faultline.coverage.Unblocker;
import faultline.exec.AuditedExecutor;
import faultline.exec.Executor;
import faultline.exec.Target;
import faultline.fuzz.Budget;
import faultline.fuzz.Corpus;
import faultline.fuzz.EdgeFeedback;
import faultline.fuzz.FrontierScheduler;
import faultline.fuzz.Fuzzer;
import faultline.fuzz.OptionSearch;
import faultline.fuzz.Tokens;
import faultline.instrument.Variant;
import faultline.model.Arguments;
import faultline.model.Finding;
import faultline.model.Kind.Category;
import faultline.store.CampaignFolder;
import faultline.store.Parallel;
import faultline.triage.Triage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** One {@code faultline fuzz}: wires the engine to a program and a folder, and sees it through. */
public final class Campaign {
  private static final Duration STATUS_INTERVAL = Duration.ofSeconds(5);
  private static final Duration LAST_CHECKS = Duration.ofSeconds(1);

  /** Left alone, the JVM grows its heap for batches that outlived a collection, to gigabytes. */
  private static final int ROUNDS_PER_COLLECTION = 4;

  /** A sanitizer's run may take this many times the time limit. */
  private static final int SANITIZER_SLOWDOWN = 3;

  /** If so many runs have all taken one path, the command line is the likely cause. */
  private static final int RUNS_TO_EXPECT_PROGRESS = 1000;

  /** The search as it ended, and the bugs of this run and all earlier ones. */
  public record Result(Progress.Status status, List<Finding> findings) {}

  private final Target target;
  private final Settings settings;
  private final Progress progress;

  public Campaign(Target target, Settings settings, Progress progress) {
    // Findings are confirmed under command lines that the search made up.
    Sandbox sandbox = target.sandbox().showingPathsOf(target.arguments());
    this.target = new Target(target.variants(), sandbox, target.arguments());
    this.settings = settings;
    this.progress = progress;
  }

  /**
   * Searches, then minimises what was found.
   *
   * @param replayCommand gives the command that replays a file
   * @param stoppable is handed, as the search starts, a way to end it early from any thread
   */
  public Result run(BiFunction<Path, Arguments, String> replayCommand, Consumer<Runnable> stoppable)
      throws IOException {
    List<Path> seeds =
        settings.seeds().isPresent() ? Seeds.under(settings.seeds().get(), progress) : List.of();
    Optional<Explanations> explanations =
        Optional.of(new Explanations(target, seeds, settings.randomSeed(), progress))
            .filter(_ -> settings.explain());
    try (CampaignFolder folder =
            CampaignFolder.open(
                settings.output(),
                target.executable(),
                target.arguments(),
                settings.options().isPresent());
        Triage triage = Triage.of(target.variants(), target.sandbox());
        Search search = new Search(folder, triage, explanations)) {
      Progress.Status status = search.run(seeds, stoppable);
      List<Finding> findings = search.findings.conclude(search.checked(), replayCommand);
      return new Result(
          status, explanations.isPresent() ? explanations.get().conclude(findings) : findings);
    }
  }

  /** The parts that live as long as the search. */
  private final class Search implements AutoCloseable {
    final Findings findings;
    private final CampaignFolder folder;
    private final Budget budget = new Budget(settings.time(), settings.runs());
    private final Optional<Explanations> explanations;
    private final Archive archive;
    private final Corpus corpus;
    private final Statistics statistics;
    private final Optional<OptionSpace> space = settings.options().map(OptionPlan::space);
    private final AuditedExecutor firstFast;
    private final List<Fuzzer.Executors> executors = new ArrayList<>();
    private final List<Fuzzer> workers = new ArrayList<>();
    private final Unblocker unblocker = new Unblocker(target);
    private boolean warnedOfStandstill;

    Search(CampaignFolder folder, Triage triage, Optional<Explanations> explanations)
        throws IOException {
      this.explanations = explanations;
      this.folder = folder;
      target.variants().prepareSearch();
      Duration limit = target.sandbox().limits().time();
      Statistics.Earlier earlier = Statistics.Earlier.in(folder);
      statistics = new Statistics(folder, earlier, "" + target.executable().getFileName(), limit);
      archive = new Archive(folder, budget, earlier);
      findings = new Findings(triage, folder, archive, space, progress);
      corpus = new Corpus(new EdgeFeedback(), new FrontierScheduler(), archive);
      firstFast = target.fast(limit, progress::note);
      // A resumed campaign must not repeat the mutations of its first run.
      SplittableRandom random = new SplittableRandom(settings.randomSeed() + earlier.runs());
      Tokens tokens = new Tokens(settings.tokens(), target.variants().dictionary());
      for (int i = 0; i < settings.workers(); i++) {
        executors.add(executorsWith(i == 0 ? firstFast : target.fast(limit, _ -> {}), limit));
        workers.add(
            new Fuzzer(
                executors.getLast(),
                settings.options(),
                corpus,
                tokens,
                findings,
                budget,
                random.split()));
      }
      workers.getFirst().solveWith(unblocker, progress::note);
    }

    private Fuzzer.Executors executorsWith(Executor fast, Duration limit) throws IOException {
      Duration slower = limit.multipliedBy(SANITIZER_SLOWDOWN);
      return new Fuzzer.Executors(
          fast,
          target.comparing(slower),
          target.checked(slower),
          target.checkedThoroughly(slower),
          target.variants().offers(Variant.INITIALISED)
              ? Optional.of(target.initialised(slower))
              : Optional.empty(),
          space.map(_ ->
              new OptionSearch.FromMain(
                  target.fromMain(Variant.FAST, limit),
                  target.fromMain(Variant.COMPARING, slower),
                  target.fromMain(Variant.CHECKED, slower))),
          limit);
    }

    Executor checked() {
      return executors.getFirst().checked();
    }

    Progress.Status run(List<Path> seeds, Consumer<Runnable> stoppable) throws IOException {
      findings.resume();
      budget.start();
      stoppable.accept(budget::stop);
      Seeding seeding =
          new Seeding(workers.getFirst(), target.arguments(), space, corpus, progress);
      Progress.Status last;
      try {
        seeding.run(folder, seeds);
        if (corpus.summary().entries() > 0) {
          surveyOptions();
          workers.forEach(worker -> worker.calibrateLike(workers.getFirst()));
          search();
        }
        last = status();
      } finally {
        finish(); // Even after a failure: a suspect is on disk only once it is confirmed.
      }
      seeding.explainEmptyCorpus(!findings.isEmpty());
      record(last);
      return last;
    }

    private void surveyOptions() throws IOException {
      if (settings.options().isPresent()) {
        workers.getFirst().surveyOptions();
        Rules.Summary rules = settings.options().get().rules().summary();
        String leftOut =
            rules.onlyExit().isEmpty()
                ? ""
                : " Left out, since the program only exits: " + String.join(" ", rules.onlyExit());
        progress.note("Options to fuzz: %d.%s".formatted(rules.fuzzed(), leftOut));
      }
    }

    private void finish() throws IOException {
      Parallel.map(
          workers.size(),
          workers,
          worker -> {
            worker.finish(LAST_CHECKS);
            return worker;
          });
    }

    /** The workers search and one more thread reports. If any fails, all end. */
    private void search() throws IOException {
      CountDownLatch ended = new CountDownLatch(1);
      List<Task> tasks = new ArrayList<>();
      workers.forEach(worker -> tasks.add(worker::search));
      tasks.add(() -> reportUntil(ended));
      Parallel.map(
          tasks.size(),
          tasks,
          task -> {
            try {
              task.run();
              return task;
            } finally {
              budget.stop();
              ended.countDown();
            }
          });
    }

    private void reportUntil(CountDownLatch ended) throws IOException {
      try {
        for (int round = 1;
            !ended.await(STATUS_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
            round++) {
          if (round % ROUNDS_PER_COLLECTION == 0) {
            System.gc();
          }
          Progress.Status status = status();
          record(status);
          progress.status(status);
          explanations.ifPresent(it -> it.firstLook(findings.crashes(), status.elapsed()));
        }
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      }
    }

    private void record(Progress.Status status) throws IOException {
      statistics.write(status, firstFast.health(), archive.lastFind());
      if (!warnedOfStandstill
          && status.corpus().entries() == 1
          && status.runs() >= RUNS_TO_EXPECT_PROGRESS
          && findings.isEmpty()) {
        warnedOfStandstill = true;
        progress.note(
            "Every input so far takes the same path, so the program may not be reading it."
                + " Check its arguments and the @@; `faultline replay` shows what it prints.");
      }
    }

    private Progress.Status status() {
      return new Progress.Status(
          budget.elapsed(), budget.runs(), corpus.summary(), findings.count(Category.CRASH));
    }

    @Override
    public void close() throws IOException {
      executors.forEach(Fuzzer.Executors::close);
      unblocker.close();
    }
  }

  private interface Task {
    void run() throws IOException;
  }
}
