package faultline.triage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import faultline.confine.Launch;
import faultline.model.Arguments;
import faultline.toolchain.Clang;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An executable that faultline did not build, and has to take as it is.
 *
 * @param libraryFolders where its shared libraries are, apart from the system's
 */
record ForeignSubject(
    Path executable, boolean sanitized, boolean libFuzzer, List<Path> libraryFolders)
    implements Subject {
  private static final String LIBFUZZER = "libFuzzer: deadly signal";
  private static final Pattern RUNTIMES =
      Pattern.compile("__[almt]san_init|__ubsan_handle_|" + LIBFUZZER);
  private static final Pattern LOADED = Pattern.compile("=> (.+)/[^/]+ \\(0x");
  private static final Pattern SYSTEM_FOLDER =
      Pattern.compile("(/usr)?/lib(64|/[\\w-]+-linux-gnu)?");
  private static final Pattern LIBTOOL_PATH = Pattern.compile("LD_LIBRARY_PATH=\"(.*?):\\$LD_");
  private static final String LIBRARY_PATH = "LD_LIBRARY_PATH";

  static ForeignSubject of(Path executable) throws IOException {
    Set<String> runtimes =
        findAll(RUNTIMES, executable).stream().map(MatchResult::group).collect(toSet());
    return new ForeignSubject(
        executable, !runtimes.isEmpty(), runtimes.contains(LIBFUZZER), libraryFolders(executable));
  }

  @Override
  public List<Check> checks() {
    return sanitized ? List.of(Check.SANITIZED) : List.of(Check.PLAIN, Check.DEBUGGED);
  }

  @Override
  public Launch launch(Check check, Arguments arguments, Map<String, String> environment) {
    List<String> words = new ArrayList<>(arguments.words());
    if (libFuzzer && !arguments.namesInput()) {
      words.add(Arguments.INPUT); // Without a file it would start to fuzz.
    }
    Map<String, String> variables = new HashMap<>(environment);
    if (!libraryFolders.isEmpty()) {
      variables.put(
          LIBRARY_PATH, libraryFolders.stream().map(Path::toString).collect(joining(":")));
    }
    List<Path> readable =
        Stream.concat(libraryFolders.stream(), Stream.of(executable.resolve(".."))).toList();
    return new Launch(
        executable, executable.toString(), new Arguments(words), variables, readable, List.of());
  }

  @Override
  public Path symbolizer() {
    return Clang.find().tool("llvm-symbolizer");
  }

  /** Asks the system's loader, which lists the libraries without running any of their code. */
  private static List<Path> libraryFolders(Path executable) throws IOException {
    ProcessBuilder loader =
        new ProcessBuilder("/lib64/ld-linux-x86-64.so.2", "--list", executable.toString());
    Path wrapper = executable.resolve("../..").resolve(executable.getFileName()).normalize();
    if (executable.toString().contains("/.libs/") && Files.isRegularFile(wrapper)) {
      for (MatchResult path : findAll(LIBTOOL_PATH, wrapper)) {
        loader.environment().merge(LIBRARY_PATH, path.group(1), (users, own) -> own + ":" + users);
      }
    }
    String listing =
        new String(loader.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
    return LOADED
        .matcher(listing)
        .results()
        .map(library -> library.group(1))
        .filter(SYSTEM_FOLDER.asMatchPredicate().negate())
        .map(folder -> Path.of(folder).toAbsolutePath().normalize())
        .distinct()
        .toList();
  }

  private static List<MatchResult> findAll(Pattern pattern, Path file) throws IOException {
    try (Scanner scanner = new Scanner(file, ISO_8859_1)) {
      return scanner.findAll(pattern).toList();
    }
  }
}
