package faultline.cli;

import faultline.confine.InputPlace;
import faultline.confine.Sandbox;
import faultline.confine.Shell;
import faultline.exec.Target;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.Limits;
import faultline.model.Steps;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.store.CampaignFolder;
import faultline.store.Instance;
import faultline.store.Invocation;
import faultline.store.Terms;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  private final boolean mayOmitProgram;

  /** A campaign's own command line, for when none is typed. */
  private List<String> assumed = List.of();

  TargetOptions() {
    this(false);
  }

  TargetOptions(boolean mayOmitProgram) {
    this.mayOmitProgram = mayOmitProgram;
  }

  /** The words before {@code --} that are no options. */
  List<Path> operands() {
    int after = mayOmitProgram && !namesProgram() ? 0 : command().size();
    return positional.subList(0, positional.size() - after).stream().map(Path::of).toList();
  }

  boolean namesProgram() {
    return spec.commandLine().getParseResult().originalArgs().contains("--");
  }

  /** Those that decide what an input does. Rights are not among them: no folder grants any. */
  Map<String, String> terms() {
    Map<String, String> terms = new LinkedHashMap<>();
    Optional.ofNullable(millis).ifPresent(it -> terms.put("-t", it));
    Optional.ofNullable(megabytes).ifPresent(it -> terms.put("-m", it));
    Optional.ofNullable(inputFile).ifPresent(_ -> terms.put("-f", inputPlace().path().toString()));
    return terms;
  }

  /** Takes a campaign's command line and terms for those that the user has not typed. */
  void adopt(CampaignFolder campaign) throws IOException {
    if (!namesProgram() && !assumed.isEmpty() && !assumed.equals(campaign.command())) {
      throw new UserError("these campaigns have different command lines. Name one at a time.");
    }
    assumed = campaign.command();
    Map<String, String> terms = Terms.in(campaign);
    millis = millis == null ? terms.get("-t") : millis;
    megabytes = megabytes == null ? terms.get("-m") : megabytes;
    if (inputFile == null && terms.containsKey("-f")) {
      inputFile = Path.of(terms.get("-f"));
    }
    List<String> words = assumed.subList(1, assumed.size());
    if (!arguments().words().equals(words)) {
      throw new UserError(
          "the campaign ran with other arguments. Write -- PROGRAM %s, or leave it out."
              .formatted(Shell.join(words)));
    }
    if (unconfined && campaign.isVaried()) {
      throw new UserError(
          "the campaign's inputs have options that the fuzzer made up, which may name any file. Leave out --unconfined.");
    }
  }

  /** Inputs of a campaign that had {@code -f} or {@code -e} do nothing under another name. */
  void adoptInputName(List<Path> inputs) throws IOException {
    for (Path input :
        inputs.stream().limit(inputFile == null ? 1 : 0).filter(Files::exists).toList()) {
      Path real = input.toRealPath();
      // The campaign or instance itself, a shelf of it, or an input on a shelf.
      for (String up : List.of("", "..", "../..")) {
        Path folder = real.resolve(up).normalize();
        boolean fits = Files.isDirectory(up.isEmpty() ? folder : folder.resolve("queue"));
        for (Instance instance : fits ? Instance.allAt(folder) : List.<Instance>of()) {
          try (CampaignFolder campaign = CampaignFolder.visit(instance)) {
            Optional.ofNullable(Terms.in(campaign).get("-f"))
                .map(Path::of)
                .ifPresent(name -> inputFile = name);
          }
        }
      }
    }
  }

  /** For a command that can do without a program. */
  boolean isGiven() {
    return !positional.isEmpty();
  }

  /** As if the user had given it, unless they gave {@code -m}. */
  void defaultMemory(int limit) {
    megabytes = megabytes == null ? String.valueOf(limit) : megabytes;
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

  /** One whose sandbox shows only the paths that the user typed, whatever command line is run. */
  Target built(Program program, Steps steps) throws IOException {
    return new Target(
        new Variants(program, Cache.ofUser(), steps),
        sandbox().showingPathsOf(arguments()),
        arguments());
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

  /** Whether the program is told the input's path, and the user has not chosen its name. */
  boolean leavesInputNameOpen() {
    return inputFile == null && arguments().namesInput();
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

  /** Refuses {@code --unconfined} if an input would run with words that the user has not typed. */
  void requireSafeToRun(List<Path> inputs) throws IOException {
    for (Path input : unconfined ? inputs : List.<Path>of()) {
      if (!Invocation.of(input, arguments()).arguments().equals(arguments())) {
        throw new UserError(
            "%s has options that the fuzzer made up, which may name any file. Leave out --unconfined."
                .formatted(input));
      }
    }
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
    terms().forEach((option, value) -> words.addAll(List.of(option, value)));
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
    if (mark < 0 && !assumed.isEmpty()) {
      return assumed;
    }
    if (spec.parser().stopAtPositional() && !positional.isEmpty()) {
      return List.copyOf(positional);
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
