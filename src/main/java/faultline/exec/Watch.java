package faultline.exec;

import faultline.instrument.Point;
import org.jspecify.annotations.Nullable;

/**
 * A point of the traced variant whose values are summed up in each run.
 *
 * <p>What it sees are <em>keys</em>: longs that are ordered as the values are. A key is the value
 * itself, except that one of 64 bits without sign has its top bit flipped.
 *
 * @param minus another, whose latest key is taken from each of this one's
 */
public record Watch(Point point, boolean signed, @Nullable Watch minus) {
  public Watch(Point point, boolean signed) {
    this(point, signed, null);
  }

  /** Both are widened to 64 bits with sign, so that the difference means what it seems to. */
  public Watch less(Watch other) {
    return new Watch(point, widelySigned(), new Watch(other.point, other.widelySigned()));
  }

  public long key(long value) {
    return isFlipped() ? value ^ Long.MIN_VALUE : point.shape().extend(value, signed);
  }

  public long value(long key) {
    return isFlipped() ? key ^ Long.MIN_VALUE : key;
  }

  /** In decimal. */
  public String format(long key) {
    return isFlipped() ? Long.toUnsignedString(value(key)) : Long.toString(key);
  }

  private boolean widelySigned() {
    return signed || isFlipped();
  }

  private boolean isFlipped() {
    return !signed && point.shape().bits() == Long.SIZE;
  }
}
