package faultline.oracle;

import faultline.benchmark.Benchmark;
import faultline.benchmark.Bug;
import faultline.benchmark.Form;
import faultline.confine.Sandbox;
import faultline.exec.Target;
import faultline.explain.Effort;
import faultline.explain.Explainer;
import faultline.explain.Inquiry;
import faultline.instrument.Variants;
import faultline.model.Cause;
import faultline.model.Fault;
import faultline.model.Place;
import faultline.model.Steps;
import faultline.model.TestCase;
import faultline.store.Cache;
import faultline.triage.InputFiles;
import faultline.triage.Triage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Runs {@code explain} and {@code triage} on a benchmark's faulty form, and marks their answers.
 */
public final class Scoring implements Closeable {
  private final Benchmark benchmark;
  private final Steps steps;
  private final Target faulty;
  private final Oracle oracle;
  private final Triage triage;

  /** Builds the faulty and measuring forms, unless {@code cache} has them. */
  public Scoring(Benchmark benchmark, Sandbox sandbox, Cache cache, Steps steps)
      throws IOException {
    this.benchmark = benchmark;
    this.steps = steps;
    Variants variants =
        new Variants(ConfinedBuild.of(benchmark, Form.FAULTY, cache, steps), cache, steps);
    faulty = new Target(variants, sandbox, benchmark.arguments());
    oracle = new Oracle(benchmark, sandbox, cache, steps);
    triage = Triage.of(variants, sandbox);
  }

  /**
   * Explains each one's witness, which takes some seconds. One that other bugs interfere with, or
   * that only ThreadSanitizer can show, is left out.
   */
  public ExplainScore explain(List<Bug> bugs, long randomSeed) throws IOException {
    List<TestCase> valid = new ArrayList<>();
    for (Path seed : InputFiles.under(List.of(benchmark.seeds()))) {
      valid.add(read(seed));
    }
    Explainer explainer =
        new Explainer(
            new Inquiry(faulty, valid, Inquiry.ALL_METHODS, randomSeed, Effort.USUAL), _ -> {});
    List<ExplainScore.Ranked> ranked = new ArrayList<>();
    try (Steps.Step step = steps.begin("Scoring explain", bugs.size())) {
      for (Bug bug : bugs) {
        TestCase witness = read(benchmark.witness(bug));
        Optional<Fault> fault = triage.confirm(witness).filter(Explainer::explains);
        if (fault.isPresent() && oracle.soleCauseOf(witness.bytes()).equals(Optional.of(bug))) {
          List<Place> causes =
              explainer.explain(witness, fault.get()).causes().stream().map(Cause::place).toList();
          ranked.add(ExplainScore.Ranked.of(bug, causes, fault.get().stack()));
        }
        step.advance();
      }
    }
    return new ExplainScore(ranked);
  }

  /** Groups these inputs, such as the witnesses and what fuzzers have found. */
  public TriageScore triage(List<Path> crashes) throws IOException {
    List<TriageScore.Sorted> sorted = new ArrayList<>();
    try (Steps.Step step = steps.begin("Scoring triage", crashes.size())) {
      for (Path crash : crashes) {
        TestCase input = read(crash);
        oracle
            .soleCauseOf(input.bytes())
            .flatMap(bug ->
                triage.confirm(input).map(it -> new TriageScore.Sorted(bug.id(), it.group())))
            .ifPresent(sorted::add);
        step.advance();
      }
    }
    return TriageScore.of(sorted);
  }

  private TestCase read(Path file) throws IOException {
    return new TestCase(benchmark.arguments(), Files.readAllBytes(file));
  }

  @Override
  public void close() throws IOException {
    triage.close();
    oracle.close();
  }
}
