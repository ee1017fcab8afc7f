package faultline.explain;

import faultline.libc.Effect;
import faultline.program.Opcode;
import faultline.program.Relation;
import faultline.symbolic.Answer;
import faultline.symbolic.Run;
import faultline.symbolic.Solver;
import faultline.symbolic.SymbolicPath;
import faultline.symbolic.Term;
import faultline.symbolic.Unknowns;
import faultline.trace.Lineage;
import faultline.trace.Piece;
import faultline.trace.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Puts questions about the crashing path to the solver, each kind of fault its own. */
final class SymbolicReplay {
  private static final Solver.Effort EFFORT =
      new Solver.Effort(1_000_000, 4_000_000, 256, Duration.ofSeconds(10));

  private static final int MOST_FORMAT_BYTES = 64;

  private final Crash crash;
  private final Run run;
  private final Solver solver;
  private final List<Clue> clues = new ArrayList<>();

  private SymbolicReplay(Crash crash, Solver solver) {
    this.crash = crash;
    this.solver = solver;
    run = new Run(crash.input(), crash.history());
  }

  static List<Clue> clues(Crash crash, Consumer<String> missing) {
    try (Solver solver = new Solver(EFFORT)) {
      SymbolicReplay replay = new SymbolicReplay(crash, solver);
      replay.byKind(crash.violation());
      if (solver.gaveUp()) {
        missing.accept("The solver timed out, so some questions about the crashing path are open.");
      }
      return replay.clues;
    }
  }

  private void byKind(Violation violation) {
    Hazard.of(violation).ifPresent(this::numbers);
    switch (violation) {
      case Violation.Dangling it -> dangling(it);
      case Violation.Format it -> format(it);
      case Violation.BadPointer it when it.isNull() -> {
        turn(it.pointer().origin(), 0.5, "the pointer is null");
        turn(it.step(), 0.3, "the null pointer is used");
      }
      default -> {
        if (clues.isEmpty()) {
          turn(violation.step(), 0.3, "the run comes to the fault");
        }
      }
    }
  }

  private void numbers(Hazard hazard) {
    Unknowns inputs = Unknowns.behind(hazard.roots());
    List<Step> expressions = WhatIf.expressions(hazard);
    SymbolicPath path =
        new SymbolicPath(run, inputs.and(Unknowns.of(expressions)), crash.violation().step());
    SymbolicPath ofInputs = path.narrowed(inputs);
    WhatIf whatIf = new WhatIf(crash, hazard, ofInputs, solver);
    List<Step> checks = whatIf.checks();
    List<Clue> wraps = new Wraps(crash, hazard, ofInputs, solver).clues(checks);
    clues.addAll(wraps);
    // A bound on a value that has wrapped, or on one of its factors, only treats the symptom.
    double share = wraps.stream().anyMatch(clue -> clue.strength() == 1) ? 0.6 : 1;
    List<Clue> bounds = new ArrayList<>(whatIf.guards(checks));
    bounds.addAll(new WhatIf(crash, hazard, path, solver).angels(expressions));
    for (Clue it : bounds) {
      clues.add(
          new Clue(it.method(), it.step(), share * it.strength(), it.evidence(), it.condition()));
    }
  }

  private void dangling(Violation.Dangling it) {
    Step release = it.object().release();
    boolean twice = it.step().model().filter(model -> model.has(Effect.Release.class)).isPresent();
    if (release != null) {
      turn(release, 0.5, twice ? "the block is freed the first time" : "the block is freed");
      keeper(it.pointer(), release)
          .ifPresent(load ->
              add(
                  crash.helpers().handedDown(release, release.arguments().subList(0, 1)).getLast(),
                  0.8,
                  "%s still points to the block after this, and is %s at %s"
                      .formatted(
                          crash.expressions().accessed(load.instruction()),
                          twice ? "freed again" : "used",
                          Helpers.ownPlace(it.step()).brief())));
    }
    turn(it.step(), 0.4, twice ? "the block is freed again" : "the dead object is used");
  }

  /** The first load after the free on the pointer's way: it names where the pointer lived on. */
  private static Optional<Step> keeper(Lineage pointer, Step release) {
    return pointer.steps().reversed().stream()
        .filter(step -> step.compareTo(release) > 0 && step.ran(Opcode.LOAD))
        .findFirst();
  }

  /** A format that merely holds bytes of the input is harmless if the path keeps % out of them. */
  private void format(Violation.Format it) {
    Step pointer = it.pointer().steps().getFirst();
    List<Piece> content = it.content();
    SymbolicPath path = new SymbolicPath(run, Unknowns.behind(content), it.step());
    Term writes = Term.TRUE.not();
    for (long at = pointer.value(); at < pointer.value() + MOST_FORMAT_BYTES; at++) {
      Optional<Term> first = path.byteAt(content, at).filter(term -> !term.isFixed());
      Optional<Term> second = path.byteAt(content, at + 1);
      if (first.isPresent() && second.isPresent()) {
        writes =
            writes.or(
                first.get().is(Relation.EQUAL, '%').and(second.get().is(Relation.EQUAL, 'n')));
      }
    }
    boolean free = solver.given(path.condition(it.step())).ask(writes) instanceof Answer.Possible;
    Step call = crash.helpers().handedDown(it.step(), List.of(pointer)).getLast();
    String name = crash.name(pointer);
    add(
        crash.helpers().isGeneral(it.step().instruction().procedure()) ? call : it.step(),
        free ? 1 : 0.7,
        free
            ? "the input chooses the format %s, and no check that the solver can follow keeps %%n out of it"
                .formatted(name)
            : "text from the input is part of the format " + name);
  }

  private void turn(Step step, double strength, String what) {
    new Turns(crash, run, solver).nearest(step, strength, what).ifPresent(clues::add);
  }

  private void add(Step step, double strength, String evidence) {
    clues.add(new Clue(Method.SYMBOLIC, step, strength, evidence));
  }
}
