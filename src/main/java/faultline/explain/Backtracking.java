package faultline.explain;

import faultline.explain.Violation.BadPointer;
import faultline.explain.Violation.Dangling;
import faultline.explain.Violation.Division;
import faultline.explain.Violation.Format;
import faultline.explain.Violation.Leak;
import faultline.explain.Violation.Other;
import faultline.explain.Violation.OutOfBounds;
import faultline.explain.Violation.Recursion;
import faultline.explain.Violation.Refusal;
import faultline.explain.Violation.Uninitialised;
import faultline.explain.Violation.Unterminated;
import faultline.program.Opcode;
import faultline.program.Procedure;
import faultline.trace.Lineage;
import faultline.trace.Piece;
import faultline.trace.Slice;
import faultline.trace.Step;
import faultline.trace.Step.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads clues off the crashing run's dependences. Each line gets the part that it plays in the
 * fault, and a strength for how often a fix goes to a line with that part.
 */
final class Backtracking {
  private static final int MOST_SLICED = 3000;

  private final Crash crash;
  private final Helpers helpers;
  private final List<Clue> clues = new ArrayList<>();

  private Backtracking(Crash crash) {
    this.crash = crash;
    helpers = crash.helpers();
  }

  static List<Clue> clues(Crash crash) {
    Backtracking backtracking = new Backtracking(crash);
    backtracking.byKind(crash.violation());
    Confusion.in(crash)
        .map(it ->
            new Clue(
                Method.SLICE, it.step(), 1.02, "type confusion: " + it.description(), null, true))
        .ifPresent(backtracking.clues::add);
    backtracking.background();
    return backtracking.clues;
  }

  private void byKind(Violation violation) {
    Step step = violation.step();
    switch (violation) {
      case OutOfBounds it -> outOfBounds(it);
      case Unterminated it -> {
        use(step, List.of(it.pointer().steps().getFirst()), 0.6, "the string is read");
        allocation(it.object(), 1);
        it.content().stream()
            .filter(piece -> !piece.isUnwritten())
            .limit(1)
            .forEach(last ->
                handedDown(
                    last.step(),
                    last.step().instruction().is(Opcode.CALL) ? last.step().arguments() : List.of(),
                    0.8,
                    "the string's last bytes are written",
                    "with no terminator after them"));
      }
      case BadPointer it -> badPointer(it);
      case Dangling it -> dangling(it);
      case Division it -> {
        use(step, List.of(it.divisor()), 1, "the division is made");
        origins(List.of(it.divisor()), 0.8, "the divisor");
      }
      case Format it ->
          use(
              step,
              List.of(it.pointer().steps().getFirst()),
              1,
              "text from the input is used as a format");
      case Uninitialised it -> uninitialised(it);
      case Leak it -> leak(it);
      case Refusal it -> {
        use(step, List.of(step), 0.8, "the check fails");
        origins(List.of(step), 0.9, "the value that fails the check");
      }
      case Recursion it ->
          it.cycle()
              .forEach(call ->
                  add(
                      call,
                      helpers.isGeneral(call.instruction().procedure()) ? 0.6 : 1,
                      "this call recurs with no limit on the depth"));
      case Other _ -> {
        List<Step> values =
            step.role() == Role.CALL
                ? step.arguments()
                : List.of(
                    Autopsy.isAccess(step) && step.address() instanceof Step address
                        ? address
                        : step);
        use(step, values, 1, "the program fails");
        origins(values, 0.6, "a value that it fails on");
      }
    }
  }

  private void outOfBounds(OutOfBounds it) {
    Step step = it.step();
    List<Step> used = new ArrayList<>(it.lengths());
    used.add(it.pointer().steps().getFirst());
    Extents.loop(it).ifPresent(used::add);
    use(step, used, 1, "the access is made");
    origins(Extents.of(it), 0.8, "the offset or length");
    Extents.loop(it)
        .ifPresent(bound -> {
          add(bound, 0.7, "this loop runs on past the end");
          origins(List.of(bound), 0.6, "the loop's bound");
        });
    allocation(it.object(), 0.55);
  }

  private void badPointer(BadPointer it) {
    Step pointer = it.pointer().steps().getFirst();
    String name = it.isNull() ? "the null pointer" : "the bad pointer";
    use(it.step(), List.of(pointer), 1, name + " is used");
    flow(it.pointer(), 0.7, name);
    if (it.isNull()) {
      List<Step> checks = Checks.of(crash, Set.of(), it.pointer().steps().stream());
      for (int i = 0; i < checks.size(); i++) {
        add(
            checks.get(i),
            0.6 / (1 + 0.25 * i),
            "this check looks at the same variable, and lets " + name + " through");
      }
    } else {
      origins(List.of(pointer), 0.6, name);
    }
  }

