package faultline.ossfuzz;

import faultline.store.Cache;
import faultline.store.DictionaryFile;
import faultline.toolchain.Program;
import faultline.toolchain.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What the files beside a libFuzzer harness say about fuzzing it.
 *
 * @param longest the most bytes that an input may have
 * @param megabytes the memory that a run may use
 */
public record Companions(
    List<Path> seeds, List<byte[]> tokens, OptionalInt longest, OptionalInt megabytes) {
  public static final Companions NONE =
      new Companions(List.of(), List.of(), OptionalInt.empty(), OptionalInt.empty());

  /** From {@code NAME_seed_corpus.zip}, {@code NAME.dict} and {@code NAME.options}. */
  public static Companions of(Program program, Cache cache, Consumer<String> notes)
      throws IOException {
    // Beside any other program, a file of such a name is that program's own business.
    if (program.executable().units().stream().noneMatch(Unit::isHarnessMain)) {
      return NONE;
    }
    Path harness = program.executable().file();
    Optional<Path> zip = existing(Path.of(harness + "_seed_corpus.zip"));
    Path optionsFile = Path.of(harness + ".options");
    OptionsFile options = new OptionsFile(optionsFile);
    Optional<Path> dictionary = options.path("dict").or(() -> existing(Path.of(harness + ".dict")));
    List<String> used =
        Stream.of(zip, dictionary, existing(optionsFile))
            .flatMap(Optional::stream)
            .map(file -> String.valueOf(file.getFileName()))
            .toList();
    if (!used.isEmpty()) {
      notes.accept("Using " + String.join(", ", used) + ".");
    }
    Companions companions =
        new Companions(
            zip.isPresent() ? SeedArchive.unpack(zip.get(), cache, notes) : List.of(),
            dictionary.isPresent() ? DictionaryFile.named(dictionary.get().toString()) : List.of(),
            options.limit("max_len"),
            options.limit("rss_limit_mb"));
    if (!options.unused().isEmpty()) {
      notes.accept(
          "These options have no effect here: %s.".formatted(String.join(", ", options.unused())));
    }
    return companions;
  }

  private static Optional<Path> existing(Path file) {
    return Optional.of(file).filter(Files::isRegularFile);
  }
}
