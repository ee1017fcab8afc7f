package faultline.fuzz;

import faultline.fuzz.Entry.Shape;
import faultline.model.TestCase;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * An input being edited. One is reused for input after input. Inserting and removing bytes repairs
 * the length fields that are known.
 */
public final class Mutant {
  private Shape shape;
  private byte[] bytes = new byte[0];
  private int length;
  private List<LengthField> fields = List.of();
  private int lastPosition;

  Mutant(Shape shape) {
    this.shape = shape;
    reset(shape);
  }

  /** Starts again from the given input. */
  Mutant reset(Shape from) {
    shape = from;
    byte[] original = from.input().bytes();
    length = original.length;
    reserve(length);
    System.arraycopy(original, 0, bytes, 0, length);
    fields = from.lengthFields();
    lastPosition = -1;
    return this;
  }

  TestCase toTestCase() {
    return shape.input().withBytes(Arrays.copyOf(bytes, length));
  }

  Shape shape() {
    return shape;
  }

  public int length() {
    return length;
  }

  /** Valid up to {@link #length}, and until the next change of length. */
  public byte[] bytes() {
    return bytes;
  }

  /** Leaves length fields as they are from now on: a wrong length is a classic way to a bug. */
  void stopRepairing() {
    fields = List.of();
  }

  /**
   * Where to edit {@code width} bytes, which must fit. Related fields lie close together, so the
   * choice leans to the edit before and to what made the parent new, and to bytes known to matter.
   */
  public int position(RandomGenerator random, int width) {
    int choice = random.nextInt(8);
    int position = -1;
    if (choice < 2 && lastPosition >= 0) {
      position = lastPosition + random.nextInt(-8, 9);
    } else if (choice < 4 && shape.changed().length > 0) {
      int reach = 2 << random.nextInt(5);
      position = pick(shape.changed(), random) + random.nextInt(-reach / 2, reach + 1);
    } else if (choice < 7 && shape.influential().length > 0) {
      position = pick(shape.influential(), random);
    }
    boolean fits = position >= 0 && position + width <= length;
    lastPosition = fits ? position : random.nextInt(length - width + 1);
    return lastPosition;
  }

  private static int pick(int[] positions, RandomGenerator random) {
    return positions[random.nextInt(positions.length)];
  }

  /** Puts {@code count} bytes of {@code source} in place of {@code removed} bytes. */
  public void replace(int position, int removed, byte[] source, int from, int count) {
    int growth = count - removed;
    if (length + growth > TestCase.MAX_BYTES) {
      return;
    }
    if (growth != 0) {
      resize(position + Math.min(removed, count), growth);
    }
    System.arraycopy(source, from, bytes, position, count);
  }

  public void remove(int position, int count) {
    resize(position, -count);
  }

  private void resize(int at, int growth) {
    reserve(length + growth);
    int tail = at + Math.max(0, -growth);
    System.arraycopy(bytes, tail, bytes, tail + growth, length - tail);
    length += growth;
    if (!fields.isEmpty()) {
      fields = LengthField.afterResize(fields, at, growth);
      for (LengthField it : fields) {
        Integers.write(bytes, it.position(), it.width(), it.bigEndian(), it.end() - it.start());
      }
    }
  }

  private void reserve(int capacity) {
    if (capacity > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * capacity);
    }
  }
}
