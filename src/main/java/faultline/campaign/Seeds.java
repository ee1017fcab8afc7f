package faultline.campaign;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Comparator.comparingLong;

import faultline.model.TestCase;
import faultline.model.UserError;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The inputs that a campaign starts from. */
final class Seeds {
  /** For want of any: room for the header of a binary format, and the makings of a text. */
  static final List<Map.Entry<String, byte[]>> MADE_UP =
      List.of(
          Map.entry("zeroes", new byte[128]),
          Map.entry("text", "word 1\nkey = \"value\";\n".getBytes(US_ASCII)));

  private Seeds() {}

  /** The files in or below {@code path}, without hidden ones. The smallest come first. */
  static List<Path> under(Path path, Progress progress) throws IOException {
    if (!Files.exists(path)) {
      throw new UserError(
          "the seed folder %s does not exist. Correct -i, or leave it out to start from nothing."
              .formatted(path));
    }
    List<Path> files = new ArrayList<>();
    try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      tree.filter(file -> Files.isRegularFile(file) && !isHidden(path.relativize(file)))
          .sorted(comparingLong((Path file) -> file.toFile().length()).thenComparing(file -> file))
          .forEach(files::add);
    }
    int all = files.size();
    files.removeIf(file -> file.toFile().length() > TestCase.MAX_BYTES);
    if (all == 0) {
      progress.note("There are no seeds in %s, so the search starts from nothing.".formatted(path));
    } else if (files.isEmpty()) {
      throw new UserError(
          "every seed in %s is over 1 MB, the longest input. Give smaller ones.".formatted(path));
    } else if (files.size() < all) {
      progress.note("Left out %d of the seeds for being over 1 MB.".formatted(all - files.size()));
    }
    return files;
  }

  private static boolean isHidden(Path relative) {
    return relative.toString().startsWith(".") || relative.toString().contains("/.");
  }
}
