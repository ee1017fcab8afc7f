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
import faultline.instrument.Point;
import faultline.model.Cause;
import faultline.model.Explanation;
import faultline.model.Fault;
import faultline.model.Place;
import faultline.program.Constant;
import faultline.source.Expression;
import faultline.source.Sources;
import faultline.toolchain.Program;
import faultline.trace.Slice;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the findings about one crash into words. */
record Narration(Crash crash) {
  private static final int MOST_CAUSES = 20;
  private static final int MOST_PLACES = 12;
  private static final int MOST_RANGES = 6;
  private static final int SLICE_LIMIT = 5000;

  static Explanation ofStack(Program program, Fault fault, List<String> missing) {
    Sources sources = new Sources(program);
    List<Cause> causes =
        fault.stack().stream()
            .filter(Place::isOwnLine)
            .distinct()
            .limit(MOST_CAUSES)
            .map(place ->
                new Cause(
                    place,
                    sources.line(place).orElse(null),
                    "this line runs",
                    List.of("it is on the stack of the crash"),
                    null,
                    new Cause.Flow(List.of(), List.of())))
            .toList();
    return new Explanation(
        fault, fault.detail(), causes, List.of(), withSourceGaps(missing, causes));
  }

  Explanation of(List<Suspect> suspects, List<String> options, List<String> missing) {
    Sources sources = new Sources(crash.code().program());
    List<Cause> causes =
        suspects.stream().limit(MOST_CAUSES).map(it -> cause(it, sources)).toList();
    return new Explanation(
        crash.fault(),
        Confusion.in(crash)
            .map(it -> "type confusion: " + it.description())
            .orElseGet(this::violation),
        causes,
        options,
        withSourceGaps(missing, causes));
  }

  private static List<String> withSourceGaps(List<String> missing, List<Cause> causes) {
    List<String> files =
        causes.stream()
            .filter(cause -> cause.source() == null)
            .map(cause -> cause.place().file())
            .distinct()
            .toList();
    Stream<String> gap =
        Stream.of(
                "These source files are missing, or have changed since the build, so their lines are not shown and they get no patch: "
                    + String.join(", ", files))
            .filter(_ -> !files.isEmpty());
    return Stream.concat(missing.stream().sorted(), gap).toList();
  }

  private String violation() {
    return switch (crash.violation()) {
      case OutOfBounds it ->
          "offset %d is outside %s"
              .formatted(
                  it.address() - it.object().address(), it.object().describe(crash.helpers()));
      case Unterminated it ->
          "the string has no terminator in " + it.object().describe(crash.helpers());
      case BadPointer it ->
          it.isNull() ? "the pointer is null" : "the pointer is not one that may be used so";
      case Dangling it ->
          it.object().describe(crash.helpers())
              + Optional.ofNullable(it.object().release())
                  .map(release ->
                      " was freed at "
                          + Helpers.ownPlace(crash.helpers().outsideGeneral(release)).brief())
                  .orElse(", is gone by then");
      case Division it ->
          "the divisor, %s, is %s"
              .formatted(
                  crash.expressions().of(it.step().instruction().operand(1)),
                  it.divisor().value() == 0 ? "0" : "-1");
      case Format _ -> "the format comes from the input";
      case Uninitialised it ->
          crash.expressions().of(it.load().instruction()) + " was never written";
      case Leak it -> it.object().describe(crash.helpers()) + " is never freed";
      case Refusal it ->
          "the program gives up" + value(it.step()).map(" because "::concat).orElse("");
      case Recursion it ->
          it.cycle().reversed().stream()
              .map(call -> call.instruction().procedure().sourceName())
              .limit(MOST_PLACES)
              .collect(Collectors.joining(" -> ", "", " recurs until the stack is full"));
      case Other _ -> crash.fault().detail();
    };
  }

