package faultline.ossfuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A build command that runs a {@code build.sh} written for OSS-Fuzz, from {@code folder}. */
public record BuildScript(List<String> typed, Path folder) {
  private static final String ENGINE = "LIB_FUZZING_ENGINE";

  /** A script that has a default for it, as in {@code ${NAME:-}}, also runs outside OSS-Fuzz. */
  private static final Pattern NEEDS_ENGINE =
      Pattern.compile("\\$(" + ENGINE + "\\b|\\{" + ENGINE + "\\})");

  private static final String FLAGS = "-O1 -g -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION";

  /** Whether the command runs a script that links with OSS-Fuzz's engine. */
  public boolean namesEngine() throws IOException {
    Optional<Path> script = script();
    return script.isPresent()
        && NEEDS_ENGINE.matcher(Files.readString(script.get(), ISO_8859_1)).find();
  }

  /** A script by itself is run as OSS-Fuzz runs it, and need not be executable. */
  public List<String> command() {
    return typed.size() == 1 && script().isPresent()
        ? List.of("bash", "-eu", script().get().toString())
        : typed;
  }

  /**
   * The variables to add to {@code users}, whose own values stand, but for $WORK. Makes $OUT and
   * $WORK.
   */
  public Map<String, String> environment(Map<String, String> users) throws IOException {
    Map<String, String> variables = new LinkedHashMap<>();
    variables.put("SRC", sources().toString());
    variables.put("OUT", "oss-fuzz/out");
    variables.put("WORK", "oss-fuzz/work");
    variables.put("CFLAGS", FLAGS);
    variables.put("CXXFLAGS", FLAGS);
    variables.put(ENGINE, "-fsanitize=fuzzer");
    variables.put("FUZZING_ENGINE", "libfuzzer");
    variables.put("FUZZING_LANGUAGE", "c++");
    variables.put("SANITIZER", "address");
    variables.put("ARCHITECTURE", "x86_64");
    // Scripts empty $WORK, and a user's variable of that name may well be a folder of their own.
    variables.replaceAll((name, usual) ->
        name.equals("WORK") || users.getOrDefault(name, "").isEmpty()
            ? usual
            : users.getOrDefault(name, usual));
    // Scripts change folder, so these must not be relative.
    for (String name : List.of("SRC", "OUT", "WORK")) {
      Path path = folder.resolve(requireNonNull(variables.get(name))).normalize();
      variables.put(name, (name.equals("SRC") ? path : Files.createDirectories(path)).toString());
    }
    return variables;
  }

  /** OSS-Fuzz keeps {@code build.sh} in $SRC, and runs it there or in a project's folder below. */
  private Path sources() {
    return script()
        .filter(script -> script.endsWith("build.sh"))
        .map(script -> script.resolveSibling(""))
        .filter(folder::startsWith)
        .orElse(folder.resolve("..").normalize());
  }

  private Optional<Path> script() {
    return typed.stream()
        .filter(word -> word.endsWith(".sh"))
        .map(word -> folder.resolve(word).normalize())
        .filter(Files::isRegularFile)
        .findFirst();
  }
}
