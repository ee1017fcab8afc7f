package faultline.explain;

import faultline.libc.Effect;
import faultline.libc.Quantity;
import faultline.model.Fault;
import faultline.model.Kind;
import faultline.model.Place;
import faultline.program.Code;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.trace.HeapBlock;
import faultline.trace.History;
import faultline.trace.Lineage;
import faultline.trace.Piece;
import faultline.trace.Slice;
import faultline.trace.Step;
import faultline.trace.Step.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Works out the {@link Violation} from the end of a run.
 *
 * @param address the one that the sanitizer or the kernel objected to
 */
record Autopsy(History history, Fault fault, long address, Code code) {

  private static final int DEEPEST_CYCLE = 400;
  private static final int SHALLOWEST_RECURSION = 80;
  private static final int STRING_END = 16;
  private static final int REDZONE = 2048;
  private static final int LONGEST_FORMAT = 4096;
  private static final int SLICE_LIMIT = 2000;
  private static final int MOST_USES_TRIED = 5000;

  Violation violation() {
    Step last = history.last();
    return switch (fault.kind()) {
      case UNINITIALISED_VALUE -> uninitialised().orElseGet(this::reported);
      case MEMORY_LEAK -> leak().orElseGet(this::reported);
      case STACK_OVERFLOW -> recursion(last).orElseGet(() -> access(last));
      case DIVIDE_BY_ZERO -> division(last);
      case ASSERTION_FAILURE, ABORT, UNCAUGHT_EXCEPTION, ILLEGAL_INSTRUCTION -> refusal(last);
      default -> access(last);
    };
  }

  /** For a fault that the traced variant does not show: the last step on the reported line. */
  Violation reported() {
    return new Violation.Other(onLine(fault.place()).findFirst().orElse(history.last()));
  }

  private static Violation division(Step last) {
    Step divisor = last.instruction().opcode().isDivision() ? last.operand(1) : null;
    return divisor == null ? new Violation.Other(last) : new Violation.Division(last, divisor);
  }

  private Violation access(Step last) {
    // A library that calls back into the program can fail after the callback has returned.
    Step step = last.role() == Role.CALL || last.isAccess() ? last : insideLibrary(last);
    Optional<Violation> format = format(step);
    if (format.isPresent()) {
      return format.get();
    }
    List<Lineage> pointers = pointers(step).stream().map(Lineage::ofPointer).toList();
    Optional<Lineage> suspect = pointers.stream().min(Comparator.comparingLong(this::distance));
    if (suspect.isEmpty() || fault.kind() == Kind.OVERLAPPING_COPY) {
      return new Violation.Other(step);
    }
    Lineage pointer = suspect.get();
    Optional<MemoryObject> meant = MemoryObject.madeBy(pointer.origin(), code);
    if (meant.isPresent() && !fits(meant.get(), step)) {
      return blockAtAddress()
          .filter(block -> block.release() != null)
          .<Violation>map(
              block -> new Violation.Dangling(step, Lineage.ofPointer(block.origin()), block))
          .orElse(new Violation.Other(step));
    }
    MemoryObject object = meant.or(this::blockAtAddress).orElse(null);
    if (object == null
        || fault.kind() == Kind.INVALID_FREE
        || fault.kind() == Kind.MISMATCHED_FREE) {
      boolean isNull = fault.kind() == Kind.NULL_DEREFERENCE;
      boolean lost =
          object == null
              && !isNull
              && fault.kind() != Kind.INVALID_ACCESS
              && fault.kind() != Kind.INVALID_FREE;
      return lost ? new Violation.Other(step) : new Violation.BadPointer(step, pointer, isNull);
    }
    if (object.release() != null
        || fault.kind() == Kind.STACK_USE_AFTER_RETURN
        || fault.kind() == Kind.STACK_USE_AFTER_SCOPE) {
      return new Violation.Dangling(step, pointer, object);
    }
    if (isUnterminated(step, pointer.steps().getFirst())
        && object.distanceTo(start(pointer)) == 0) {
      int length = (int) Math.min(STRING_END, object.address() + object.size() - start(pointer));
      List<Piece> end = history.writers(object.address() + object.size() - length, length);
      return new Violation.Unterminated(step, pointer, object, end.reversed());
    }
    List<Step> lengths = step.role() == Role.CALL ? Extents.integers(step.arguments()) : List.of();
    return new Violation.OutOfBounds(step, pointer, object, address, lengths);
  }

