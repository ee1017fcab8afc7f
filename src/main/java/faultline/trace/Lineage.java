package faultline.trace;

import faultline.program.Opcode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The steps through which a pointer came, back to where it was made. It is followed through its
 * arithmetic too, so it leads to the object that it was meant for.
 *
 * @param steps the newest first
 */
public record Lineage(List<Step> steps) {
  private static final int LONGEST = 200_000;

  public Step origin() {
    return steps.getLast();
  }

  public static Lineage ofPointer(Step start) {
    List<Step> steps = new ArrayList<>();
    for (Optional<Piece> at = Optional.of(Piece.of(start));
        at.isPresent() && steps.size() < LONGEST;
        at = previous(at.get())) {
      steps.add(at.get().step());
    }
    return new Lineage(steps);
  }

  private static Optional<Piece> previous(Piece piece) {
    Step step = piece.step();
    if (step.ran(Opcode.LOAD) || (step.role() == Step.Role.COPY && piece.length() > 0)) {
      List<Piece> sources = piece.sources();
      return Optional.of(sources)
          .filter(all -> all.size() == 1 && !all.getFirst().isUnwritten())
          .map(List::getFirst);
    }
    Step forwarded = step.forwarded();
    if (forwarded != null || step.role() != Step.Role.RESULT) {
      return Optional.ofNullable(forwarded).map(Piece::of);
    }
    if (step.ran(Opcode.OFFSET)) {
      return Optional.ofNullable(step.operand(0)).map(Piece::of);
    }
    if (step.ran(Opcode.ALLOCA) || step.value() == 0 || step.allocates()) {
      return Optional.empty();
    }
    // Arithmetic on an address, or a call such as strchr: the base is the operand most like it.
    return Dependence.of(piece).stream()
        .filter(it -> it.kind() == Dependence.Kind.VALUE && it.on().length() == 0)
        .map(Dependence::on)
        .filter(operand -> Math.abs(operand.step().value() - step.value()) < 1L << Integer.SIZE)
        .min(Comparator.comparingLong(operand -> Math.abs(operand.step().value() - step.value())));
  }
}
