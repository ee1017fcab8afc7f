package faultline.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import faultline.model.Arguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The arguments of a campaign's input, where they are not the campaign's. Those of {@code
 * default/queue/NAME} are in {@code default/arguments/queue/NAME}, each ended by a zero byte.
 */
final class OwnArguments {
  private OwnArguments() {}

  static Optional<Arguments> of(Path input) throws IOException {
    Path file = fileFor(input);
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    List<String> words = List.of(new String(Files.readAllBytes(file), UTF_8).split("\0", -1));
    return Optional.of(new Arguments(words.subList(0, words.size() - 1)));
  }

  static void write(Path input, Arguments arguments) throws IOException {
    Path file = fileFor(input);
    Files.createDirectories(file.resolveSibling(""));
    AtomicFiles.write(file, arguments.words().stream().map(it -> it + "\0").collect(joining()));
  }

  static void delete(Path input) throws IOException {
    Files.deleteIfExists(fileFor(input));
  }

  /** {@code input} is absolute and has no links in it. */
  private static Path fileFor(Path input) {
    Path shelfAndName = input.subpath(Math.max(0, input.getNameCount() - 2), input.getNameCount());
    return input.resolve("../../arguments").resolve(shelfAndName).normalize();
  }
}