  private Step insideLibrary(Step last) {
    Step call = last.caller();
    boolean library =
        call != null
            && call.instruction()
                .callee()
                .map(code::definition)
                .filter(it -> !it.isDefined())
                .isPresent();
    return call != null && library ? call : last;
  }

  /** A library can fault on memory that none of its arguments points to, as with a va_list. */
  private boolean fits(MemoryObject object, Step step) {
    if (step.isAccess()) {
      return true;
    }
    boolean freed = fault.kind() == Kind.HEAP_USE_AFTER_FREE || fault.kind() == Kind.DOUBLE_FREE;
    boolean reached =
        object.distanceTo(address) <= REDZONE
            || step.arguments().stream().anyMatch(it -> it.value() == address);
    return freed ? object.release() != null : reached || fault.kind() == Kind.NEGATIVE_SIZE;
  }

  private List<Step> pointers(Step step) {
    if (step.role() != Role.CALL) {
      return step.isAccess() ? List.of(Objects.requireNonNull(step.address())) : List.of();
    }
    List<Step> pointers = new ArrayList<>(Stream.ofNullable(step.target()).toList());
    step.arguments().stream()
        .filter(argument -> argument.point().filter(it -> it.shape().isPointer()).isPresent())
        .forEach(pointers::add);
    return pointers;
  }

  /** How unlikely it is that this pointer led to the address. A call works upwards from one. */
  private long distance(Lineage pointer) {
    long ahead = address - start(pointer);
    boolean bothNull =
        Long.compareUnsigned(address, Fault.NULL_AREA) < 0 && start(pointer) < Fault.NULL_AREA;
    if (bothNull && fault.kind() != Kind.NULL_DEREFERENCE) {
      // The kernel gives 0 for an address that is not canonical.
      return Long.MAX_VALUE - 1;
    }
    boolean wild = start(pointer) >>> 47 != 0;
    return wild ? 0 : ahead >= 0 ? ahead : Long.MAX_VALUE;
  }

  private static long start(Lineage pointer) {
    return pointer.steps().getFirst().value();
  }

  /** For a pointer that came through code without IR, or through another thread. */
  private Optional<MemoryObject> blockAtAddress() {
    boolean onHeap =
        List.of(Kind.HEAP_BUFFER_OVERFLOW, Kind.HEAP_USE_AFTER_FREE, Kind.DOUBLE_FREE)
            .contains(fault.kind());
    return history
        .blocks()
        .filter(_ -> onHeap)
        .map(MemoryObject::of)
        .filter(block -> block.distanceTo(address) <= STRING_END)
        .min(Comparator.comparingLong(block -> block.distanceTo(address)));
  }

  private boolean isUnterminated(Step call, Step pointer) {
    int argument = call.role() == Role.CALL ? call.arguments().indexOf(pointer) : -1;
    return history.lastNotes().entrySet().stream()
        .anyMatch(note ->
            note.getKey() instanceof Quantity.Text text
                && text.pointer() == argument
                && text.limit() == Quantity.NONE
                && note.getValue() < 0);
  }

