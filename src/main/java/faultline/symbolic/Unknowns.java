package faultline.symbolic;

import faultline.libc.Effect;
import faultline.program.Opcode;
import faultline.trace.Dependence;
import faultline.trace.Piece;
import faultline.trace.Slice;
import faultline.trace.Step;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What the solver may choose. All else stays as it was in the run.
 *
 * @param bytes offsets in the input
 * @param steps those whose value is set free of their operands
 */
public record Unknowns(BitSet bytes, SortedSet<Step> steps) {
  private static final int MOST_BYTES = 64;
  private static final int MOST_STEPS = 8;
  private static final int SLICE_LIMIT = 20_000;

  /** Follows a value back for as long as terms can. */
  public static final Slice.Metric MODELLED =
      (from, dependence) ->
          dependence.kind() == Dependence.Kind.VALUE && !isOpaque(from)
              ? 1
              : Double.POSITIVE_INFINITY;

  public static Unknowns of(Collection<Step> steps) {
    return new Unknowns(new BitSet(), new TreeSet<>(steps));
  }

  /**
   * The nearest bytes of the input that go into some values, and the numbers that a library took
   * from the input for them, as {@code strtol} does.
   */
  public static Unknowns behind(List<Piece> values) {
    Slice slice = new Slice(values, MODELLED, SLICE_LIMIT);
    BitSet bytes = new BitSet();
    for (Slice.Member input : slice.inputs()) {
      int offset = input.piece().inputOffset().orElseThrow();
      int room = MOST_BYTES - bytes.cardinality();
      bytes.set(offset, offset + Math.min(room, input.piece().length()));
    }
    List<Step> parsed = slice.steps().filter(Unknowns::isParsed).limit(MOST_STEPS).toList();
    return new Unknowns(bytes, new TreeSet<>(parsed));
  }

  public static Unknowns behind(Step value) {
    return behind(List.of(Piece.of(value)));
  }

  /** Those that a new input can set. */
  Unknowns onlyBytes() {
    return new Unknowns(bytes, new TreeSet<>(Set.of()));
  }

  public Unknowns and(Unknowns other) {
    Unknowns both = new Unknowns((BitSet) bytes.clone(), new TreeSet<>(steps));
    both.bytes.or(other.bytes);
    both.steps.addAll(other.steps);
    return both;
  }

  public boolean isEmpty() {
    return bytes.isEmpty() && steps.isEmpty();
  }

  private static boolean isOpaque(Step step) {
    return step.role() == Step.Role.WRITE
        || step.ran(Opcode.OTHER)
        || step.ran(Opcode.ALLOCA)
        || (step.ran(Opcode.CALL) && step.forwarded() == null && !LibraryTerms.models(step));
  }

  private static boolean isParsed(Step step) {
    return isOpaque(step)
        && step.role() == Step.Role.RESULT
        && step.instruction().shape().isInteger()
        && (step.model().filter(model -> model.has(Effect.Input.class)).isPresent()
            || !Slice.ofValue(step, SLICE_LIMIT / 100).inputs().isEmpty());
  }
}
