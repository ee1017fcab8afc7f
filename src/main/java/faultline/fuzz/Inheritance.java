package faultline.fuzz;

import faultline.fuzz.Entry.Shape;
import faultline.model.TestCase;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Carries what is known about a parent's bytes over to a child, which is mostly the same. */
final class Inheritance {
  private static final int MAX_CHANGED = 64;

  private Inheritance() {}

  static Shape of(Shape parent, TestCase child) {
    byte[] before = parent.input().bytes();
    byte[] after = child.bytes();
    int growth = after.length - before.length;
    if (growth == 0) {
      int[] changed =
          IntStream.range(0, after.length)
              .filter(i -> before[i] != after[i])
              .limit(MAX_CHANGED)
              .toArray();
      return new Shape(
          child, changed, parent.influential(), stillTrue(parent.lengthFields(), after), List.of());
    }
    // Taken as one insertion or removal, at the end of what is unchanged from the back.
    int common = Math.min(before.length, after.length);
    int tail = 0;
    while (tail < common && before[before.length - 1 - tail] == after[after.length - 1 - tail]) {
      tail++;
    }
    int at = common - tail;
    int[] changed =
        IntStream.range(Math.max(0, at - 2), Math.min(after.length, at + Math.max(growth, 0) + 2))
            .limit(MAX_CHANGED)
            .toArray();
    return resized(parent, child, changed, at);
  }

  /** For the same entry, less some bytes at {@code at}. */
  static Shape afterRemoval(Shape shape, TestCase shorter, int at) {
    int growth = shorter.bytes().length - shape.input().bytes().length;
    return resized(shape, shorter, moved(shape.changed(), at, growth), at);
  }

  private static Shape resized(Shape old, TestCase input, int[] changed, int at) {
    int growth = input.bytes().length - old.input().bytes().length;
    List<LengthField> fields = LengthField.afterResize(old.lengthFields(), at, growth);
    return new Shape(
        input,
        changed,
        moved(old.influential(), at, growth),
        stillTrue(fields, input.bytes()),
        List.of());
  }

  private static int[] moved(int[] positions, int at, int growth) {
    return Arrays.stream(positions)
        .filter(position -> position < at || position >= at - growth)
        .map(position -> position < at ? position : position + growth)
        .toArray();
  }

  private static List<LengthField> stillTrue(List<LengthField> fields, byte[] bytes) {
    return fields.stream().filter(field -> field.holdsIn(bytes)).toList();
  }
}