  private Optional<Violation> format(Step call) {
    if (call.role() != Role.CALL) {
      return Optional.empty();
    }
    for (Effect.Format format :
        call.model().stream().flatMap(it -> it.all(Effect.Format.class).stream()).toList()) {
      Step pointer = call.arguments().get(format.pointer());
      long length =
          history
              .lastNotes()
              .getOrDefault(new Quantity.Text(format.pointer(), Quantity.NONE, false), 0L);
      List<Piece> content = history.writers(pointer.value(), Math.clamp(length, 0, LONGEST_FORMAT));
      if (!new Slice(content, Slice.VALUES, SLICE_LIMIT).inputs().isEmpty()) {
        return Optional.of(new Violation.Format(call, Lineage.ofPointer(pointer), content));
      }
    }
    return Optional.empty();
  }

  /** A wrapper that only reports and aborts has decided nothing; its caller has. */
  private static Violation refusal(Step last) {
    Step decision = null;
    for (Step frame : last.stack(DEEPEST_CYCLE)) {
      Step control = frame.role() == Role.DECISION ? frame : frame.control();
      if (control != null && control.role() == Role.DECISION) {
        decision = control;
        if (control.instruction().procedure().canReturn()) {
          break;
        }
      }
    }
    return decision == null ? new Violation.Other(last) : new Violation.Refusal(decision);
  }

  /** The shortest round of calls that repeats, below whatever happened to be on top. */
  private static Optional<Violation> recursion(Step last) {
    List<Step> stack = last.stack(4 * DEEPEST_CYCLE);
    if (stack.size() < SHALLOWEST_RECURSION) {
      return Optional.empty();
    }
    List<Step> calls = stack.subList(stack.size() / 2, stack.size());
    Instruction first = calls.getFirst().instruction();
    return IntStream.range(1, calls.size())
        .filter(period -> calls.get(period).instruction().equals(first))
        .<Violation>mapToObj(
            period -> new Violation.Recursion(calls.getFirst(), calls.subList(0, period)))
        .findFirst();
  }

  /** The traced variant runs on past such a use, so it is looked for on the reported line. */
  private Optional<Violation> uninitialised() {
    for (Step use : onLine(fault.place()).limit(MOST_USES_TRIED).toList().reversed()) {
      Slice slice = Slice.ofValue(use, SLICE_LIMIT / 10);
      Optional<Step> load =
          slice
              .steps()
              .filter(it -> it.ran(Opcode.LOAD) && it.address() == null && it.reads().isEmpty())
              .findFirst()
              .or(() ->
                  slice.unwritten().stream()
                      .map(Slice.Member::user)
                      .filter(Objects::nonNull)
                      .map(Slice.Member::step)
                      .findFirst());
      if (load.isPresent()
          && (use.role() == Role.DECISION
              || use.role() == Role.ARGUMENT
              || use.isAccess()
              || use.ran(Opcode.CALL))) {
        return Optional.of(new Violation.Uninitialised(use, load.get()));
      }
    }
    return Optional.empty();
  }

  /** Of the live blocks from the reported stack, the one whose address was let go of first. */
  private Optional<Violation> leak() {
    List<HeapBlock> live =
        history.blocks().filter(block -> block.release() == null && isReported(block)).toList();
    if (live.isEmpty()) {
      return Optional.empty();
    }
    HeapBlock block = live.getFirst();
    return IntStream.iterate(
            history.size() - 1, time -> time >= block.allocation().time(), time -> time - 1)
        .mapToObj(history::step)
        .filter(step -> step.value() == block.address())
        .findFirst()
        .map(step -> new Violation.Leak(step, MemoryObject.of(block)));
  }

  private boolean isReported(HeapBlock block) {
    List<Place> stack =
        block.allocation().stack(DEEPEST_CYCLE).stream()
            .map(it -> it.instruction().place())
            .filter(Place::isOwnLine)
            .toList();
    int depth = Math.min(stack.size(), fault.stack().size());
    return depth > 0
        && IntStream.range(0, depth).allMatch(i -> stack.get(i).sameLine(fault.stack().get(i)));
  }

  /** The latest first. */
  private Stream<Step> onLine(Place place) {
    int line = Objects.requireNonNullElse(place.line(), -1);
    return history.latestOf(it -> it.line() == line && it.place().sameLine(place));
  }
}
