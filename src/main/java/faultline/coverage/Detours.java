package faultline.coverage;

import faultline.exec.Plan;
import faultline.exec.Target;
import faultline.exec.TracedExecutor;
import faultline.model.Kind;
import faultline.model.TestCase;
import faultline.program.BasicBlock;
import faultline.program.Code;
import faultline.symbolic.Answer;
import faultline.symbolic.Run;
import faultline.symbolic.Solver;
import faultline.symbolic.SymbolicPath;
import faultline.symbolic.Term;
import faultline.symbolic.Unknowns;
import faultline.trace.History;
import faultline.trace.Recording;
import faultline.trace.Step;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Replays one input symbolically, and asks for the bytes that turn it into closed ways. */
final class Detours {
  /**
   * What came of it.
   *
   * @param tried the gates that the input came to, as far as the effort allowed
   * @param beyondInput those of them that no byte of it goes into
   * @param work in nanoseconds, by estimate
   */
  record Result(List<TestCase> answers, List<Gate> tried, List<Gate> beyondInput, long work) {}

  private static final Solver.Effort EFFORT =
      new Solver.Effort(1_000_000, 4_000_000, 64, Duration.ofSeconds(3));

  /** Of a run's events from where it reads its input. */
  private static final long ROOM = 300_000;

  /** Events before that, which take in the arguments of the call that reads. */
  private static final long RUN_UP = 10_000;

  /** After this much on one recording, no further gate is begun. */
  private static final long MOST_WORK = 800_000_000;

  private static final int SLOWDOWN = 5;
  private static final long FUEL = 1L << 40;
  private static final int MOST_WAYS = 16;
  private static final int MOST_NEIGHBOURS = 8;

  private static final long PER_RECORDING = 60_000_000;
  private static final long PER_EVENT = 10;
  private static final long PER_REPLAYED_STEP = 200;
  private static final long PER_FOLLOWED_STEP = 100;
  private static final long PER_SOLVER_STEP = 300;
  private static final long PER_INSTRUCTION_READ = 8_000;

  private final Target target;
  private final TestCase input;
  private final Solver solver;
  private final Set<TestCase> answers = new LinkedHashSet<>();
  private long work;

  private Detours(Target target, TestCase input, Solver solver) {
    this.target = target;
    this.input = input;
    this.solver = solver;
  }

  /** Recording costs the most, so the one run serves all the gates that it comes to, in order. */
  static Result of(Target target, TestCase input, List<Gate> gates) throws IOException {
    try (Solver solver = new Solver(EFFORT)) {
      return new Detours(target, input, solver).past(gates);
    }
  }

  private long work() {
    return work + PER_SOLVER_STEP * solver.work();
  }

  private Result past(List<Gate> gates) throws IOException {
    Run run = new Run(input, history());
    Set<Long> sites = gates.stream().map(Gate::site).collect(Collectors.toSet());
    Map<Long, List<Step>> visits =
        run.history()
            .stepsOf(instruction -> sites.contains(instruction.site()))
            .collect(Collectors.groupingBy(step -> step.instruction().site()));
    List<Gate> tried = new ArrayList<>();
    List<Gate> beyondInput = new ArrayList<>();
    long limit = work + MOST_WORK;
    for (Gate gate : gates) {
      List<Step> all = visits.getOrDefault(gate.site(), List.of());
      if (!all.isEmpty() && work() < limit) {
        boolean asked = false;
        for (Step decision : new LinkedHashSet<>(List.of(all.getFirst(), all.getLast()))) {
          Unknowns own = Unknowns.behind(decision).onlyBytes();
          if (!own.isEmpty()) {
            turn(run, decision, own, gate.closed());
            asked = true;
          }
        }
        tried.add(gate);
        if (!asked) {
          beyondInput.add(gate);
        }
      }
    }
    answers.remove(input);
    return new Result(List.copyOf(answers), tried, beyondInput, work());
  }

  /** The units that it ran are read anew each time, so that they take no memory in between. */
  private History history() throws IOException {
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
    Recording recording = new Recording(1, skipped, ROOM);
    Duration limit = target.sandbox().limits().time().multipliedBy(SLOWDOWN);
    try (TracedExecutor executor = target.recording(Kind.ABORT, recording.path(), limit)) {
      executor.run(new Plan(List.of()), input, FUEL);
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
            * history.visits().keySet().stream()
                .map(instruction -> instruction.procedure().unit())
                .distinct()
                .mapToLong(unit -> unit.instructions().size())
                .sum();
    return history;
  }

  /**
   * First with the decision's own bytes; then with those too that earlier decisions tie them to, as
   * a checksum does; last with no regard for the way there, which often does no harm.
   */
  private void turn(Run run, Step decision, Unknowns own, List<Integer> closed) {
    List<BasicBlock> ways =
        closed.stream()
            .map(decision.instruction().block().successors()::get)
            .distinct()
            .limit(MOST_WAYS)
            .toList();
    SymbolicPath path = follow(run, own, decision);
    ways = solve(path, path.condition(decision), decision, ways);
    if (ways.isEmpty()) {
      return;
    }
    Unknowns tied =
        path.decisions().reversed().stream()
            .limit(MOST_NEIGHBOURS)
            .map(earlier -> Unknowns.behind(earlier).onlyBytes())
            .reduce(own, Unknowns::and);
    if (!tied.equals(own)) {
      SymbolicPath wider = follow(run, tied, decision);
      ways = solve(wider, wider.condition(decision), decision, ways);
    }
    solve(path, List.of(), decision, ways);
  }

  private SymbolicPath follow(Run run, Unknowns unknowns, Step decision) {
    work += PER_FOLLOWED_STEP * decision.time();
    return new SymbolicPath(run, unknowns, decision);
  }

  /** Returns the ways that are impossible so. */
  private List<BasicBlock> solve(
      SymbolicPath path, List<Term> facts, Step decision, List<BasicBlock> ways) {
    Solver.Premises premises = solver.given(facts);
    List<BasicBlock> left = new ArrayList<>();
    for (BasicBlock way : ways) {
      switch (premises.ask(path.leadsTo(decision, way))) {
        case Answer.Possible it -> answers.add(input.withBytes(it.writtenInto(input.bytes())));
        case Answer.Impossible() -> left.add(way);
        case Answer.Undecided() -> {}
      }
    }
    return left;
  }
}
