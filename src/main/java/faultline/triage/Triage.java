package faultline.triage;

import faultline.confine.Sandbox;
import faultline.exec.Executor;
import faultline.exec.Target;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.Fault;
import faultline.model.Kind;
import faultline.model.Steps;
import faultline.model.TestCase;
import faultline.store.Cache;
import faultline.toolchain.Program;
import faultline.triage.Examiner.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Judges inputs for one program. Only what a fresh, confined process shows counts. Thread-safe;
 * failures of faultline's own are thrown as {@link UncheckedIOException}.
 */
public final class Triage implements AutoCloseable {
  /** A fault or none, and what the program printed in the run that decided it. */
  public record Replay(@Nullable Fault fault, String output) {}

  private final Subject subject;
  private final Sandbox sandbox;
  private final Examiner examiner;

  private Triage(Subject subject, Sandbox sandbox) {
    this.subject = subject;
    this.sandbox = sandbox;
    this.examiner = new Examiner(subject, sandbox);
  }

  /** For any executable, whoever built it. */
  public static Triage of(Path executable, Sandbox sandbox, Cache cache) throws IOException {
    return of(executable, sandbox, cache, Steps.UNSEEN);
  }

  /** The same, telling {@code steps} of the variants that it has to derive. */
  public static Triage of(Path executable, Sandbox sandbox, Cache cache, Steps steps)
      throws IOException {
    Path real = Program.resolve(executable);
    if (!Program.carriesIr(real)) {
      return new Triage(ForeignSubject.of(real), sandbox);
    }
    return of(new Variants(Program.open(real), cache, steps), sandbox);
  }

  /** For a caller that has opened the program already. */
  public static Triage of(Variants variants, Sandbox sandbox) {
    return new Triage(new BuiltSubject(variants), sandbox);
  }

  /** For an executable that is known to have a sanitizer, with its own libraries beside it. */
  public static Triage ofSanitized(Path executable, Sandbox sandbox) {
    return new Triage(new ForeignSubject(executable, true, false, List.of()), sandbox);
  }

  /** Empty if nothing goes wrong. A leak is the answer only if nothing else is. */
  public Optional<Fault> confirm(TestCase input) {
    return Optional.ofNullable(examine(input).fault());
  }

  /** The fault as a minimised input shows it: sizes and addresses in its report may differ. */
  public Fault reconfirm(TestCase minimised, Fault fault) {
    return confirm(minimised).filter(again -> again.group().equals(fault.group())).orElse(fault);
  }

  public Replay replay(TestCase input) {
    Verdict verdict = examine(input);
    return new Replay(verdict.fault(), verdict.output());
  }

  /** Opens gdb on the user's terminal, in the variant that shows the input's fault. */
  public void debug(Arguments arguments, Path input) throws IOException {
    Verdict verdict = examine(new TestCase(arguments, Files.readAllBytes(input)));
    examiner.debugInteractively(verdict.check(), arguments, input);
  }

  /**
   * A smaller input with the same fault, or else {@code input}.
   *
   * @param likelySame a quick guess, asked at most {@code runs} times; a fresh process has the last
   *     word on the result
   */
  public TestCase minimise(TestCase input, Fault fault, Predicate<TestCase> likelySame, int runs) {
    byte[] bytes =
        Minimiser.minimise(input.bytes(), b -> likelySame.test(input.withBytes(b)), runs);
    return confirmedOrOriginal(input, input.withBytes(bytes), fault);
  }

  /**
   * The same with a fresh process for each try, for about {@code time}. Hangs and memory exhaustion
   * stay as they are, since each try that succeeds would run to the limit.
   */
  public TestCase minimise(TestCase input, Fault fault, Duration time) {
    if (!(fault.isCrash() || fault.kind() == Kind.MEMORY_LEAK) || !time.isPositive()) {
      return input;
    }
    Subject.Check check = examine(input).check();
    Predicate<byte[]> same = candidate -> shows(check, input.withBytes(candidate), fault);
    return confirmedOrOriginal(
        input, input.withBytes(Minimiser.minimise(input.bytes(), same, time)), fault);
  }

  /** The same from a snapshot, where faultline built the program and that shows the fault. */
  public TestCase minimiseQuickly(TestCase input, Fault fault, Duration time) throws IOException {
    long start = System.nanoTime();
    if (subject instanceof BuiltSubject(Variants variants) && time.isPositive()) {
      Target target = new Target(variants, sandbox, input.arguments());
      try (Executor checked =
          target.checked(sandbox.limits().time().multipliedBy(Examiner.SLOWDOWN))) {
        Optional<SnapshotGuess> guess = SnapshotGuess.of(checked, input, fault);
        if (guess.isPresent()) {
          // A wrong guess must leave time for fresh processes.
          byte[] bytes =
              Minimiser.minimise(
                  input.bytes(), b -> guess.get().test(input.withBytes(b)), time.dividedBy(2));
          if (Arrays.equals(bytes, input.bytes()) || shows(input.withBytes(bytes), fault)) {
            return input.withBytes(bytes);
          }
        }
      }
    }
    return minimise(input, fault, time.minusNanos(System.nanoTime() - start));
  }

  /**
   * The same fault with the shortest command line that is found in about {@code time}.
   *
   * @param shorter gives the command lines that are one step shorter than another, best first
   */
  public TestCase shorten(
      TestCase input, Fault fault, Function<Arguments, List<Arguments>> shorter, Duration time) {
    if (shorter.apply(input.arguments()).isEmpty()) {
      return input;
    }
    long deadline = System.nanoTime() + time.toNanos();
    Subject.Check check = fault.kind() == Kind.HANG ? Subject.Check.PLAIN : examine(input).check();
    Set<Arguments> tried = new HashSet<>();
    TestCase best = input;
    for (Optional<TestCase> next = Optional.of(input); next.isPresent(); ) {
      best = next.get();
      next =
          shorter.apply(best.arguments()).stream()
              .filter(line -> System.nanoTime() < deadline && tried.add(line))
              .map(line -> new TestCase(line, input.bytes()))
              .filter(candidate -> shows(check, candidate, fault))
              .findFirst();
    }
    return confirmedOrOriginal(input, best, fault);
  }

  /** A hang is judged without its stack, which takes several times as long to get. */
  private boolean shows(Subject.Check check, TestCase input, Fault fault) {
    try {
      return fault.kind() == Kind.HANG
          ? examiner.hangsAtFullSpeed(input)
          : shows(examiner.apply(check, input, fault.kind() == Kind.MEMORY_LEAK), fault);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private TestCase confirmedOrOriginal(TestCase input, TestCase smaller, Fault fault) {
    return !smaller.equals(input) && shows(smaller, fault) ? smaller : input;
  }

  /** Whether a fresh process shows the same kind of fault on this input, in the same group. */
  public boolean shows(TestCase input, Fault fault) {
    return shows(examine(input), fault);
  }

  private static boolean shows(Verdict verdict, Fault fault) {
    Fault shown = verdict.fault();
    return shown != null && shown.kind() == fault.kind() && shown.group().equals(fault.group());
  }

  private Verdict examine(TestCase input) {
    try {
      return examiner.examine(input);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    examiner.close();
  }
}
