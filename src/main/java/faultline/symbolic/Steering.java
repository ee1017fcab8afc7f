package faultline.symbolic;

import faultline.exec.Executor;
import faultline.exec.Plan;
import faultline.exec.Target;
import faultline.exec.TracedExecutor;
import faultline.model.Kind;
import faultline.model.TestCase;
import faultline.program.Code;
import faultline.toolchain.Program;
import faultline.trace.History;
import faultline.trace.Recording;
import faultline.trace.Step;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One recorded run of an input, and the bytes to change in it so that a step comes out otherwise.
 * Work is estimated in nanoseconds from counts, never timed, so that a search can be repeated.
 */
public final class Steering implements AutoCloseable {
  /** A truth value that is to hold on some path. */
  public interface Goal {
    Term on(SymbolicPath path);
  }

  private static final Solver.Effort EFFORT =
      new Solver.Effort(1_000_000, 4_000_000, 64, Duration.ofSeconds(3));

  /** Of a run's events from where it reads its input. */
  private static final long ROOM = 300_000;

  /** Events before that, which take in the arguments of the call that reads. */
  private static final long RUN_UP = 10_000;

  /** So much may be spent on one recording, once it is replayed. */
  private static final long MOST_WORK = 800_000_000;

  private static final int SLOWDOWN = 5;

  private static final int MOST_NEIGHBOURS = 8;

  private static final long SET_UP = 500_000_000;
  private static final long SET_UP_PER_BITCODE_BYTE = 2_000;
  private static final long PER_RECORDING = 60_000_000;
  private static final long PER_EVENT = 10;
  private static final long PER_REPLAYED_STEP = 200;
  private static final long PER_FOLLOWED_STEP = 100;
  private static final long PER_SOLVER_STEP = 300;
  private static final long PER_INSTRUCTION_READ = 8_000;

  private final Target target;
  private final TestCase input;
  private final Solver solver = new Solver(EFFORT);
  private final Run run;
  private final long limit;
  private long work;

  public Steering(Target target, TestCase input) throws IOException {
    this.target = target;
    this.input = input;
    run = new Run(input, replay());
    limit = work + MOST_WORK;
  }

  /** What it costs to compile the variants for it and read the program, if none is cached. */
  public static long setUpWork(Program program) {
    return SET_UP
        + SET_UP_PER_BITCODE_BYTE
            * program.images().stream()
                .flatMap(image -> image.units().stream())
                .mapToLong(unit -> unit.bitcode().remaining())
                .sum();
  }

  public History history() {
    return run.history();
  }

  public long work() {
    return work + PER_SOLVER_STEP * solver.work();
  }

  /** Whether no further question is to be begun. */
  public boolean isSpent() {
    return work() >= limit;
  }

  /** The units that it ran are read anew each time, so that they take no memory in between. */
  private History replay() throws IOException {
    try (Recording start = record(0)) {
      long first = Math.max(0, start.startUp() - RUN_UP);
      if (first < ROOM / 2 || start.written() == start.events()) {
        return replay(start, first);
      }
      try (Recording later = record(first)) {
        return replay(later, first);
      }
    }
  }

  private Recording record(long skipped) throws IOException {
    Recording recording = new Recording(Recording.MAIN_THREAD, skipped, ROOM);
    Duration time = target.sandbox().limits().time().multipliedBy(SLOWDOWN);
    try (TracedExecutor executor = target.recording(Kind.ABORT, recording.path(), time)) {
      executor.run(new Plan(List.of()), input, Executor.UNLIMITED_FUEL);
      work += PER_RECORDING + PER_EVENT * recording.events();
      return recording;
    } catch (IOException | RuntimeException e) {
      recording.close();
      throw e;
    }
  }

  private History replay(Recording recording, long first) throws IOException {
    History history = History.replay(recording, new Code(target.variants().program()), first);
    work += PER_REPLAYED_STEP * history.size();
    work +=
        PER_INSTRUCTION_READ
            * history.latestSteps().keySet().stream()
                .map(instruction -> instruction.procedure().unit())
                .distinct()
                .mapToLong(unit -> unit.instructions().size())
                .sum();
    return history;
  }

  /**
   * Inputs that come to {@code step} and each meet one of the goals there; absent if no byte of the
   * input goes into the step.
   *
   * <p>It tries first with the step's own bytes; then with those too that earlier decisions tie
   * them to, as a checksum does; last with no regard for the way there, which often does no harm.
   */
  public Optional<List<TestCase>> turn(Step step, List<Goal> goals) {
    Unknowns own = Unknowns.behind(step).onlyBytes();
    if (own.isEmpty()) {
      return Optional.empty();
    }
    List<TestCase> answers = new ArrayList<>();
    SymbolicPath path = follow(own, step);
    List<Goal> left = solve(path, path.condition(step), goals, answers);
    if (!left.isEmpty()) {
      Unknowns tied =
          path.decisions().reversed().stream()
              .limit(MOST_NEIGHBOURS)
              .map(earlier -> Unknowns.behind(earlier).onlyBytes())
              .reduce(own, Unknowns::and);
      if (!tied.equals(own)) {
        SymbolicPath wider = follow(tied, step);
        left = solve(wider, wider.condition(step), left, answers);
      }
      solve(path, List.of(), left, answers);
    }
    answers.removeIf(input::equals);
    return Optional.of(answers);
  }

  private SymbolicPath follow(Unknowns unknowns, Step end) {
    work += PER_FOLLOWED_STEP * end.time();
    return new SymbolicPath(run, unknowns, end);
  }

  /** Adds to {@code answers}, and returns the goals that are impossible so. */
  private List<Goal> solve(
      SymbolicPath path, List<Term> facts, List<Goal> goals, List<TestCase> answers) {
    Solver.Premises premises = solver.given(facts);
    List<Goal> left = new ArrayList<>();
    for (Goal goal : goals) {
      switch (premises.ask(goal.on(path))) {
        case Answer.Possible it -> answers.add(input.withBytes(it.writtenInto(input.bytes())));
        case Answer.Impossible() -> left.add(goal);
        case Answer.Undecided() -> {}
      }
    }
    return left;
  }

  @Override
  public void close() {
    solver.close();
  }
}
