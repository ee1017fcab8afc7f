package faultline.cli;

import faultline.confine.InputPlace;
import faultline.confine.Sandbox;
import faultline.confine.Shell;
import faultline.exec.Target;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.Limits;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code -- PROGRAM ARGS...} and the terms on which it runs, for every command that runs one. */
final class TargetOptions {
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(names = "-t", paramLabel = "MS", description = "Time limit for one run, in milliseconds.")
  private @Nullable String millis;

  @Option(
      names = "-m",
      paramLabel = "MB",
      description = "Memory limit for one run (default: 2048), or none.")
  private @Nullable String megabytes;

  @Option(
      names = "-f",
      paramLabel = "FILE",
      description = "The file that the program reads its input from, if the name matters.")
  private @Nullable Path inputFile;

  @Option(
      names = "--read",
      paramLabel = "PATH",
      description = "Lets the program read this file or folder too.")
  private List<Path> readable = new ArrayList<>();

  @Option(
      names = "--unconfined",
      description = "Runs the program with all your rights to files and the network.")
  private boolean unconfined;

  @Parameters(hidden = true)
  private List<String> positional = new ArrayList<>();

  /** The words before {@code --} that are no options. */
  List<Path> operands() {
    return positional.subList(0, positional.size() - command().size()).stream()
        .map(Path::of)
        .toList();
  }

  /** For a command that can do without a program. */
  boolean isGiven() {
    return !positional.isEmpty();
  }

  /** The real executable, behind any wrapper script. */
  Path executable() throws IOException {
    return Program.resolve(Path.of(command().getFirst()));
  }

  /** For a command that needs the variants. It tells of deriving them on standard error. */
  Target built() throws IOException {
    Variants variants =
        new Variants(
            Program.open(executable()),
            Cache.ofUser(),
            ProgressDisplay.forEachStep(spec.commandLine().getErr()));
    return new Target(variants, sandbox(), arguments());
  }

  Arguments arguments() {
    return new Arguments(command().stream().skip(1).map(this::withInputMarked).toList());
  }

  /** A word that names the file of {@code -f} stands for the input, as {@code @@} does. */
  private String withInputMarked(String word) {
    if (inputFile != null) {
      Path file = inputFile.toAbsolutePath().normalize();
      for (int start : List.of(0, word.indexOf('=') + 1)) {
        if (Path.of(word.substring(start)).toAbsolutePath().normalize().equals(file)) {
          return word.substring(0, start) + Arguments.INPUT;
        }
      }
    }
    return word;
  }

  /** Only {@code fuzz} has this as {@code -e}, which means something else to afl-cmin's users. */
  void nameInputWith(String extension) {
    if (inputFile != null) {
      throw new UserError("-f gives the input file's whole name. Leave out -e.");
    }
    inputFile = InputPlace.withExtension(extension).path();
  }

  private InputPlace inputPlace() {
    if (inputFile == null) {
      return InputPlace.USUAL;
    }
    return arguments().namesInput()
        ? InputPlace.namedLike(inputFile)
        : InputPlace.exactly(inputFile, !unconfined);
  }

  boolean isUnconfined() {
    return unconfined;
  }

  /** Empty unless the user gave one. */
  Optional<Duration> timeLimit() {
    return Optional.ofNullable(millis).map(RunLimits::time);
  }

  /** It shows what the user asked for. The project's own folder is for each launch to add. */
  Sandbox sandbox() {
    Limits usual = Limits.DEFAULT;
    Limits limits =
        new Limits(
            timeLimit().orElse(usual.time()),
            megabytes == null ? usual.memoryBytes() : RunLimits.memoryBytes(megabytes),
            usual.processes(),
            usual.diskBytes());
    for (Path path : readable) {
      if (!Files.exists(path)) {
        throw new UserError("--read %s: it does not exist.".formatted(path));
      }
    }
    Sandbox sandbox = unconfined ? Sandbox.unconfined(limits) : Sandbox.confined(readable, limits);
    return sandbox.withInputAt(inputPlace());
  }

  /** The one-line command that runs {@code input} again on the same terms. */
  String replayCommand(Path input, Arguments arguments) {
    List<String> words = new ArrayList<>(List.of("faultline", "replay"));
    if (millis != null) {
      words.addAll(List.of("-t", millis));
    }
    if (megabytes != null) {
      words.addAll(List.of("-m", megabytes));
    }
    if (inputFile != null) {
      words.addAll(List.of("-f", inputPlace().path().toString()));
    }
    readable.forEach(path -> words.addAll(List.of("--read", path.toAbsolutePath().toString())));
    if (unconfined) {
      words.add("--unconfined");
    }
    Path program = Path.of(command().getFirst());
    Path anywhere = Files.exists(program) ? program.toAbsolutePath().normalize() : program;
    words.addAll(List.of(input.toAbsolutePath().toString(), "--", anywhere.toString()));
    words.addAll(arguments.words());
    return Shell.join(words);
  }

  /** picocli does not say where among the positional words the {@code --} stood. */
  private List<String> command() {
    List<String> typed = spec.commandLine().getParseResult().originalArgs();
    int mark = typed.indexOf("--");
    if (spec.parser().stopAtPositional() && !positional.isEmpty()) {
      return positional;
    }
    if (mark < 0 || mark == typed.size() - 1) {
      throw new UserError(
          "name the program after --, as in: %s ... -- ./program @@"
              .formatted(spec.qualifiedName()));
    }
    return typed.subList(mark + 1, typed.size());
  }

  static long positive(String option, long value) {
    if (value <= 0) {
      throw new UserError("%s must be above 0, not %d.".formatted(option, value));
    }
    return value;
  }
}
