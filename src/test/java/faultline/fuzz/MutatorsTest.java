package faultline.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.fuzz.Entry.Shape;
import faultline.model.Arguments;
import faultline.model.TestCase;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

/** The contract of {@link Mutator}, for every one of them. */
class MutatorsTest {
  private static final int[] LENGTHS = {
    0, 1, 2, 3, 4, 7, 8, 9, 33, 1000, TestCase.MAX_BYTES - 1, TestCase.MAX_BYTES
  };

  private final RandomGenerator random = new SplittableRandom(1);

  private record Noise(RandomGenerator random) implements Mutator.Supplies {
    @Override
    public byte[] token() {
      return bytes(random.nextInt(12));
    }

    @Override
    public byte[] donor() {
      return bytes(random.nextInt(1 << random.nextInt(12)));
    }

    /** Half are digits, for the edits that look for numbers. */
    byte[] bytes(int length) {
      byte[] bytes = new byte[length];
      for (int i = 0; i < length; i++) {
        bytes[i] = (byte) (random.nextBoolean() ? random.nextInt('0', '9' + 1) : random.nextInt());
      }
      return bytes;
    }
  }

  @Test
  void editsInPlaceKeepAnyLength() {
    check(Mutators.IN_PLACE, Integer::equals);
  }

  @Test
  void resizingEditsStayWithinTheLongestInput() {
    check(Mutators.RESIZING, (_, after) -> after >= 0 && after <= TestCase.MAX_BYTES);
  }

  private void check(List<Mutator> mutators, BiPredicate<Integer, Integer> lengths) {
    Noise noise = new Noise(random);
    for (int length : LENGTHS) {
      byte[] original = noise.bytes(length);
      Shape shape = Shape.unknown(new TestCase(Arguments.of(), original.clone()));
      if (length >= 4) {
        shape = shape.withLengthFields(List.of(new LengthField(1, 2, true, 3, length)));
      }
      Mutant mutant = new Mutant(shape);
      for (Mutator mutator : mutators.stream().distinct().toList()) {
        for (int round = 0; round < (length > 1000 ? 5 : 200); round++) {
          mutant.reset(shape);
          for (int edit = 0; edit < 4; edit++) {
            mutator.mutate(mutant, noise);
            assertThat(mutant.length()).matches(after -> lengths.test(length, after));
          }
        }
      }
      assertThat(shape.input().bytes()).isEqualTo(original);
    }
  }
}
