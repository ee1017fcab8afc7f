package faultline.triage;

import faultline.confine.Launch;
import faultline.confine.Run;
import faultline.confine.Sandbox;
import faultline.model.Arguments;
import faultline.model.Fault;
import faultline.model.Kind;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.triage.Subject.Check;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs one input in fresh processes, check after check, until one shows what is wrong. */
final class Examiner implements AutoCloseable {
  /** The time limit is multiplied by this under a sanitizer. */
  static final int SLOWDOWN = 3;

  /** And by this once the plain program has shown that the input is slow but does not hang. */
  private static final int WORST_SLOWDOWN = 30;

  private static final Duration DEBUGGER_START = Duration.ofSeconds(3);
  private static final List<Integer> NOT_LOADED = List.of(126, 127);
  private static final Pattern LOADER_COMPLAINT =
      Pattern.compile("(error while loading shared libraries|cannot execute|bad interpreter).*");
  private static final int LIBFUZZER_OUT_OF_MEMORY = 71;

  /** What one check showed: a fault or none, and what the program printed. */
  record Verdict(Check check, @Nullable Fault fault, String output) {
    boolean is(Kind kind) {
      return fault != null && fault.kind() == kind;
    }
  }

  private final Subject subject;
  private final Sandbox sandbox;
  private final Symbolizer symbolizer;
  private final Optional<Gdb> gdb = Gdb.find();

  Examiner(Subject subject, Sandbox sandbox) {
    this.subject = subject;
    this.sandbox = sandbox;
    this.symbolizer = new Symbolizer(subject::symbolizer);
  }

  Verdict examine(TestCase input) throws IOException {
    List<Check> checks = subject.checks();
    Verdict first = null;
    for (Check check : checks) {
      Verdict verdict = apply(check, input, /* leaks= */ true);
      if (verdict.is(Kind.HANG)
          && check.hasSanitizer()
          && checks.contains(Check.PLAIN)
          && !hangsAtFullSpeed(input)) {
        verdict = apply(check, input, /* leaks= */ true, WORST_SLOWDOWN);
        if (verdict.is(Kind.HANG)) {
          verdict = new Verdict(check, null, verdict.output());
        }
      }
      // A program that always leaks must still have its uninitialised reads found.
      if (verdict.fault() != null && !verdict.is(Kind.MEMORY_LEAK)) {
        return verdict;
      }
      first = first == null ? verdict : first;
    }
    return Optional.ofNullable(first).orElseThrow();
  }

  Verdict apply(Check check, TestCase input, boolean leaks) throws IOException {
    return apply(check, input, leaks, check.hasSanitizer() ? SLOWDOWN : 1);
  }

  private Verdict apply(Check check, TestCase input, boolean leaks, int slowdown)
      throws IOException {
    Launch launch = launch(check, input.arguments(), leaks);
    Duration time = sandbox.limits().time().multipliedBy(slowdown);
    if (check == Check.DEBUGGED) {
      return debug(check, launch, input, time).orElse(new Verdict(check, null, ""));
    }
    Run run = sandbox.run(launch, input.bytes(), time);
    Optional<Report> report = Sanitizers.read(run, symbolizer);
    if (report.isEmpty()) {
      report = unreported(run);
      boolean wantsStack =
          run.ending() instanceof Run.TimedOut
              || (report.isPresent() && run.ending() instanceof Run.Signalled);
      Optional<Verdict> debugged =
          wantsStack ? debug(check, launch, input, time) : Optional.empty();
      if (debugged.isPresent()) {
        return new Verdict(check, debugged.get().fault(), run.output());
      }
    }
    return verdict(check, run, report);
  }

  /** Gives the terminal to gdb, with the program stopped at its fault. */
  void debugInteractively(Check check, Arguments arguments, Path input) throws IOException {
    Gdb debugger =
        gdb.orElseThrow(() -> new UserError("gdb is not installed. Run: sudo apt-get install gdb"));
    // LeakSanitizer is a debugger itself, and a process can have only one.
    sandbox.interact(debugger.interactive(launch(check, arguments, /* leaks= */ false)), input);
  }

  private Launch launch(Check check, Arguments arguments, boolean leaks) throws IOException {
    return subject.launch(check, arguments, Sanitizers.environment(sandbox.limits(), leaks));
  }

  boolean hangsAtFullSpeed(TestCase input) throws IOException {
    Launch launch = launch(Check.PLAIN, input.arguments(), /* leaks= */ false);
    return sandbox.run(launch, input.bytes(), sandbox.limits().time()).ending()
        instanceof Run.TimedOut;
  }

  /** Empty unless gdb is there and stops the program at a fault. */
  private Optional<Verdict> debug(Check check, Launch launch, TestCase input, Duration time)
      throws IOException {
    if (gdb.isEmpty()) {
      return Optional.empty();
    }
    Run run = sandbox.run(gdb.get().watching(launch), input.bytes(), time.plus(DEBUGGER_START));
    return Gdb.read(run).map(report -> verdict(check, run, Optional.of(report)));
  }

  /** What the way that a run ended says by itself. */
  private Optional<Report> unreported(Run run) throws IOException {
    if (run.ending() instanceof Run.Signalled(int signal)) {
      return Symptom.ofSignal(signal, run.output()).map(Report::bare);
    }
    if (run.ending() instanceof Run.Exited(int status) && NOT_LOADED.contains(status)) {
      Matcher complaint = LOADER_COMPLAINT.matcher(run.output());
      if (complaint.find()) {
        String cure =
            complaint.group().contains("libraries")
                ? "Name the library's folder in LD_LIBRARY_PATH."
                : "Name an x86-64 executable, with --read for an interpreter outside the system's folders.";
        throw new UserError(
            "the program does not start (%s). %s".formatted(complaint.group(), cure));
      }
    }
    if (run.ending().equals(new Run.Exited(LIBFUZZER_OUT_OF_MEMORY))
        && subject instanceof ForeignSubject foreign
        && foreign.libFuzzer()) {
      Symptom symptom = new Symptom(Kind.MEMORY_EXHAUSTION, "passed libFuzzer's limit");
      return Optional.of(Sanitizers.report(symptom, run.report(), run.report(), symbolizer));
    }
    return Optional.empty();
  }

  /** A limit that ended the run outweighs the report, which then only says where it was. */
  private Verdict verdict(Check check, Run run, Optional<Report> report) {
    Optional<Report> judged =
        switch (run.ending()) {
          case Run.TimedOut() -> {
            Symptom hang =
                new Symptom(Kind.HANG, "over " + sandbox.limits().time().toMillis() + " ms");
            yield Optional.of(new Report(hang, report.map(Report::stack).orElse(List.of()), ""));
          }
          case Run.OutOfMemory() -> {
            String detail = "over " + (sandbox.limits().memoryBytes() >> 20) + " MB";
            yield Optional.of(Report.bare(new Symptom(Kind.MEMORY_EXHAUSTION, detail)));
          }
          case Run.Exited _, Run.Signalled _ -> report;
        };
    return new Verdict(check, judged.map(Grouping::faultOf).orElse(null), run.output());
  }

  @Override
  public void close() {
    symbolizer.close();
  }
}
