package faultline.campaign;

import faultline.fuzz.Origin;
import faultline.model.Arguments;
import faultline.model.TestCase;
import faultline.store.Instance;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the inputs that other fuzzers have saved: the output folder's other instances, and those
 * that {@code -F} names. Their files are only read. Nothing is remembered between runs of
 * faultline, since a rebuilt program may make more of an old input.
 */
final class Imports {
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(2);
  private static final int SEARCH_TIME_PER_LISTING = 100;

  /** Runs an input. False if the budget is spent. */
  interface Taker {
    boolean take(byte[] bytes, Optional<Arguments> own, Origin origin) throws IOException;
  }

  /** A file that is still being written, or is trimmed later, comes again. */
  private record Version(long size, FileTime modified) {}

  private final Instance self;
  private final List<Path> foreign;
  private final Progress progress;
  private final Map<Path, Version> seen = new HashMap<>();
  private final Set<String> told = new HashSet<>();
  private long due = System.nanoTime();

  Imports(Instance self, List<Path> foreign, Progress progress) {
    this.self = self;
    this.foreign = foreign;
    this.progress = progress;
  }

  boolean isDue() {
    return System.nanoTime() - due >= 0;
  }

  /** Those that are new since the last call. */
  List<Origin.Imported> arrivals() throws IOException {
    long start = System.nanoTime();
    List<Origin.Imported> arrivals = new ArrayList<>();
    for (Instance peer : self.peers()) {
      tellOnce("Syncing with %s.".formatted(peer.folder()));
      for (Path shelf : List.of(peer.queue(), peer.folder().resolve("crashes"))) {
        filesIn(shelf).stream()
            .filter(file -> nameOf(file).startsWith("id:") && !cameFromHere(file) && isNew(file))
            // No fuzzer saves a link, and following one would copy any file of the user's.
            .filter(file -> !Files.isSymbolicLink(file))
            .forEach(file -> arrivals.add(new Origin.Imported(peer.name(), file)));
      }
    }
    for (Path folder : foreign) {
      if (!Files.exists(folder)) {
        tellOnce("-F %s does not exist yet. It is read once it does.".formatted(folder));
      }
      String name = nameOf(folder.toAbsolutePath().normalize());
      filesIn(folder).stream()
          .filter(file -> !nameOf(file).startsWith(".") && isNew(file))
          .forEach(file -> arrivals.add(new Origin.Imported(name, file)));
    }
    long now = System.nanoTime();
    due = now + Math.max(SHORTEST_PAUSE.toNanos(), SEARCH_TIME_PER_LISTING * (now - start));
    return arrivals;
  }

  /** False if the budget is spent. */
  boolean handOver(Origin.Imported arrival, Taker taker) throws IOException {
    byte[] bytes;
    Optional<Arguments> own;
    try (InputStream stream = Files.newInputStream(arrival.file())) {
      bytes = stream.readNBytes(TestCase.MAX_BYTES + 1);
      own = Instance.ownArgumentsOf(arrival.file());
    } catch (NoSuchFileException _) {
      return true; // libFuzzer replaces an input when it finds a shorter one.
    } catch (IOException _) {
      tellOnce("Some inputs of %s cannot be read, and are left out.".formatted(arrival.from()));
      return true;
    }
    if (bytes.length > TestCase.MAX_BYTES) {
      tellOnce("Some inputs of %s are over 1 MB, and are left out.".formatted(arrival.from()));
      return true;
    }
    return taker.take(bytes, own, arrival);
  }

  private boolean cameFromHere(Path file) {
    return nameOf(file).contains(",sync:" + self.name() + ",");
  }

  private boolean isNew(Path file) {
    try {
      BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
      Version version = new Version(facts.size(), facts.lastModifiedTime());
      return facts.isRegularFile() && !version.equals(seen.put(file, version));
    } catch (IOException _) {
      return false; // Gone again, or a link that leads nowhere.
    }
  }

  /** Trouble with someone else's folder is no reason to end the search. */
  private List<Path> filesIn(Path folder) {
    try (Stream<Path> listing = Files.list(folder)) {
      List<Path> files = listing.limit(Seeds.MOST_FILES + 1).sorted().toList();
      if (files.size() > Seeds.MOST_FILES) {
        tellOnce(
            "%s has over %d files. The rest are left out.".formatted(folder, Seeds.MOST_FILES));
      }
      return files;
    } catch (NoSuchFileException _) {
      return List.of();
    } catch (IOException | UncheckedIOException _) {
      tellOnce("%s cannot be read, so nothing is taken from it.".formatted(folder));
      return List.of();
    }
  }

  private void tellOnce(String message) {
    if (told.add(message)) {
      progress.note(message);
    }
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }
}
