package faultline.confine;

import faultline.model.Arguments;
import faultline.model.Limits;
import faultline.model.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The terms on which a program runs: what it may read and how much it may use. Immutable; each
 * start makes a new, empty place.
 *
 * <p>Inside, {@link #SCRATCH} and {@code /tmp} are the only folders to write to. Files and folders
 * that the command line names by a relative path are in the scratch folder from the start. Sockets
 * and {@code memfd_create} are refused (see {@link SyscallFilter}).
 */
public final class Sandbox {
  /** The working and home folder of a confined program. */
  public static final String SCRATCH = "/scratch";

  /** How the message starts where confinement cannot be had. */
  public static final String REFUSAL = "cannot confine the program";

  private final Supplier<Isolation> isolations;
  private final Limits limits;
  private final Path workingFolder;
  private final Optional<Arguments> typed;
  private final InputPlace input;
  private final UnaryOperator<Launch> additions;

  private Sandbox(Supplier<Isolation> isolations, Limits limits) {
    this(
        isolations,
        limits,
        Path.of("").toAbsolutePath(),
        Optional.empty(),
        InputPlace.USUAL,
        it -> it);
  }

  private Sandbox(
      Supplier<Isolation> isolations,
      Limits limits,
      Path workingFolder,
      Optional<Arguments> typed,
      InputPlace input,
      UnaryOperator<Launch> additions) {
    this.additions = additions;
    this.input = input;
    this.typed = typed;
    this.isolations = isolations;
    this.limits = limits;
    this.workingFolder = workingFolder;
  }

  /** Where confinement cannot be had, {@link #start} throws a {@link UserError} with the cure. */
  public static Sandbox confined(List<Path> readable, Limits limits) {
    Isolation isolation = new Bubblewrap(List.copyOf(readable), limits, false);
    return new Sandbox(() -> isolation, limits);
  }

  /**
   * For another fuzzer together with its program. They may share memory, and {@code @@} is left for
   * the fuzzer to replace.
   */
  public static Sandbox forFuzzer(List<Path> readable, Limits limits) {
    Isolation isolation = new Bubblewrap(List.copyOf(readable), limits, true);
    return new Sandbox(() -> isolation, limits);
  }

  /** Keeps the limits and a scratch folder, and protects nothing. Only for a user who asks. */
  public static Sandbox unconfined(Limits limits) {
    return new Sandbox(NoIsolation::inNewFolder, limits);
  }

  /** The same, with relative paths on a command line taken from {@code folder}. */
  public Sandbox from(Path folder) {
    return new Sandbox(
        isolations, limits, folder.toAbsolutePath().normalize(), typed, input, additions);
  }

  /**
   * The same, showing the paths that the user's own command line names, whichever one is run. A
   * word that a fuzzer made up must never open a file to the program by happening to name it.
   */
  public Sandbox showingPathsOf(Arguments usersOwn) {
    return new Sandbox(isolations, limits, workingFolder, Optional.of(usersOwn), input, additions);
  }

  /** The same, with the input file in another place. */
  public Sandbox withInputAt(InputPlace place) {
    return new Sandbox(isolations, limits, workingFolder, typed, place, additions);
  }

  /** The same, with a file that every program may write to and finds named in a variable. */
  public Sandbox sharing(String variable, Path file) {
    return adding(launch -> launch.alsoSharing(variable, file));
  }

  /** The same, showing a file or folder to every program. */
  public Sandbox showing(Path readable) {
    return adding(launch -> launch.alsoReading(List.of(readable)));
  }

  private Sandbox adding(UnaryOperator<Launch> more) {
    return new Sandbox(
        isolations, limits, workingFolder, typed, input, it -> more.apply(additions.apply(it)));
  }

  public InputPlace inputPlace() {
    return input;
  }

  public Limits limits() {
    return limits;
  }

  /** Returns once the sandbox stands and the program is about to be loaded. */
  public Confined start(Launch launch) throws IOException {
    Startup startup = startup(launch);
    return startup.piped(startup.exec());
  }

  /** Runs the program to its end on {@code input}, which it gets as a file or on standard input. */
  public Run run(Launch launch, byte[] input, Duration time) throws IOException {
    Startup startup = startup(launch);
    String script =
        SingleRun.script(
            startup.exec(), startup.input(), !launch.arguments().namesInput(), startup.report());
    try (Confined shell = startup.piped(script)) {
      return SingleRun.finish(shell, input, time);
    }
  }

  /**
   * Gives the user's terminal to the program until it ends, with a copy of {@code input} in the
   * scratch folder. There is no time limit. {@code script} gives it a terminal of its own where it
   * can, since Ctrl-C cannot reach another session through the user's.
   */
  public void interact(Launch launch, Path input) throws IOException {
    Startup startup = startup(launch.alsoReading(List.of(input)));
    String script =
        """
        cat %1$s >%2$s || exit
        [ -t 0 ] && hash script 2>&- && SHELL=$BASH exec script -qec %4$s /dev/null
        %3$s
        """
            .formatted(
                Shell.quote(input.toAbsolutePath().toString()),
                Shell.quote(startup.input()),
                startup.exec(),
                Shell.quote(startup.exec()));
    startup.onTerminal(script);
  }

  private Startup startup(Launch launch) throws IOException {
    return new Startup(
        isolations.get(),
        additions.apply(launch),
        typed.orElse(launch.arguments()),
        workingFolder,
        input,
        limits);
  }
}
