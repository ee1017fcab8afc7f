package faultline.harness;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import faultline.store.TemporaryFolder;
import faultline.toolchain.Clang;
import faultline.toolchain.Library;
import faultline.toolchain.Tools;
import faultline.toolchain.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;

/**
 * A libFuzzer harness for one function.
 *
 * @param flags what the compiler needs to find and read the library's headers
 * @param guesses the parameters that got a zero, an empty string or a null pointer
 */
public record Starter(String source, boolean cxx, List<String> flags, List<String> guesses) {
  private static final String SAVE_INPUT =
      """
      static void %s(char *path, const uint8_t *data, size_t size) {
        int fd = mkstemp(path);
        if (fd < 0 || write(fd, data, size) != (ssize_t)size) exit(EXIT_FAILURE);
        close(fd);
      }

      """
          .formatted(Body.SAVE_INPUT);

  /**
   * Takes the first of these that compiles: the headers that declare what it calls, all that the
   * function's own source includes, and in C prototypes of its own. If none does, the first.
   */
  public static Starter of(Api api, EntryPoint entry, Clang clang) throws IOException {
    Function function = entry.function();
    Body body = new Body(api, function, /* withHeaders= */ true);
    Map<Unit, Headers> headers = new HashMap<>();
    SequencedSet<Path> declaring = new LinkedHashSet<>();
    for (Function called : body.called()) {
      if (!headers.containsKey(called.unit())) {
        headers.put(called.unit(), new Headers(called.unit(), clang));
      }
      requireNonNull(headers.get(called.unit())).declaring(called).ifPresent(declaring::add);
    }
    SequencedSet<Path> all = new LinkedHashSet<>();
    body.called().forEach(it -> all.addAll(requireNonNull(headers.get(it.unit())).direct()));

    List<Starter> attempts = new ArrayList<>();
    attempts.add(including(declaring, function, body));
    attempts.add(including(all, function, body));
    withoutHeaders(new Body(api, function, /* withHeaders= */ false), function)
        .ifPresent(attempts::add);
    for (Starter attempt : attempts) {
      if (attempt.compiles(clang)) {
        return attempt;
      }
    }
    return attempts.getFirst();
  }

  private static Starter including(SequencedSet<Path> headers, Function function, Body body) {
    SequencedSet<String> flags = new LinkedHashSet<>(Headers.flags(function.unit()));
    StringBuilder includes = new StringBuilder();
    for (Path header : headers) {
      // By the name that the project's own code would use, where there is one.
      Path folder =
          flags.stream()
              .filter(flag -> flag.startsWith("-I"))
              .map(flag -> Path.of(flag.substring(2)))
              .filter(header::startsWith)
              .max(comparingInt(Path::getNameCount))
              .orElse(header.resolveSibling(""));
      flags.add("-I" + folder);
      includes.append("#include \"%s\"\n".formatted(folder.relativize(header)));
    }
    return write(function, includes.toString(), body, List.copyOf(flags));
  }

  private static Optional<Starter> withoutHeaders(Body body, Function function) {
    List<String> prototypes =
        body.called().stream().flatMap(it -> it.prototype().stream()).toList();
    return function.unit().cxx() || prototypes.size() < body.called().size()
        ? Optional.empty()
        : Optional.of(write(function, String.join("\n", prototypes) + "\n", body, List.of()));
  }

  private static Starter write(
      Function function, String declarations, Body body, List<String> flags) {
    boolean cxx = function.unit().cxx();
    String statements = body.statements().stream().map(it -> "  " + it + "\n").collect(joining());
    boolean withFile = statements.contains(Body.SAVE_INPUT);
    List<String> system = new ArrayList<>(List.of("stdint.h", "stdio.h", "stdlib.h", "string.h"));
    if (withFile) {
      system.addAll(List.of("fcntl.h", "unistd.h"));
    }
    if (cxx) {
      system.addAll(List.of("exception", "sstream", "string"));
    }
    String source =
        """
        /* Hands each input to %s.
         * A starting point: check that the call is one that the library allows. */
        %s
        %s
        %s%sint LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
        %s  return 0;
        }
        """
            .formatted(
                function.name(),
                system.stream().sorted().map("#include <%s>\n"::formatted).collect(joining()),
                declarations,
                withFile ? SAVE_INPUT : "",
                cxx ? "extern \"C\" " : "",
                statements);
    // Strict ISO modes hide mkstemp.
    List<String> relaxed =
        flags.stream().map(it -> it.replaceFirst("^-std=c(\\d)", "-std=gnu$1")).toList();
    return new Starter(source, cxx, relaxed, body.guesses());
  }

  private boolean compiles(Clang clang) throws IOException {
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      Path file = Files.writeString(scratch.path().resolve(cxx ? "try.cc" : "try.c"), source);
      List<String> words = new ArrayList<>(flags);
      words.addAll(
          List.of("-fsyntax-only", "-Werror=implicit-function-declaration", file.toString()));
      clang.run(words);
      return true;
    } catch (Tools.Failure _) {
      return false;
    }
  }

  /** The compiler's command line, to be run under {@code faultline build}. */
  public List<String> buildCommand(
      Path file, List<Library> libraries, List<String> more, Path program) {
    List<String> command = new ArrayList<>(List.of(cxx ? "c++" : "cc", "-g", "-O2"));
    command.addAll(flags);
    command.add(file.toString());
    for (Library library : libraries) {
      command.add(library.file().toString());
      if (library.shared()) {
        command.add("-Wl,-rpath," + library.file().toAbsolutePath().resolveSibling(""));
      }
    }
    if (!cxx && libraries.stream().flatMap(it -> it.units().stream()).anyMatch(Unit::cxx)) {
      command.add("-lstdc++");
    }
    command.addAll(more);
    command.addAll(List.of("-o", program.toString()));
    return command;
  }
}
