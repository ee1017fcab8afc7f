package faultline.campaign;

import static java.util.Objects.requireNonNull;

import faultline.exec.Target;
import faultline.explain.CommonCauses;
import faultline.explain.Diagnosis;
import faultline.explain.Effort;
import faultline.explain.Explainer;
import faultline.explain.Inquiry;
import faultline.model.Finding;
import faultline.model.Steps.Step;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.store.Disks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** Explains a campaign's findings, and merges those that have one cause. */
final class Explanations {
  /** The work for all findings together, as a multiple of what {@code explain} spends on one. */
  private static final double TOTAL_WORK = 1.5;

  private static final double LEAST_WORK = 0.1;
  private static final double MOST_WORK = 0.5;

  private final Target target;
  private final List<Seeds.Seed> seeds;
  private final long randomSeed;
  private final Progress progress;

  /** The user's {@code seeds} are taken as valid inputs. */
  Explanations(Target target, List<Seeds.Seed> seeds, long randomSeed, Progress progress) {
    this.target = target;
    this.seeds = seeds;
    this.randomSeed = randomSeed;
    this.progress = progress;
  }

  /** In the order of each bug's first finding. In a hurry, some are left as they are. */
  List<Finding> conclude(List<Finding> findings, Ending ending) throws IOException {
    List<Finding> wanted = findings.stream().filter(it -> Explainer.explains(it.fault())).toList();
    if (wanted.isEmpty() || ending.isHurried()) {
      return findings;
    }
    AtomicReference<List<Finding>> soFar = new AtomicReference<>(findings);
    try (Step step = progress.beginBrief("Explaining", wanted.size())) {
      ending.doUnlessHurried(() -> {
        Explainer explainer = explainerFor(wanted.size());
        Map<Diagnosis, Finding> diagnosed = new LinkedHashMap<>();
        for (int i = 0; i < wanted.size() && !ending.isHurried(); i++) {
          Finding finding = wanted.get(i);
          step.doing("Explaining finding %d of %d".formatted(i + 1, wanted.size()));
          diagnose(explainer, finding, ending).ifPresent(it -> diagnosed.put(it, finding));
          soFar.set(unmerged(findings, diagnosed));
          step.advance();
        }
        if (!ending.isHurried()) {
          try {
            soFar.set(merged(findings, diagnosed));
          } catch (IOException e) {
            requireSoundDisks(e);
            progress.note("Findings with one cause could not be merged: " + e.getMessage());
          }
        }
      });
    }
    return requireNonNull(soFar.get());
  }

  private Explainer explainerFor(int findings) throws IOException {
    List<TestCase> valid = new ArrayList<>();
    for (Seeds.Seed seed : seeds.stream().limit(Inquiry.MOST_VALID).toList()) {
      valid.add(new TestCase(target.arguments(), seed.bytes()));
    }
    double work = Math.clamp(TOTAL_WORK / findings, LEAST_WORK, MOST_WORK);
    Effort effort = new Effort(work, Effort.USUAL.mostEvents());
    return new Explainer(
        new Inquiry(target, valid, Inquiry.ALL_METHODS, randomSeed, effort), _ -> {});
  }

  private static List<Finding> unmerged(List<Finding> findings, Map<Diagnosis, Finding> diagnosed) {
    List<Finding> explained = new ArrayList<>(findings);
    diagnosed.forEach((diagnosis, finding) ->
        explained.set(findings.indexOf(finding), finding.explainedBy(diagnosis.explanation())));
    return explained;
  }

  private List<Finding> merged(List<Finding> findings, Map<Diagnosis, Finding> diagnosed)
      throws IOException {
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
  private Optional<Diagnosis> diagnose(Explainer explainer, Finding finding, Ending ending)
      throws IOException {
    try {
      TestCase input = new TestCase(finding.arguments(), Files.readAllBytes(finding.input()));
      return Optional.of(explainer.diagnose(input, finding.fault()));
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      requireSoundDisks(e);
      String reason =
          e instanceof UserError || e instanceof UncheckedIOException
              ? e.getMessage()
              : e.toString();
      if (!ending.isHurried()) { // Ctrl-C also ends any compiler that is at work.
        progress.note("Finding %s could not be explained: %s".formatted(finding.id(), reason));
      }
      return Optional.empty();
    }
  }

  /** Otherwise the finding would be kept as one that has no explanation. */
  private static void requireSoundDisks(Throwable failure) throws IOException {
    if (failure instanceof FileSystemException e) {
      throw e;
    } else if (Disks.areToBlame(failure)) {
      throw new IOException(failure);
    }
  }
}
