package faultline.experiment;

import faultline.fetch.LocalFolder;
import faultline.generate.Course;
import faultline.model.UserError;
import faultline.store.AtomicFiles;
import faultline.store.Cache;
import faultline.store.Instance;
import faultline.store.Locks;
import faultline.store.Trees;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * An experiment's output, which docs/compare.md describes. It holds all that the report needs.
 * Every file is written whole or not at all, and a trial counts once its record is there.
 */
public final class ExperimentFolder {
  static final int FORMAT = 1;

  private static final String MANIFEST = "experiment.json";
  private static final String LOCK = ".lock";
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .build();

  /** So that every fuzzer starts from the same: AFL++ refuses to start from nothing. */
  private static final String UNINFORMED_SEED = "\n";

  /**
   * @param base where the file's paths start
   * @param file the experiment file, line by line
   */
  private record Manifest(int format, String base, List<String> file, Map<String, String> pins) {}

  private final Path root;
  private final Experiment experiment;
  private final Pins pins;

  private ExperimentFolder(Path root, Experiment experiment, Pins pins) {
    this.root = root;
    this.experiment = experiment;
    this.pins = pins;
  }

  public static boolean isAt(Path folder) {
    return Files.exists(folder.resolve(MANIFEST));
  }

  public static ExperimentFolder open(Path typed) throws IOException {
    if (!isAt(typed)) {
      throw new UserError(
          "%s is no experiment's folder. Name an experiment file, or the folder that followed -o."
              .formatted(typed));
    }
    Path root = typed.toRealPath();
    Path file = root.resolve(MANIFEST);
    JsonNode document = read(file, JsonNode.class, "Restore it from a copy").orElseThrow();
    if (document.path("format").asInt(0) > FORMAT) {
      throw new UserError(
          "%s has format %s, and this faultline reads format %d. Use a newer faultline."
              .formatted(typed, document.get("format"), FORMAT));
    }
    Manifest manifest = read(file, Manifest.class, "Restore it from a copy").orElseThrow();
    ExperimentFile definition =
        new ExperimentFile(
            file.toString(), String.join("\n", manifest.file), Path.of(manifest.base));
    return new ExperimentFolder(root, definition.read(), new Pins(manifest.pins));
  }

  /** Keeps other faultlines from changing the experiment or running its schedule, until closed. */
  public static Closeable claim(Path typed) throws IOException {
    if (Files.isDirectory(typed) && !isAt(typed) && !Instance.isUnused(typed)) {
      throw new UserError(
          "%s is there already and is no experiment's. Name a new or empty folder with -o."
              .formatted(typed));
    }
    return Locks.tryTo(Files.createDirectories(typed).resolve(LOCK))
        .orElseThrow(() ->
            new UserError(
                "%s is in use by another faultline. Wait for it, or see its results so far with --report."
                    .formatted(typed)));
  }

  /**
   * Starts the experiment in a claimed folder, or takes up the one that is there. The file may have
   * gained fuzzers, programs and trials since; while nothing has run, anything may change.
   */
  public static ExperimentFolder begin(Path typed, ExperimentFile file, Cache cache)
      throws IOException {
    Experiment experiment = file.check();
    Path root = typed.toRealPath();
    for (Release release : experiment.releases()) {
      if (release.source() instanceof LocalFolder(Path source)
          && root.startsWith(source.toRealPath())) {
        throw new UserError(
            "%s is inside the source of %s, which must not change. Name a folder outside it with -o."
                .formatted(typed, release.label()));
      }
    }
    Pins pins = Pins.of(experiment, cache);
    if (isAt(root)) {
      ExperimentFolder earlier = open(root);
      Optional<String> conflict =
          experiment.conflictWith(earlier.experiment).or(() -> pins.conflictWith(earlier.pins));
      if (conflict.isPresent() && earlier.hasResults()) {
        throw new UserError(
            "%s holds trials of another experiment: %s. Name a new folder with -o, or go on with the old one: faultline compare %1$s"
                .formatted(typed, conflict.get()));
      } else if (conflict.isPresent()) {
        Trees.delete(root.resolve("seeds"));
        Trees.delete(root.resolve("trials"));
        Trees.delete(root.resolve("truth"));
      }
    }
    Manifest manifest =
        new Manifest(
            FORMAT, file.base().toString(), file.text().lines().toList(), pins.byHeading());
    write(root.resolve(MANIFEST), manifest);
    return new ExperimentFolder(root, experiment, pins);
  }

  private boolean hasResults() throws IOException {
    for (Assignment trial : experiment.schedule()) {
      if (record(trial).filter(TrialRecord::succeeded).isPresent()) {
        return true;
      }
    }
    return false;
  }

  public Path root() {
    return root;
  }

  public Experiment experiment() {
    return experiment;
  }

  Pins pins() {
    return pins;
  }

  /** The experiment's own copy, made when first asked for. */
  synchronized Path seeds(Subject subject) throws IOException {
    Path folder = root.resolve("seeds").resolve(subject.folderName());
    if (!Files.exists(folder)) {
      Files.createDirectories(root.resolve("seeds"));
      AtomicFiles.produce(
          folder,
          draft -> {
            Files.createDirectory(draft);
            if (subject.seeds().isEmpty()) {
              Files.writeString(draft.resolve("newline"), UNINFORMED_SEED);
            } else {
              SeedFiles.copy(subject.seeds().get(), draft);
            }
          });
    }
    return folder;
  }

  /** The same for its dictionary. */
  synchronized Optional<Path> dictionary(Subject subject) throws IOException {
    Path copy = root.resolve("seeds").resolve(subject.folderName() + ",dictionary");
    if (subject.dictionary().isPresent() && !Files.exists(copy)) {
      AtomicFiles.produce(copy, draft -> Trees.copy(subject.dictionary().get(), draft));
    }
    return subject.dictionary().map(_ -> copy);
  }

  TrialFolder of(Assignment trial) {
    return new TrialFolder(root.resolve("trials").resolve(trial.name()));
  }

  Optional<TrialRecord> record(Assignment trial) throws IOException {
    return read(of(trial).record(), TrialRecord.class, "Delete it to run that trial again");
  }

  Optional<Measurement> measurement(Assignment trial) throws IOException {
    return read(
        of(trial).measurement(), Measurement.class, "Delete it to measure that trial again");
  }

  Optional<Truth> truth(Release release) throws IOException {
    return read(truthFile(release), Truth.class, "Delete it to have it made again");
  }

  void keep(Release release, Truth truth) throws IOException {
    Files.createDirectories(truthFile(release).resolveSibling(""));
    write(truthFile(release), truth);
  }

  /** Empty unless the release is a generated benchmark. */
  Optional<Course> course(Release release) throws IOException {
    return read(courseFile(release), Course.class, "Delete it to leave it out of the profile");
  }

  void keep(Release release, Course course) throws IOException {
    write(courseFile(release), course);
  }

  private Path courseFile(Release release) {
    return truthFile(release)
        .resolveSibling(Assignment.asFileName(release.project()) + ",course.json");
  }

  private Path truthFile(Release release) {
    return root.resolve("truth").resolve(Assignment.asFileName(release.project()) + ".json");
  }

  private static <T> Optional<T> read(Path file, Class<T> type, String cure) throws IOException {
    try {
      return Files.exists(file)
          ? Optional.of(JSON.readValue(Files.readAllBytes(file), type))
          : Optional.empty();
    } catch (JacksonException _) {
      throw new UserError("%s is damaged. %s.".formatted(file, cure));
    }
  }

  static void write(Path file, Object record) throws IOException {
    AtomicFiles.write(
        file, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(record) + "\n");
  }
}
