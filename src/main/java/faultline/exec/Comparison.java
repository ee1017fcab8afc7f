package faultline.exec;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Two values that a run compared. Integers are little-endian and of equal length.
 *
 * @param site the same for each comparison at one place in the code
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Comparison(int site, Kind kind, boolean rightIsConstant, byte[] left, byte[] right) {
  private static final int HEAD_BYTES = 8;

  /** In the order of {@code enum comparison_kind} in {@code protocol.h}. */
  public enum Kind {
    EQUALITY,
    ORDER,
    BYTES
  }

  /** Stops at anything malformed: a faulty program can write anywhere. */
  static List<Comparison> readAll(ByteBuffer log) {
    Kind[] kinds = Kind.values();
    List<Comparison> comparisons = new ArrayList<>();
    while (log.remaining() >= HEAD_BYTES) {
      int site = log.getInt();
      int kind = Byte.toUnsignedInt(log.get());
      boolean constant = log.get() != 0;
      byte[] left = new byte[Byte.toUnsignedInt(log.get())];
      byte[] right = new byte[Byte.toUnsignedInt(log.get())];
      if (kind >= kinds.length || log.remaining() < left.length + right.length) {
        break;
      }
      log.get(left).get(right);
      comparisons.add(new Comparison(site, kinds[kind], constant, left, right));
    }
    return comparisons;
  }
}
