package faultline.campaign;

import faultline.exec.Target;
import faultline.explain.CommonCauses;
import faultline.explain.Diagnosis;
import faultline.explain.Effort;
import faultline.explain.Explainer;
import faultline.explain.Inquiry;
import faultline.explain.Method;
import faultline.model.Fault;
import faultline.model.Finding;
import faultline.model.TestCase;
import faultline.model.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Explains a campaign's findings, and merges those that have one cause. */
final class Explanations {
  /** The work for all findings together, as a multiple of what {@code explain} spends on one. */
  private static final double TOTAL_WORK = 1.5;

  private static final double LEAST_WORK = 0.1;
  private static final double MOST_WORK = 0.5;

  /** Keeps a first look within the search's memory. */
  private static final Effort FIRST_LOOK = new Effort(0, 3_000_000);

  /** A shorter search is over before a first look would be of use. */
  private static final Duration FIRST_LOOK_AFTER = Duration.ofSeconds(30);

  private static final int SEARCH_TIME_PER_LOOK = 20;

  private final Target target;
  private final List<Path> seeds;
  private final long randomSeed;
  private final Progress progress;
  private Duration nextLook = FIRST_LOOK_AFTER;
  private int lookedAt;

  /** The user's {@code seeds} are taken as valid inputs. */
  Explanations(Target target, List<Path> seeds, long randomSeed, Progress progress) {
    this.target = target;
    this.seeds = seeds;
    this.randomSeed = randomSeed;
    this.progress = progress;
  }

  /** While the search runs: a likely cause for the next new crash, in a small share of its time. */
  void firstLook(List<Map.Entry<TestCase, Fault>> crashes, Duration elapsed) {
    if (lookedAt == crashes.size() || elapsed.compareTo(nextLook) < 0) {
      return;
    }
    long start = System.nanoTime();
    Map.Entry<TestCase, Fault> crash = crashes.get(lookedAt++);
    Inquiry inquiry = new Inquiry(target, List.of(), Set.of(Method.SLICE), randomSeed, FIRST_LOOK);
    diagnose(new Explainer(inquiry, _ -> {}), crash.getKey(), crash.getValue())
        .flatMap(diagnosis -> diagnosis.explanation().causes().stream().findFirst())
        .ifPresent(cause -> progress.suspected(crash.getValue(), cause));
    nextLook = elapsed.plusNanos(SEARCH_TIME_PER_LOOK * (System.nanoTime() - start));
  }

  /** In the order of each bug's first finding. */
  List<Finding> conclude(List<Finding> findings) throws IOException {
    List<Finding> wanted = findings.stream().filter(it -> Explainer.explains(it.fault())).toList();
    if (wanted.isEmpty()) {
      return findings;
    }
    List<TestCase> valid = new ArrayList<>();
    for (Path seed : seeds.stream().limit(Inquiry.MOST_VALID).toList()) {
      valid.add(new TestCase(target.arguments(), Files.readAllBytes(seed)));
    }
    double work = Math.clamp(TOTAL_WORK / wanted.size(), LEAST_WORK, MOST_WORK);
    Effort effort = new Effort(work, Effort.USUAL.mostEvents());
    Explainer explainer =
        new Explainer(new Inquiry(target, valid, Inquiry.ALL_METHODS, randomSeed, effort), _ -> {});
    Map<Diagnosis, Finding> diagnosed = new LinkedHashMap<>();
    for (Finding finding : wanted) {
      progress.note(
          "Explaining finding %d of %d".formatted(wanted.indexOf(finding) + 1, wanted.size()));
      TestCase input = new TestCase(finding.arguments(), Files.readAllBytes(finding.input()));
      diagnose(explainer, input, finding.fault()).ifPresent(it -> diagnosed.put(it, finding));
    }
    List<Finding> bugs = new ArrayList<>(findings);
    for (List<Diagnosis> group : CommonCauses.group(target, List.copyOf(diagnosed.keySet()))) {
      List<Finding> members =
          group.stream().flatMap(it -> Optional.ofNullable(diagnosed.get(it)).stream()).toList();
      Finding first =
          members.stream().min(Comparator.comparingInt(findings::indexOf)).orElseThrow();
      List<Finding> explained = new ArrayList<>();
      for (int i = 0; i < group.size(); i++) {
        explained.add(members.get(i).explainedBy(group.get(i).explanation()));
      }
      bugs.set(bugs.indexOf(first), Finding.merged(explained));
      bugs.removeAll(members);
    }
    return bugs;
  }

  /** A finding is worth having even if this fails. */
  private Optional<Diagnosis> diagnose(Explainer explainer, TestCase input, Fault fault) {
    try {
      return Optional.of(explainer.diagnose(input, fault));
    } catch (IOException | RuntimeException e) {
      String reason =
          e instanceof UserError || e instanceof UncheckedIOException
              ? e.getMessage()
              : e.toString();
      progress.note("Finding %s could not be explained: %s".formatted(fault.group(), reason));
      return Optional.empty();
    }
  }
}
