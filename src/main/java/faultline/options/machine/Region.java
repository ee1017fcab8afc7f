package faultline.options.machine;

import faultline.program.Operand;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one variable or allocation, each with its tag. It has no size: it grows as it is
 * written to, and keeps what lies far in byte by byte, so that a large buffer costs nothing.
 */
final class Region {
  private static final int NEAR = 1 << 14;

  /** A longer fill or copy is of data, which no parser needs, and is cut short. */
  static final int LONGEST_BULK = 1 << 15;

  /** In bytes: a map's entry with its key and value. */
  private static final long FAR_WEIGHT = 100;

  /** The global's address or the alloca that it belongs to; null on the heap. */
  final @Nullable Operand owner;

  /** Stands for the one {@link Memory} that may write to it. */
  final Object writer;

  /** Changes with each write. */
  int version;

  /** See {@link Memory#allocateSealed}. */
  boolean sealed;

  private final long blank;
  private byte[] bytes = {};
  private long[] tags = {};
  private @Nullable Map<Long, Value> far;

  /** {@code blank} is the tag of the bytes that have not been written. */
  Region(@Nullable Operand owner, long blank, Object writer) {
    this.owner = owner;
    this.blank = blank;
    this.writer = writer;
  }

  Region copyFor(Object other, @Nullable Operand newOwner) {
    Region copy = new Region(newOwner, blank, other);
    copy.bytes = bytes.clone();
    copy.tags = tags.clone();
    copy.far = far == null ? null : new HashMap<>(far);
    copy.version = version;
    return copy;
  }

  /** About how many bytes of the analysis's own memory it takes. */
  long weight() {
    return (long) bytes.length * (1 + Long.BYTES) + (far == null ? 0 : FAR_WEIGHT * far.size());
  }

  long tag(long offset) {
    if (offset < tags.length) {
      return tags[(int) offset];
    }
    Value value = far == null ? null : far.get(offset);
    return value == null ? blank : value.tag();
  }

  byte get(long offset) {
    if (offset < bytes.length) {
      return bytes[(int) offset];
    }
    return far == null ? 0 : (byte) far.getOrDefault(offset, Value.ZERO).bits();
  }

  void store(long offset, int size, Value value) {
    cover(offset + size);
    for (int i = 0; i < size; i++) {
      set(offset + i, (byte) (value.bits() >> (Byte.SIZE * i)), value.tag());
    }
  }

  void fill(long offset, long size, Value value) {
    int length = Math.clamp(size, 0, LONGEST_BULK);
    cover(offset + length);
    for (int i = 0; i < length; i++) {
      set(offset + i, (byte) value.bits(), value.tag());
    }
  }

  /** The two may overlap. */
  void move(long to, Region source, long from, long size) {
    int length = Math.clamp(size, 0, LONGEST_BULK);
    cover(to + length);
    for (int done = 0; done < length; done++) {
      int i = to > from ? length - 1 - done : done;
      set(to + i, source.get(from + i), source.tag(from + i));
    }
  }

  private void set(long offset, byte value, long tag) {
    if (offset < bytes.length) {
      bytes[(int) offset] = value;
      tags[(int) offset] = tag;
    } else if (value != get(offset) || tag != tag(offset)) {
      far = far == null ? new HashMap<>() : far;
      far.put(offset, new Value(value, tag));
    }
  }

  private void cover(long end) {
    int old = bytes.length;
    if (end > old && old < NEAR) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(NEAR, Math.max(end, 2L * old)));
      tags = Arrays.copyOf(tags, bytes.length);
      Arrays.fill(tags, old, tags.length, blank);
    }
  }
}
