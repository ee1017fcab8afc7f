package faultline.campaign;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Comparator.comparingLong;

import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.store.Instance;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The inputs that a campaign starts from. */
final class Seeds {
  static final int MOST_FILES = 100_000;

  /** The corpus is held in memory. */
  private static final long MOST_BYTES = 512 << 20;

  /** For want of any: room for the header of a binary format, and the makings of a text. */
  static final List<Map.Entry<String, byte[]>> MADE_UP =
      List.of(
          Map.entry("zeroes", new byte[128]),
          Map.entry("text", "word 1\nkey = \"value\";\n".getBytes(US_ASCII)));

  /** A file of the user's, which is taken to be a valid input. */
  record Seed(Path file, long size) {
    /** Without what a fuzzer has put before it. */
    String name() {
      return String.valueOf(file.getFileName()).replaceFirst("^id:.*,orig:", "");
    }

    byte[] bytes() throws IOException {
      return Files.readAllBytes(file);
    }
  }

  private Seeds() {}

  /** The smallest come first. */
  static List<Seed> of(Settings settings, Progress progress) throws IOException {
    Stream<Path> own = usersOwn(settings, progress).stream().map(Seed::file);
    return inOrder(Stream.concat(own, settings.companions().seeds().stream()));
  }

  private static List<Seed> usersOwn(Settings settings, Progress progress) throws IOException {
    Optional<Path> given = settings.seeds().filter(path -> !path.equals(Settings.RESUME));
    if (given.isPresent()) {
      return under(given.get(), progress);
    }
    Instance output = settings.output();
    if (Files.isDirectory(output.queue())) {
      return savedIn(output.queue());
    }
    if (settings.seeds().isPresent() && output.peers().isEmpty()) {
      throw new UserError(
          "-i - resumes a campaign, and there is none in %s. Correct -o, or name seeds with -i."
              .formatted(output.root()));
    }
    return List.of();
  }

  /** An earlier run's seeds still set the time-out, and show explanations what is valid. */
  static List<Seed> savedIn(Path queue) throws IOException {
    if (!Files.isDirectory(queue)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(queue)) {
      return inOrder(files.filter(file -> String.valueOf(file.getFileName()).contains(",orig:")))
          .stream()
          .filter(seed -> MADE_UP.stream().noneMatch(it -> it.getKey().equals(seed.name())))
          .toList();
    }
  }

  /** The files in or below {@code path}, without hidden ones. */
  private static List<Seed> under(Path path, Progress progress) throws IOException {
    if (!Files.exists(path)) {
      throw new UserError(
          "the seed folder %s does not exist. Correct -i, or leave it out to start from nothing."
              .formatted(path));
    }
    List<Seed> all;
    try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      all =
          inOrder(
              tree.filter(file -> Files.isRegularFile(file) && !isHidden(path.relativize(file)))
                  .limit(MOST_FILES + 1));
    }
    List<Seed> seeds = all.stream().filter(seed -> seed.size <= TestCase.MAX_BYTES).toList();
    if (all.size() > MOST_FILES || seeds.stream().mapToLong(Seed::size).sum() > MOST_BYTES) {
      throw new UserError(
          "%s holds more than a corpus can: %d files, and %d MB in all. Give a part of it."
              .formatted(path, MOST_FILES, MOST_BYTES >> 20));
    } else if (all.isEmpty()) {
      progress.note("There are no seeds in %s, so the search starts from nothing.".formatted(path));
    } else if (seeds.isEmpty()) {
      throw new UserError(
          "every seed in %s is over 1 MB, the longest input. Give smaller ones.".formatted(path));
    } else if (seeds.size() < all.size()) {
      progress.note(
          "Left out %d of the seeds for being over 1 MB.".formatted(all.size() - seeds.size()));
    }
    return seeds;
  }

  private static List<Seed> inOrder(Stream<Path> files) {
    return files
        .map(file -> new Seed(file, file.toFile().length()))
        .sorted(comparingLong(Seed::size).thenComparing(Seed::file))
        .toList();
  }

  private static boolean isHidden(Path relative) {
    return relative.toString().startsWith(".") || relative.toString().contains("/.");
  }
}