  private Cause cause(Suspect suspect, Sources sources) {
    Guards.Trial trial = suspect.trial();
    List<String> evidence =
        Stream.of(Method.values())
            .flatMap(method -> suspect.best(method).stream())
            .filter(clue -> clue.strength() >= Clue.WEAK || clue.equals(suspect.clues().getFirst()))
            .map(Clue::evidence)
            .toList();
    Optional<Condition> condition =
        Optional.ofNullable(trial)
            .map(Guards.Trial::condition)
            .or(() ->
                suspect.clues().stream()
                    .filter(clue -> clue.strength() >= Clue.WEAK)
                    .map(Clue::condition)
                    .filter(Objects::nonNull)
                    .findFirst());
    Cause.Guard guard =
        trial == null
            ? null
            : new Cause.Guard(
                trial.crashing().stopped(),
                trial.crashing().runs(),
                trial.valid().stopped(),
                trial.valid().runs(),
                suspect.patch());
    Step step =
        condition
            .flatMap(it ->
                suspect.clues().stream().filter(clue -> it.equals(clue.condition())).findFirst())
            .map(Clue::step)
            .orElse(suspect.step());
    return new Cause(
        suspect.place(),
        sources.line(suspect.place()).orElse(null),
        condition.map(it -> it.text(crash.expressions()).text()).orElseGet(() -> state(step)),
        evidence,
        guard,
        flow(step));
  }

  /** What is so at a step of the crashing run. */
  private String state(Step step) {
    // The faulting instruction never gave a value.
    boolean unfinished = step.equals(crash.history().last()) && step.role() == Step.Role.RESULT;
    return Optional.of(step)
        .filter(_ -> !unfinished)
        .flatMap(this::value)
        .or(() ->
            Optional.ofNullable(step.control())
                .filter(it -> it.role() == Step.Role.DECISION && !unfinished)
                .flatMap(this::value))
        .map(text -> text + " (in this run)")
        .orElseGet(this::violation);
  }

  private Optional<String> value(Step step) {
    Point point =
        step.point()
            .or(() -> Optional.ofNullable(step.forwarded()).flatMap(Step::point))
            .orElse(null);
    if (point == null
        || point.subject() instanceof Constant
        || (point.shape().isPointer() && step.value() != 0)) {
      return Optional.empty();
    }
    Expression text =
        Condition.exactly(crash.watch(point), crash.watch(point).key(step.value()))
            .text(crash.expressions());
    return Optional.of(text.text()).filter(_ -> text.isKnown());
  }

  private Cause.Flow flow(Step step) {
    Slice origins = Slice.ofValue(step, SLICE_LIMIT);
    List<Step> steps = new ArrayList<>();
    origins.inputs().stream()
        .limit(1)
        .flatMap(input -> input.path().stream())
        .map(Slice.Member::step)
        .filter(Origins::isAssignment)
        .forEach(steps::add);
    steps.add(step);
    crash.slice().member(step).stream()
        .flatMap(member -> member.path().stream())
        .map(Slice.Member::step)
        .filter(it -> Origins.isAssignment(it) || it.allocates())
        .forEach(steps::add);
    Place own = Helpers.ownPlace(step);
    Place end = Helpers.ownPlace(crash.violation().step());
    List<Place> places =
        Stream.concat(
                steps.stream()
                    .map(it ->
                        it.equals(step)
                            ? own
                            : Helpers.ownPlace(crash.helpers().outsideGeneral(it)))
                    .filter(place -> place.isOwnLine() && (!place.equals(end) || place.equals(own)))
                    .distinct()
                    .limit(MOST_PLACES),
                Stream.of(end))
            .distinct()
            .toList();
    return new Cause.Flow(ranges(origins.inputBytes()), places);
  }

  private static List<Cause.Bytes> ranges(BitSet offsets) {
    List<Cause.Bytes> ranges = new ArrayList<>();
    for (int first = offsets.nextSetBit(0); first >= 0; ) {
      int end = ranges.size() == MOST_RANGES - 1 ? offsets.length() : offsets.nextClearBit(first);
      ranges.add(new Cause.Bytes(first, end - 1));
      first = offsets.nextSetBit(end);
    }
    return ranges;
  }
}
