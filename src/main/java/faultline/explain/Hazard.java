package faultline.explain;

import faultline.libc.Effect;
import faultline.libc.Quantity;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Relation;
import faultline.symbolic.SymbolicPath;
import faultline.symbolic.Term;
import faultline.symbolic.Unknowns;
import faultline.trace.Piece;
import faultline.trace.Slice;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A violation as a condition on values, which other values would not meet.
 *
 * @param end the first step whose decisions are no part of the way there
 * @param violated a truth value, which held in the run
 */
record Hazard(List<Ingredient> ingredients, Step end, Function<SymbolicPath, Term> violated) {
  private static final int SLICE_LIMIT = 500;
  private static final long LARGEST_BLOCK = 1L << 30;

  /** The part that a value plays in a fault. */
  enum Part {
    /** Of the block. */
    SIZE,
    OFFSET,
    LENGTH,
    /** Of the loop. */
    BOUND,
    DIVISOR,
    CHECK
  }

  record Ingredient(Part part, Step value) {}

  /** Empty for a fault that no number decides, such as a use after free. */
  static Optional<Hazard> of(Violation violation) {
    Step step = violation.step();
    return switch (violation) {
      case Violation.OutOfBounds it -> Optional.of(outOfBounds(it));
      case Violation.Division it ->
          Optional.of(
              new Hazard(
                  List.of(new Ingredient(Part.DIVISOR, it.divisor())),
                  step,
                  path -> path.term(it.divisor()).is(Relation.EQUAL, it.divisor().value())));
      case Violation.Refusal _ ->
          Optional.of(
              new Hazard(
                  List.of(new Ingredient(Part.CHECK, step)), step, path -> path.taken(step)));
      default -> Optional.empty();
    };
  }

  List<Piece> roots() {
    return ingredients.stream().map(it -> Piece.of(it.value)).toList();
  }

  /** That the run is safe. A block too large to be had avoids nothing. */
  Term avoided(SymbolicPath path) {
    return ingredients.stream()
        .filter(it -> it.part == Part.SIZE && it.value.value() <= LARGEST_BLOCK)
        .map(it -> path.term(it.value).resized(Long.SIZE, false))
        .map(size -> size.is(Relation.BELOW_OR_EQUAL, LARGEST_BLOCK))
        .reduce(violated.apply(path).not(), Term::and);
  }

  private static Hazard outOfBounds(Violation.OutOfBounds access) {
    List<Ingredient> ingredients = new ArrayList<>();
    Step origin = access.object().origin();
    Stream.concat(
            Extents.sizes(access.object()).stream(),
            Stream.ofNullable(origin.ran(Opcode.ALLOCA) ? origin.operand(0) : null))
        .forEach(size -> ingredients.add(new Ingredient(Part.SIZE, size)));
    access.lengths().forEach(length -> ingredients.add(new Ingredient(Part.LENGTH, length)));
    ingredients.add(new Ingredient(Part.OFFSET, pointer(access)));
    Optional<Step> loop = Extents.loop(access).filter(it -> advances(pointer(access), it));
    if (loop.isEmpty()) {
      return new Hazard(ingredients, access.step(), path -> isOutside(access, path));
    }
    // A loop that stops a round sooner avoids the fault too, so its last test is part of it.
    ingredients.add(new Ingredient(Part.BOUND, loop.get()));
    return new Hazard(
        ingredients, loop.get(), path -> isOutside(access, path).and(path.taken(loop.get())));
  }

  private static Step pointer(Violation.OutOfBounds access) {
    return access.pointer().steps().getFirst();
  }

  /** Whether the pointer comes from a sum that the loop's own function keeps adding to. */
  private static boolean advances(Step pointer, Step loop) {
    Set<Instruction> seen = new HashSet<>();
    return new Slice(List.of(Piece.of(pointer)), Unknowns.MODELLED, SLICE_LIMIT)
        .steps()
        .filter(it -> it.ran(Opcode.ADD) || it.ran(Opcode.SUBTRACT) || it.ran(Opcode.OFFSET))
        .filter(it -> it.instruction().procedure().equals(loop.instruction().procedure()))
        .anyMatch(it -> !seen.add(it.instruction()));
  }

  private static Term isOutside(Violation.OutOfBounds access, SymbolicPath path) {
    Term offset =
        path.term(pointer(access)).apply(Opcode.SUBTRACT, wide(access.object().address()));
    Term size = size(access.object(), path);
    Term room = size.apply(Opcode.SUBTRACT, offset);
    // For a call such as sprintf, all that is known is that it came as far as the bad address.
    Term length =
        lengths(access, path)
            .filter(it -> it.is(Relation.ABOVE, room).value() != 0)
            .findFirst()
            .orElse(wide(Math.max(1, access.address() - pointer(access).value() + 1)));
    return offset.is(Relation.ABOVE, size).or(length.is(Relation.ABOVE, room));
  }

  private static Term size(MemoryObject object, SymbolicPath path) {
    Step origin = object.origin();
    Step count = origin.ran(Opcode.ALLOCA) ? origin.operand(0) : null;
    if (count != null && count.value() > 0) {
      Term each = wide(object.size() / count.value());
      return path.term(count).resized(Long.SIZE, false).apply(Opcode.MULTIPLY, each);
    }
    return origin.model().filter(_ -> origin.allocates()).stream()
        .flatMap(model -> model.all(Effect.Allocate.class).stream())
        .flatMap(effect -> term(effect.size(), origin, path).stream())
        .findFirst()
        .orElse(wide(object.size()));
  }

  private static Stream<Term> lengths(Violation.OutOfBounds access, SymbolicPath path) {
    Step step = access.step();
    if (step.role() != Step.Role.CALL) {
      return Stream.of(wide(step.instruction().accessSize()));
    }
    return step.model().stream()
        .flatMap(model -> model.effects().stream())
        .flatMap(effect ->
            switch (effect) {
              case Effect.Read it -> Stream.of(it.length());
              case Effect.Write it -> Stream.of(it.length());
              case Effect.Copy it -> Stream.of(it.length());
              case Effect.Input it -> Stream.of(it.length());
              default -> Stream.<Quantity>empty();
            })
        .flatMap(length -> term(length, step, path).stream());
  }

  private static Optional<Term> term(Quantity quantity, Step call, SymbolicPath path) {
    return switch (quantity) {
      case Quantity.Argument(int index) -> Optional.of(argument(call, index, path));
      // A read that never came back is taken to give all that it was asked for: its third argument.
      case Quantity.Result() when call.arguments().size() > 2 ->
          Optional.of(argument(call, 2, path));
      case Quantity.Product(Quantity left, Quantity right) ->
          term(left, call, path)
              .flatMap(one -> term(right, call, path).map(it -> one.apply(Opcode.MULTIPLY, it)));
      case Quantity.Text text ->
          Optional.ofNullable(call.history().lastNotes().get(text))
              .filter(length -> call.role() == Step.Role.CALL && length > 0)
              .map(Hazard::wide);
      default -> Optional.empty();
    };
  }

  private static Term argument(Step call, int index, SymbolicPath path) {
    return path.term(call.arguments().get(index)).resized(Long.SIZE, false);
  }

  private static Term wide(long value) {
    return Term.fixed(value, Long.SIZE);
  }
}
