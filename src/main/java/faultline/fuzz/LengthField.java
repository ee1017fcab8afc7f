package faultline.fuzz;

import java.util.ArrayList;
import java.util.List;

/**
 * An integer in an input that gives the length of the bytes from {@code start} up to {@code end}.
 * An offset is the length of all that comes before what it points to.
 */
record LengthField(int position, int width, boolean bigEndian, int start, int end) {
  boolean holdsIn(byte[] bytes) {
    return position + width <= bytes.length
        && end <= bytes.length
        && Integers.read(bytes, position, width, bigEndian) == end - start;
  }

  /** The fields that are left once {@code growth} bytes are inserted or, if negative, removed. */
  static List<LengthField> afterResize(List<LengthField> fields, int at, int growth) {
    int removedEnd = at + Math.max(0, -growth);
    List<LengthField> moved = new ArrayList<>(fields.size());
    for (LengthField field : fields) {
      if (field.position + field.width <= at || field.position >= removedEnd) {
        moved.add(
            new LengthField(
                field.position < at ? field.position : field.position + growth,
                field.width,
                field.bigEndian,
                field.start <= at ? field.start : Math.max(at, field.start + growth),
                field.end < at ? field.end : Math.max(at, field.end + growth)));
      }
    }
    return moved;
  }
}
