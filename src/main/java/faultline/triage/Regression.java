package faultline.triage;

import faultline.model.Arguments;
import faultline.model.Fault;
import faultline.model.Finding;
import faultline.model.Kind;
import faultline.model.Steps;
import faultline.model.TestCase;
import faultline.store.CampaignFolder;
import faultline.store.Conclusion;
import faultline.store.Invocation;
import faultline.store.Parallel;
import faultline.store.SavedInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replays saved findings against a program that may have been mended since.
 *
 * @param arguments as the user gave them; an input of a campaign may have its own
 */
public record Regression(Triage triage, Arguments arguments) {
  /** Of a finding's first input, since some crash only sometimes. */
  private static final int ATTEMPTS = 3;

  /**
   * A finding, or an input that stands alone.
   *
   * @param was null if it is not known what the input showed
   */
  public record Saved(String name, @Nullable Fault was, List<Path> inputs) {
    /** By its record, its name or its shelf. */
    boolean isLeak() {
      return was == null
          ? name.startsWith(Kind.MEMORY_LEAK.label())
              || name.startsWith("leak-") // libFuzzer's.
              || inputs.getFirst().resolveSibling("").endsWith("leaks")
          : was.kind() == Kind.MEMORY_LEAK;
    }
  }

  /** The first of a finding's inputs that still goes wrong. */
  public record Failure(Path input, Arguments arguments, Fault fault) {}

  /** A finding is fixed if it has no failure. */
  public record Verdict(Saved saved, Optional<Failure> failure) {}

  /** The files at or below a path, but for faultline's patches. */
  public static List<Saved> under(Path path) throws IOException {
    return alone(InputFiles.under(List.of(path)).stream());
  }

  public static List<Saved> in(CampaignFolder folder) throws IOException {
    List<Saved> saved = new ArrayList<>();
    for (Finding finding : Conclusion.in(folder).map(Conclusion::findings).orElse(List.of())) {
      // A fix that stops only the minimised input is no fix.
      List<Path> inputs =
          Stream.of(
                  List.of(finding.input()),
                  finding.members().stream().map(Finding::input).toList(),
                  finding.inputs())
              .flatMap(List::stream)
              .distinct()
              .filter(Files::isRegularFile)
              .toList();
      if (!inputs.isEmpty()) {
        saved.add(new Saved(finding.id(), finding.fault(), inputs));
      }
    }
    // Those of a killed search, and those that were fixed before the campaign was resumed.
    Set<Path> grouped = new HashSet<>();
    saved.forEach(it -> grouped.addAll(it.inputs));
    saved.addAll(
        alone(folder.faulty().stream().map(SavedInput::file).filter(it -> !grouped.contains(it))));
    return saved;
  }

  private static List<Saved> alone(Stream<Path> files) {
    return files
        .map(file -> new Saved(String.valueOf(file.getFileName()), null, List.of(file)))
        .filter(it -> !it.name.matches(".*-\\p{XDigit}{10}-\\d+\\.patch"))
        .toList();
  }

  /** On every core. */
  public List<Verdict> run(List<Saved> findings, Steps steps) throws IOException {
    try (Steps.Step step = steps.begin("Replaying the saved findings", findings.size())) {
      return Parallel.map(findings, step, saved -> new Verdict(saved, failure(saved)));
    }
  }

  private Optional<Failure> failure(Saved saved) throws IOException {
    List<Path> runs = new ArrayList<>(saved.inputs);
    runs.addAll(Collections.nCopies(ATTEMPTS - 1, saved.inputs.getFirst()));
    for (Path file : runs) {
      TestCase input =
          new TestCase(Invocation.of(file, arguments).arguments(), Files.readAllBytes(file));
      // A guard that rejects an input often leaves by a way that frees nothing.
      Optional<Fault> fault =
          triage.confirm(input).filter(it -> it.kind() != Kind.MEMORY_LEAK || saved.isLeak());
      if (fault.isPresent()) {
        return Optional.of(new Failure(file, input.arguments(), fault.get()));
      }
    }
    return Optional.empty();
  }
}
