package faultline.instrument;

import static java.nio.charset.StandardCharsets.UTF_8;

import faultline.store.AtomicFiles;
import faultline.store.Cache;
import faultline.store.Parallel;
import faultline.store.Resources;
import faultline.toolchain.Clang;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The C runtime that every variant links, compiled once for each clang. */
final class RuntimeLibrary {
  private static final List<String> COMMON =
      List.of(
          "server.c",
          "coverage.c",
          "snapshot.c",
          "pages.c",
          "mappings.c",
          "dispatch.c",
          "syscalls.c",
          "files.c",
          "descriptors.c",
          "scratch.c",
          "signals.c",
          "standins.c");
  private static final List<String> PLAIN = List.of("plain.c", "heap.c", "printing.c");
  private static final String COMPARISONS = "comparisons.c";
  private static final List<String> TRACING = List.of("hooks.c", "recording.c");
  private static final String TALLY = "tally.c";
  private static final String SANITIZED = "sanitized.c";
  private static final String IMAGE_END = "image.c";
  private static final List<String> ALL_FILES =
      Stream.of(
              COMMON,
              PLAIN,
              TRACING,
              List.of(COMPARISONS, TALLY, SANITIZED, IMAGE_END, "runtime.h", "protocol.h"))
          .flatMap(List::stream)
          .toList();

  /** Without -fno-builtin, clang turns loops into calls of libc, which a sanitizer intercepts. */
  private static final List<String> FLAGS =
      List.of("-std=gnu17", "-O2", "-g", "-fPIC", "-fno-builtin", "-fvisibility=hidden");

  private final Clang clang;
  private final Cache cache;
  private final String key;

  RuntimeLibrary(Clang clang, Cache cache) throws IOException {
    this.clang = clang;
    this.cache = cache;
    List<String> ingredients = new ArrayList<>(FLAGS);
    ingredients.add(clang.version());
    for (String name : ALL_FILES) {
      ingredients.add(new String(Resources.read("runtime/" + name), UTF_8));
    }
    key = Cache.key(ingredients.toArray(String[]::new));
  }

  /** Changes whenever the runtime does. */
  String key() {
    return key;
  }

  /** The objects to link after an executable's own. */
  List<Path> forExecutable(Variant variant) throws IOException {
    List<String> names = new ArrayList<>(COMMON);
    names.addAll(variant.sanitizerFlags().isEmpty() ? PLAIN : List.of(SANITIZED));
    if (variant == Variant.COMPARING) {
      names.add(COMPARISONS);
    }
    if (variant == Variant.TRACED) {
      names.addAll(TRACING);
    }
    if (variant == Variant.COUNTED) {
      names.add(TALLY);
    }
    names.add(IMAGE_END);
    return objects(names);
  }

  /** The objects to link after a shared library's own. */
  List<Path> forLibrary() throws IOException {
    return objects(List.of(IMAGE_END));
  }

  private List<Path> objects(List<String> names) throws IOException {
    // Crash reports know the runtime's frames by the name of this folder.
    String folder = "runtime/" + key + "/faultline-runtime/";
    for (String name : ALL_FILES) {
      cache.file(folder + name, draft -> Resources.copy("runtime/" + name, draft));
    }
    return Parallel.map(
        names,
        name -> cache.file(folder + name + ".o", compiling(cache.root().resolve(folder + name))));
  }

  private AtomicFiles.Producer compiling(Path source) {
    return draft ->
        clang.run(
            Stream.concat(
                    FLAGS.stream(), Stream.of("-c", source.toString(), "-o", draft.toString()))
                .toList());
  }
}
