package faultline.explain;

import faultline.exec.Watch;
import faultline.program.Constant;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Shape;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The values to try in place of one step's, the likeliest to be right first. */
final class ValueBag {
  private static final int RANDOM_VALUES = 4;

  private ValueBag() {}

  /** With {@code seen}: others that the same point has had, in this run or in valid ones. */
  static List<Long> of(Watch watch, Step step, List<Long> seen, RandomGenerator random) {
    Shape shape = watch.point().shape();
    long value = shape.extend(step.value(), watch.signed());
    List<Long> bag = new ArrayList<>();
    if (shape.bits() == 1) {
      bag.add(value ^ 1);
    } else if (step.instruction().detail() instanceof Detail.Cases(List<Long> cases)) {
      bag.addAll(cases);
    } else if (shape.isPointer()) {
      // Any other pointer that was made up would only crash elsewhere.
      bag.addAll(value == 0 ? seen : List.of(0L));
    } else {
      bag.addAll(seen);
      bag.addAll(List.of(1L, 2 * value + 64, value / 2, value - 1, 0L, value + 1));
      comparedWith(step.instruction()).forEach(it -> bag.addAll(List.of(it, it - 1, it + 1)));
      bag.addAll(List.of(4L, 16L, 256L, value - 4, -value, 16 * value + 4096));
      random.longs(RANDOM_VALUES).forEach(it -> bag.add(it >>> random.nextInt(48, Long.SIZE)));
    }
    return bag.stream()
        .map(it -> shape.extend(it, false))
        .distinct()
        .filter(it -> it != step.value())
        .toList();
  }

  private static Stream<Long> comparedWith(Instruction value) {
    return value.users().stream()
        .flatMap(user ->
            user.opcode().isCast()
                ? comparedWith(user)
                : user.is(Opcode.COMPARE) && user.operand(1) instanceof Constant.Int(long it, _)
                    ? Stream.of(it)
                    : Stream.empty());
  }
}
