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
import faultline.libc.Effect;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Variable;
import faultline.trace.Lineage;
import faultline.trace.Piece;
import faultline.trace.Slice;
import faultline.trace.Step;
import faultline.trace.Step.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the {@link Roles} of lines off the crashing run's dependences, for each kind of fault. */
final class Backtracking {
  private static final int MOST_SLICED = 3000;
  private static final int DEEPEST = 64;
  private static final int NEAREST_STEPS = 12;

  /** Further up than this, a check at the start of a branch would be far from what it protects. */
  private static final int SHORT_BRANCH = 12;

  private final Crash crash;
  private final Helpers helpers;
  private final Roles roles;

  private Backtracking(Crash crash) {
    this.crash = crash;
    helpers = crash.helpers();
    roles = new Roles(crash);
  }

  static List<Clue> clues(Crash crash) {
    Backtracking backtracking = new Backtracking(crash);
    backtracking.byKind(crash.violation());
    backtracking.ofAnyKind();
    return backtracking.roles.clues();
  }

  private void byKind(Violation violation) {
    Step step = violation.step();
    switch (violation) {
      case OutOfBounds it -> outOfBounds(it);
      case Unterminated it -> unterminated(it);
      case BadPointer it -> badPointer(it);
      case Dangling it -> dangling(it);
      case Uninitialised it -> uninitialised(it);
      case Leak it -> leak(it);
      case Recursion it -> recursion(it);
      case Division it -> {
        roles.done(step, List.of(it.divisor()), 1, "the division is made %s");
        roles.origins(List.of(it.divisor()), 0.8, "the divisor");
      }
      case Format it ->
          roles.done(step, used(it.pointer()), 1, "text from the input is used as a format %s");
      case Refusal _ -> {
        roles.done(step, List.of(step), 1, "the check fails %s");
        roles.origins(List.of(step), 0.8, "the value that fails the check");
        // The right value, read from the wrong place.
        List<Step> addresses =
            Slice.ofValue(step, NEAREST_STEPS)
                .steps()
                .filter(it ->
                    it.ran(Opcode.LOAD) && it.instruction().line() == step.instruction().line())
                .flatMap(load -> Stream.ofNullable(load.address()))
                .toList();
        roles.origins(addresses, 0.6, "the place that the value is read from");
      }
      case Other _ -> {
        Step value = step.isAccess() ? Objects.requireNonNull(step.address()) : step;
        List<Step> values = step.role() == Role.CALL ? step.arguments() : List.of(value);
        roles.done(step, values, 1, "the program fails %s");
        roles.origins(values, 0.6, "a value that it fails on");
      }
    }
  }

  private void ofAnyKind() {
    Confusion.in(crash)
        .ifPresent(it -> roles.certain(it.step(), 1.2, "type confusion: " + it.description()));
    List<Step> gates = Gates.before(crash.violation().step());
    for (int i = 0; i < gates.size(); i++) {
      roles.likely(gates.get(i), 0.45 / (1 + 0.2 * i), "this branch leads to the crash");
    }
    for (Slice.Member member : crash.slice().members().stream().limit(MOST_SLICED).toList()) {
      double strength = 0.3 / (1 + member.distance() / 4);
      roles.likely(
          helpers.outsideGeneral(member.step()), strength, "the crash depends on this line");
    }
  }

  private void outOfBounds(OutOfBounds it) {
    Optional<Step> loop = Extents.loop(it);
    List<Step> values = new ArrayList<>(it.lengths());
    values.addAll(used(it.pointer()));
    loop.ifPresent(values::add);
    Step asker = roles.done(it.step(), values, 1, "the access is made %s");
    if (Extents.areFixed(it)) {
      // Nothing is wrong with the access: the data is too short for this kind of record.
      Gates.startOfBranch(asker)
          .filter(start -> asker.instruction().line() - start.instruction().line() <= SHORT_BRANCH)
          .ifPresent(start ->
              roles.certain(
                  start, 1.15, "this branch takes for granted that the data is long enough"));
    }
    if (it.object().origin().ran(Opcode.ALLOCA)) {
      it.step().stack(DEEPEST).stream()
          .skip(1)
          .filter(call -> Objects.equals(call.caller(), it.object().origin().caller()))
          .forEach(call ->
              roles.certain(
                  call,
                  0.85,
                  it.object().name() + " is handed on here, by the function that knows its size"));
    }
    roles.origins(Extents.of(it), 0.8, "the offset or length");
    loop.ifPresent(bound -> {
      roles.likely(bound, 0.7, "this loop runs on past the end");
      roles.origins(List.of(bound), 0.6, "the loop's bound");
    });
    roles.allocation(it.object(), 0.55);
  }

