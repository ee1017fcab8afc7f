package faultline.triage;

import faultline.confine.Launch;
import faultline.confine.Run;
import faultline.confine.Shell;
import faultline.model.Arguments;
import faultline.model.Fault.Access;
import faultline.model.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a program under gdb, which sees a fatal signal before any handler of the program's does. */
record Gdb(Path executable) {
  /** Linux keeps a gap this wide below the stack; a fault this near its pointer is an overflow. */
  private static final long STACK_GUARD = 1 << 20;

  private static final int SI_KERNEL = 0x80;
  private static final Pattern SIGNAL =
      Pattern.compile(
          "(?m)^signal (\\d{1,9}) code (-?\\d{1,9}) address (\\p{XDigit}{1,16}) sp (\\p{XDigit}{1,16})$");
  private static final Pattern FRAME =
      Pattern.compile(
          "(?m)^#\\d+ +(?:(0x\\w+) in )?(.+?) \\((?:\\.\\.\\.)?\\)(?: at (\\P{Cntrl}+):(\\d{1,9})| from (.+))?$");

  /** Only one that the sandbox shows will do. */
  static Optional<Gdb> find() {
    return Stream.of("/usr/bin/gdb", "/usr/local/bin/gdb")
        .map(Path::of)
        .filter(Files::isExecutable)
        .map(Gdb::new)
        .findFirst();
  }

  /** Runs {@code program} to its first fatal signal, and writes the stack to the report. */
  Launch watching(Launch program) {
    return around(
        program,
        program.environment(),
        "-batch",
        List.of(
            "handle all nostop noprint pass",
            "handle SIGSEGV SIGBUS SIGFPE SIGILL SIGABRT stop print",
            "set logging file " + Run.REPORT + ".gdb",
            "set logging redirect on",
            "set logging enabled on",
            "set filename-display absolute",
            "set print frame-arguments presence",
            "set debug-file-directory", // The C library's debug information triples the time.
            "run",
            "printf \"signal %d code %d address %lx sp %lx\\n\", $_siginfo.si_signo, $_siginfo.si_code, $_siginfo._sifields._sigfault.si_addr, $sp",
            "backtrace 256"));
  }

  /** Runs {@code program} to its fault, and leaves the user at gdb's prompt. */
  Launch interactive(Launch program) {
    Map<String, String> environment = new HashMap<>(program.environment());
    // Reports go to the terminal and end in a signal. Later options win.
    environment.replaceAll((name, value) ->
        name.endsWith("SAN_OPTIONS") ? value + ":log_path=stderr:abort_on_error=1" : value);
    environment.put("TERM", System.getenv().getOrDefault("TERM", "dumb"));
    return around(
        program, environment, "-quiet", List.of("set pagination off", "run", "backtrace 16"));
  }

  private Launch around(
      Launch program, Map<String, String> environment, String mode, List<String> commands) {
    // Words after "run" would replace the arguments, so the redirection is the wrapper's.
    String stdin = program.arguments().namesInput() ? "/dev/null" : Arguments.INPUT;
    String wrapper = "exec -a " + Shell.quote(program.name()) + " \"$0\" \"$@\" <" + stdin;
    List<String> words = new ArrayList<>(List.of(mode, "-nx", "-iex", "set auto-load off"));
    words.addAll(List.of("-ex", "set exec-wrapper bash -c " + Shell.quote(wrapper)));
    commands.forEach(command -> words.addAll(List.of("-ex", command)));
    words.addAll(List.of("--args", program.executable().toString()));
    words.addAll(program.arguments().words());
    List<Path> readable = new ArrayList<>(program.readable());
    readable.add(program.executable());
    return new Launch(
        executable, "gdb", new Arguments(words), environment, readable, program.writable());
  }

  static Optional<Report> read(Run run) {
    Matcher stop = SIGNAL.matcher(run.report());
    if (!stop.find()) {
      return Optional.empty();
    }
    List<Frame> stack = FRAME.matcher(run.report()).results().map(Gdb::frame).toList();
    String text =
        run.report()
            .lines()
            .filter(line -> line.startsWith("#") || line.contains(" received signal "))
            .collect(Collectors.joining("\n"));
    return symptom(stop, run.output()).map(symptom -> new Report(symptom, stack, text));
  }

  private static Optional<Symptom> symptom(MatchResult stop, String output) {
    int signal = Integer.parseInt(stop.group(1));
    int code = Integer.parseInt(stop.group(2));
    if (signal != Symptom.SIGSEGV || code <= 0 || code == SI_KERNEL) { // These carry no address.
      return Symptom.ofSignal(signal, output);
    }
    long address = Long.parseUnsignedLong(stop.group(3), 16);
    long fromStack = address - Long.parseUnsignedLong(stop.group(4), 16);
    // Running off the top of the stack is a buffer overflow; the top is at the end of user space.
    boolean overflow =
        -STACK_GUARD < fromStack && fromStack < STACK_GUARD && address < 0x7ffffffff000L;
    return Optional.of(
        overflow
            ? new Symptom(Kind.STACK_OVERFLOW, "")
            : Symptom.ofBadAddress(address, Access.UNKNOWN));
  }

  private static Frame frame(MatchResult line) {
    String library = line.group(5) == null ? "" : line.group(5) + "+";
    return Frame.of(
        line.group(2).equals("??") ? null : line.group(2),
        line.group(3),
        line.group(4) == null ? 0 : Integer.parseInt(line.group(4)),
        library + (line.group(1) == null ? "" : line.group(1)));
  }
}