  private void dangling(Dangling it) {
    List<Step> use = helpers.handedDown(it.step(), List.of(it.pointer().steps().getFirst()));
    Step release = it.object().release();
    if (release == null) {
      along(use, 0.8, "the dead variable is used", "");
      flow(it.pointer(), 1, "the local variable's address");
      return;
    }
    Step freed = release.arguments().getFirst();
    along(Helpers.apartFrom(release, use), 0.8, "the freed block is used", "");
    List<Step> freeing = Helpers.apartFrom(it.step(), helpers.handedDown(release, List.of(freed)));
    along(freeing, 1, "the block is freed", "while a pointer to it lives on");
    // The two pointers were one until the last step that both came through.
    Set<Step> used = new HashSet<>(it.pointer().steps());
    List<Step> toFree = Lineage.ofPointer(freed).steps();
    List<Step> own = toFree.stream().takeWhile(step -> !used.contains(step)).toList();
    own.reversed().stream()
        .filter(Origins::isAssignment)
        .findFirst()
        .ifPresent(copy ->
            add(
                helpers.outsideGeneral(copy),
                0.75,
                "a second pointer to the block is made here, through which it is freed"));
    flow(it.pointer(), 0.5, "the pointer that outlives the block");
  }

  private void uninitialised(Uninitialised it) {
    Step load = it.load();
    String name = crash.expressions().of(load.instruction()).text();
    add(helpers.outsideGeneral(load), 0.9, name + " is read here before anything has written it");
    add(it.step(), 0.6, "the uninitialised value is used here");
    new Slice(List.of(Piece.of(load)), Slice.VALUES, MOST_SLICED)
        .unwritten().stream()
            .flatMap(member -> MemoryObject.madeBy(member.step(), crash.code()).stream())
            .limit(1)
            .forEach(object -> allocation(object, 1));
  }

  private void leak(Leak it) {
    add(it.step(), 0.8, "the block's address is last seen here");
    allocation(it.object(), 0.7);
    Step owner =
        helpers.handedDown(it.object().origin(), it.object().origin().arguments()).getLast();
    Origins.wayOut(it.step().compareTo(owner) > 0 ? it.step() : owner)
        .ifPresent(exit -> add(exit, 1, "the function leaves this way without freeing the block"));
  }

  private void use(Step step, List<Step> values, double strength, String what) {
    handedDown(step, values, strength, what, "");
  }

  private void handedDown(Step step, List<Step> values, double strength, String what, String rest) {
    along(helpers.handedDown(step, values), strength, what, rest);
  }

  /** Most goes to the end of the chain: the first function that had a say in the values. */
  private void along(List<Step> chain, double strength, String what, String rest) {
    for (int i = 0; i < chain.size(); i++) {
      Procedure procedure = chain.get(i).instruction().procedure();
      double share =
          i == chain.size() - 1
              ? helpers.isTiny(procedure) ? 0.7 : 1
              : helpers.isGeneral(procedure) ? 0.45 : i == 0 ? 0.8 : 0.6;
      String evidence = String.join(" ", what, i == 0 ? "here" : "through this call", rest).strip();
      clues.add(new Clue(Method.SLICE, chain.get(i), strength * share, evidence, null, true));
    }
    Step caller = chain.getLast().caller();
    if (caller != null) {
      Procedure callee = chain.getLast().instruction().procedure();
      double share = helpers.isTiny(callee) ? 0.8 : helpers.isGeneral(callee) ? 0.55 : 0.35;
      add(caller, strength * share, String.join(" ", what, "through this call", rest).strip());
    }
  }

  private void allocation(MemoryObject object, double strength) {
    if (object.onHeap()) {
      List<Step> sizes = Extents.sizes(object);
      handedDown(
          object.origin(),
          sizes,
          strength,
          "the %d-byte block is allocated".formatted(object.size()),
          "");
      origins(sizes, 0.8 * strength, "the block's size");
    }
  }

  private void origins(List<Step> values, double strength, String name) {
    new Origins(crash, values).clues(strength, name).forEach(clues::add);
  }

  /** The assignments that a pointer has come through. */
  private void flow(Lineage pointer, double strength, String name) {
    Set<Object> lines = new HashSet<>();
    for (Step step : pointer.steps()) {
      Step at = helpers.outsideGeneral(step);
      if (Origins.isAssignment(step) && lines.add(at.instruction().place())) {
        add(at, strength / (1 + 0.25 * (lines.size() - 1)), name + " is assigned here");
      }
    }
    Step origin = pointer.origin();
    if (origin.value() == 0) {
      Stream.ofNullable(origin.control())
          .filter(control -> control.role() == Role.DECISION)
          .forEach(control -> add(control, 0.6 * strength, "this branch leads to " + name));
    }
  }

  private void background() {
    crash.slice().members().stream()
        .limit(MOST_SLICED)
        .forEach(member ->
            add(
                helpers.outsideGeneral(member.step()),
                0.3 / (1 + member.distance() / 4),
                "the crash depends on this line"));
  }

  private void add(Step step, double strength, String evidence) {
    clues.add(new Clue(Method.SLICE, step, strength, evidence));
  }
}