  private void unterminated(Unterminated it) {
    roles.done(it.step(), used(it.pointer()), 0.6, "the string is read %s");
    roles.allocation(it.object(), it.object().onHeap() ? 1 : 0.5);
    it.content().stream()
        .filter(piece -> !piece.isUnwritten())
        .map(Piece::step)
        .limit(1)
        .forEach(last ->
            roles.done(
                last,
                last.instruction().is(Opcode.CALL) ? last.arguments() : List.of(),
                0.8,
                "the string's last bytes are written %s, with no terminator after them"));
  }

  private void badPointer(BadPointer it) {
    String name = it.isNull() ? "the null pointer" : "the bad pointer";
    roles.done(it.step(), used(it.pointer()), 1, name + " is used %s");
    roles.flow(it.pointer(), 0.7, name);
    if (!it.isNull()) {
      roles.origins(used(it.pointer()), 0.6, name);
      return;
    }
    Step gate = it.pointer().origin().control();
    if (gate != null && gate.role() == Role.DECISION) {
      roles.likely(gate, 0.42, "this branch leads to " + name);
    }
    List<Step> checks = Checks.of(crash, Set.of(), it.pointer().steps().stream());
    for (int i = 0; i < checks.size(); i++) {
      roles.likely(
          checks.get(i),
          0.6 / (1 + 0.25 * i),
          "this check looks at the same variable, and lets " + name + " through");
    }
  }

  private void dangling(Dangling it) {
    List<Step> use = helpers.handedDown(it.step(), used(it.pointer()));
    Step release = it.object().release();
    if (release == null) {
      roles.along(use, 0.8, "the dead variable is used %s");
      roles.flow(it.pointer(), 1, "the local variable's address");
      return;
    }
    roles.along(Helpers.apartFrom(release, use), 0.8, "the freed block is used %s");
    roles.flow(it.pointer(), 0.5, "the pointer that outlives the block");
    // To grow a block is no mistake. The mistake is then the second pointer into it.
    boolean moved = release.model().filter(model -> model.has(Effect.Allocate.class)).isPresent();
    Step freed = release.arguments().getFirst();
    List<Step> freeing = Helpers.apartFrom(it.step(), helpers.handedDown(release, List.of(freed)));
    roles.along(
        freeing,
        moved ? 0.6 : 1,
        "the block is " + (moved ? "moved" : "freed") + " %s, while a pointer to it lives on");
    Lineage toFree = Lineage.ofPointer(freed);
    parting(toFree, it.pointer())
        .ifPresent(copy ->
            roles.certain(
                copy,
                0.75,
                "a second pointer to the block is made here, through which it is freed"));
    parting(it.pointer(), toFree)
        .filter(copy -> copy.compareTo(release) < 0)
        .ifPresent(copy ->
            roles.certain(
                copy,
                moved ? 1.1 : 0.7,
                "a second pointer to the block is made here, which outlives it"));
  }

  /** Two pointers were one until the first assignment that only one of them came through. */
  private Optional<Step> parting(Lineage one, Lineage other) {
    Set<Step> shared = new HashSet<>(other.steps());
    return one.steps().stream()
        .takeWhile(step -> !shared.contains(step))
        .toList()
        .reversed()
        .stream()
        .filter(Origins::isAssignment)
        .findFirst()
        .map(helpers::outsideGeneral);
  }

  private void uninitialised(Uninitialised it) {
    Step load = it.load();
    String name = crash.expressions().of(load.instruction()).text();
    roles.certain(
        helpers.outsideGeneral(load), 0.9, name + " is read here before anything has written it");
    roles.certain(it.step(), 0.6, "the uninitialised value is used here");
    if (load.instruction().address() instanceof Instruction slot
        && slot.detail() instanceof Detail.Slot(_, Variable variable, _)) {
      roles.certain(
          load,
          MemoryObject.declaration(slot, variable),
          1,
          name + " is declared here with no value");
    }
    Slice.ofValue(load, MOST_SLICED).unwritten().stream()
        .flatMap(member -> MemoryObject.madeBy(member.step(), crash.code()).stream())
        .limit(1)
        .forEach(object -> roles.allocation(object, 1));
  }

  private void leak(Leak it) {
    roles.likely(it.step(), 0.8, "the block's address is last seen here");
    roles.allocation(it.object(), 0.7);
    Step origin = it.object().origin();
    Step owner = helpers.handedDown(origin, origin.arguments()).getLast();
    Gates.wayOut(it.step().compareTo(owner) > 0 ? it.step() : owner)
        .ifPresent(exit ->
            roles.certain(exit, 1, "the function leaves this way without freeing the block"));
  }

  private void recursion(Recursion it) {
    for (Step call : it.cycle()) {
      boolean tiny = helpers.isTiny(call.instruction().procedure());
      roles.certain(call, tiny ? 0.7 : 1, "this call recurs with no limit on the depth");
    }
    List<Step> gates = Gates.before(it.step()).stream().limit(it.cycle().size()).toList();
    roles.origins(gates, 0.7, "the value that keeps it going");
  }

  private static List<Step> used(Lineage pointer) {
    return pointer.steps().subList(0, 1);
  }
}
