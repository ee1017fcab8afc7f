package faultline.inject;

import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toMap;

import faultline.benchmark.Benchmark;
import faultline.benchmark.Description;
import faultline.campaign.Progress;
import faultline.confine.InputPlace;
import faultline.exec.Target;
import faultline.history.Likeness;
import faultline.history.Mix;
import faultline.inject.change.Technique;
import faultline.inject.change.Witnessed;
import faultline.inject.history.Fix;
import faultline.inject.host.Host;
import faultline.inject.host.Judge;
import faultline.inject.host.Seed;
import faultline.inject.host.Workshop;
import faultline.inject.search.Allowance;
import faultline.inject.search.MutationScore;
import faultline.model.Steps;
import faultline.model.UserError;
import faultline.store.Cache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One {@code faultline inject}: explores, finds sites, searches for witnesses, confirms, and
 * writes.
 */
public final class Injection {
  /** The parameter that keeps the likeness to the mix of {@code --like}. */
  private static final String LIKE = "like";

  /** Confirming ends when the whole run has lasted twice the search and this. The rest waits. */
  private static final Duration PATIENCE = Duration.ofMinutes(7);

  private static final Duration LEAST_CONFIRMING = Duration.ofMinutes(2);

  private final long start = System.nanoTime();
  private final Target target;
  private final Request request;
  private final Progress progress;
  private final Host host;
  private final Map<String, Object> parameters = new HashMap<>();
  private volatile boolean interrupted;
  private volatile boolean exploring = true;
  private Sites sites = Sites.skipping(Result.Skipped.NOTHING);
  private Optional<MutationScore> score = Optional.empty();

  public Injection(Target target, Request request, Progress progress) {
    this.target = target;
    this.request = request;
    this.progress = progress;
    host = new Host(target.variants().program());
  }

  /**
   * {@code stoppable} is handed, as the search starts, a way to end it and write what is proven.
   */
  public Result run(Consumer<Runnable> stoppable) throws IOException {
    List<Seed> seeds = Seed.under(request.seeds());
    List<byte[]> given = Exploration.read(request.corpus());
    List<Fix> fixes =
        request.wants(Technique.HISTORY) || request.wants(Technique.LEARNED)
            ? request.fixes().read(host.project())
            : List.of();
    try (Judge judge = judge("address", seeds);
        Journal journal = new Journal(request.output(), subject(seeds))) {
      Ledger ledger = new Ledger(journal, host, request.count());
      if (Benchmark.isFinishedAt(request.output())) {
        Description earlier = Benchmark.open(request.output()).description();
        ledger.note(earlier.unproven());
        parameters.putAll(earlier.parameters());
        parameters.remove(LIKE); // It was that of other bugs.
      }
      try {
        List<byte[]> explored = explore(journal, stoppable);
        search(
            seeds, fixes, given, Stream.concat(given.stream(), explored.stream()).toList(), ledger);
        if (!interrupted) {
          new Screening(target, host, seeds, ledger, progress).run(() -> interrupted);
        }
        confirm(judge, seeds, ledger);
      } catch (IOException | UncheckedIOException e) {
        // Ctrl-C reaches the compilers too.
        if (!interrupted) {
          throw e;
        }
      }
      request.like().ifPresent(ledger::keepLike);
      return finish(new Assembly(host, judge, ledger, seeds));
    }
  }

  private void interrupt(Runnable stopExploring) {
    if (!interrupted) {
      interrupted = true;
      progress.note("What is proven will be written. The same command goes on from here.");
    }
    if (exploring) {
      stopExploring.run();
    }
  }

  private List<byte[]> explore(Journal journal, Consumer<Runnable> stoppable) throws IOException {
    progress.note(
        "Exploring the original. What is found now is the program's own, and is not counted.");
    try {
      return Exploration.run(
          target,
          request,
          journal.campaign(),
          progress,
          stop -> stoppable.accept(() -> interrupt(stop)));
    } finally {
      exploring = false;
    }
  }

  private Judge judge(String sanitizer, List<Seed> seeds) throws IOException {
    return new Judge(
        new Workshop(host, sanitizer, target.variants().cache(), progress), target, seeds);
  }

  private String subject(List<Seed> seeds) {
    List<String> parts =
        new ArrayList<>(List.of(host.program().id(), target.arguments().toString()));
    host.sources().forEach(source -> parts.add(Cache.key(host.text(source).content())));
    seeds.forEach(seed -> parts.add(Cache.key(ByteBuffer.wrap(seed.bytes()))));
    return Cache.key(parts.toArray(String[]::new));
  }

  private void search(
      List<Seed> seeds, List<Fix> fixes, List<byte[]> given, List<byte[]> corpus, Ledger ledger)
      throws IOException {
    if (interrupted) {
      return;
    }
    Map<String, Set<Integer>> reached = Exploration.lines(target, host, corpus);
    ledger.seedsRun(Exploration.lines(target, host, seeds.stream().map(Seed::bytes).toList()));
    sites = Sites.find(host, request, fixes, reached, progress);
    if (!interrupted) {
      score =
          new WitnessSearch(target, host, request, seeds, ledger, progress, () -> interrupted)
              .run(sites, reached.keySet(), given, corpus);
    }
  }

  private void confirm(Judge judge, List<Seed> seeds, Ledger ledger) throws IOException {
    Duration left =
        request.time().multipliedBy(2).plus(PATIENCE).minusNanos(System.nanoTime() - start);
    Allowance allowance =
        new Allowance(
            Collections.max(List.of(left, LEAST_CONFIRMING)), Long.MAX_VALUE, () -> interrupted);
    Map<Boolean, List<Witnessed>> byRace =
        ledger.witnessed().stream()
            .collect(partitioningBy(bug -> bug.candidate().technique() == Technique.RACE));
    List<Witnessed> races = byRace.getOrDefault(true, List.of());
    if (!races.isEmpty() && !interrupted) {
      try (Judge threads = judge("thread", seeds)) {
        new Confirmation(host, threads, ledger, allowance.part(request.techniques().size()))
            .confirm(races, progress);
      } catch (UserError e) {
        progress.note("No race can be proven, since with ThreadSanitizer " + e.getMessage());
      }
    }
    new Confirmation(host, judge, ledger, allowance)
        .confirm(byRace.getOrDefault(false, List.of()), progress);
    if (allowance.isSpent() && !interrupted) {
      progress.note(
          "There was no time to confirm every witness. The same command goes on with the rest.");
    }
  }

  private Result finish(Assembly assembly) throws IOException {
    try (Steps.Step _ = progress.begin("Writing the benchmark", 1)) {
      List<Proof> bugs = assembly.compatible();
      score.ifPresent(it -> parameters.put("mutationScore", it));
      if (!target.sandbox().inputPlace().equals(InputPlace.USUAL)) {
        parameters.put(Description.INPUT_FILE, target.sandbox().inputPlace().path().toString());
      }
      Optional<Likeness> likeness =
          request.like().map(Mix.of(bugs.stream().map(Proof::cwe).toList())::likeness);
      likeness.ifPresent(it -> parameters.put(LIKE, it));
      return new Result(
          assembly.write(bugs, request, target.arguments(), parameters),
          host.root(),
          bugs.stream().collect(toMap(bug -> bug.candidate().id(), bug -> bug.candidate().site())),
          sites.skipped(),
          sites.unapplied(),
          score,
          likeness);
    }
  }
}
