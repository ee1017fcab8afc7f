package faultline.inject;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import faultline.benchmark.Benchmark;
import faultline.benchmark.BenchmarkWriter;
import faultline.inject.change.Witnessed;
import faultline.model.UserError;
import faultline.store.AtomicFiles;
import faultline.store.Locks;
import faultline.store.Trees;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** A benchmark's {@code progress} folder: what a run has achieved, written as it happens. */
final class Journal implements Closeable {
  static final int FORMAT = 1;

  private static final JsonMapper JSON =
      JsonMapper.builder()
          .changeDefaultVisibility(it -> it.withIsGetterVisibility(Visibility.NONE))
          .build();

  /** {@code subject} is a hash of all that a proof depends on. */
  record Terms(int format, String subject) {}

  private final Path folder;
  private final Closeable lock;

  Journal(Path benchmark, String subject) throws IOException {
    requireOwn(benchmark, subject);
    folder = BenchmarkWriter.claim(benchmark).resolve("progress");
    lock =
        Locks.tryTo(Files.createDirectories(folder).resolve(".lock"))
            .orElseThrow(() ->
                new UserError(
                    benchmark
                        + " is in use by another faultline. Wait for it, or name another folder."));
    BenchmarkWriter.recover(benchmark);
    Files.createDirectories(folder.resolve("witnessed"));
    Files.createDirectories(folder.resolve("proven"));
    AtomicFiles.write(
        folder.resolve("terms.json"), JSON.writeValueAsString(new Terms(FORMAT, subject)));
  }

  private static void requireOwn(Path benchmark, String subject) throws IOException {
    Path file = benchmark.resolve("progress/terms.json");
    if (!Files.exists(file)) {
      if (Benchmark.isFinishedAt(benchmark)) {
        throw new UserError(
            benchmark + " holds a benchmark that cannot be added to. Name a new folder.");
      }
      return;
    }
    Terms terms = read(file, Terms.class);
    if (terms.format != FORMAT) {
      throw new UserError(
          "%s has format %d, and this faultline reads format %d. Use a newer faultline."
              .formatted(file, terms.format, FORMAT));
    } else if (!subject.equals(terms.subject)) {
      throw new UserError(
          benchmark
              + " was begun with another program, source, arguments or seeds. Name a new folder.");
    }
  }

  /** For the campaign that explores the program. */
  Path campaign() {
    return folder.resolve("campaign");
  }

  List<Witnessed> witnessed() throws IOException {
    return readAll("witnessed", Witnessed.class);
  }

  List<Proof> proven() throws IOException {
    return readAll("proven", Proof.class);
  }

  void add(Witnessed bug) throws IOException {
    AtomicFiles.write(fileOf("witnessed", bug), JSON.writeValueAsBytes(bug));
  }

  void add(Proof proof) throws IOException {
    AtomicFiles.write(fileOf("proven", proof.bug()), JSON.writeValueAsBytes(proof));
    remove(proof.bug());
  }

  void remove(Witnessed bug) throws IOException {
    Files.deleteIfExists(fileOf("witnessed", bug));
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private Path fileOf(String shelf, Witnessed bug) {
    return folder.resolve(shelf).resolve(bug.candidate().id() + ".json");
  }

  private <T> List<T> readAll(String shelf, Class<T> type) throws IOException {
    List<T> all = new ArrayList<>();
    for (Path file : Trees.list(folder.resolve(shelf))) {
      if (file.toString().endsWith(".json")) {
        all.add(read(file, type));
      }
    }
    return all;
  }

  private static <T> T read(Path file, Class<T> type) throws IOException {
    try {
      return JSON.readValue(Files.readAllBytes(file), type);
    } catch (JacksonException _) {
      throw new UserError(file + " is damaged. Delete it, and repeat the command.");
    }
  }
}
