package faultline.trace;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The temporary file that the traced variant writes one run's events to: {@code struct recording}
 * in {@code runtime/protocol.h}. It takes up space only as it is used.
 */
public final class Recording implements AutoCloseable {
  /** Threads are numbered from this one. */
  public static final int MAIN_THREAD = 1;

  private static final int EVENTS = 24;
  private static final int WRITTEN = 32;
  private static final int BYTES = 40;
  private static final int START_UP = 48;
  private static final int HEADER_BYTES = 56;
  private static final int SLOTS = 1 << 12;
  private static final int LONGEST_EVENT = 20;

  private final Path path;
  private final FileChannel file;
  private final long skipped;

  /**
   * For one thread's events from {@code skipped} on, with room for at least {@code events}. Later
   * ones are only counted, which is faster.
   */
  public Recording(int thread, long skipped, long events) throws IOException {
    this.skipped = skipped;
    path = Files.createTempFile("faultline-", ".trace");
    path.toFile().deleteOnExit();
    file = FileChannel.open(path, READ, WRITE);
    long room = Math.min(LONGEST_EVENT * events, Files.getFileStore(path).getUsableSpace() / 2);
    file.write(buffer(HEADER_BYTES).putLong(room).putLong(skipped).putLong(thread).clear(), 0);
    file.write(buffer(1), HEADER_BYTES + room);
  }

  public Path path() {
    return path;
  }

  /** Once the program has written it. It can still be read, and nothing is left behind. */
  public void unlink() throws IOException {
    Files.delete(path);
  }

  public long skipped() {
    return skipped;
  }

  /** How many the run had. */
  public long events() throws IOException {
    return header(EVENTS);
  }

  /** How many are here: fewer if some were skipped, or if the file filled up. */
  public long written() throws IOException {
    return header(WRITTEN);
  }

  /** How many came before the program first read its input; 0 if it was not seen to. */
  public long startUp() throws IOException {
    return header(START_UP);
  }

  /** From the run's event of this number, or from the first that is here. */
  Cursor cursor(long first) throws IOException {
    Cursor cursor = cursor();
    long event = skipped;
    while (event < first && cursor.advance()) {
      event++;
    }
    return cursor;
  }

  public Cursor cursor() throws IOException {
    // The program may have overwritten either count.
    return new Cursor(written(), HEADER_BYTES + Math.clamp(header(BYTES), 0, file.size()));
  }

  private long header(int field) throws IOException {
    ByteBuffer value = buffer(Long.BYTES);
    file.read(value, field);
    return value.getLong(0);
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public void close() throws IOException {
    file.close();
    Files.deleteIfExists(path);
  }

  /** Goes through the events in order. */
  public final class Cursor {
    private final byte[] bytes = new byte[1 << 16];
    private final long[] values = new long[SLOTS];
    private final long end;
    private long left;
    private long start = (long) HEADER_BYTES - bytes.length;
    private int at = bytes.length;
    private long point;
    private long value;

    private Cursor(long count, long end) {
      this.end = end;
      left = count;
    }

    /** Moves to the next event, if there is one. */
    public boolean advance() throws IOException {
      if (left <= 0 || start + at >= end) {
        return false;
      }
      left--;
      if (at > bytes.length - LONGEST_EVENT) {
        start += at;
        at = 0;
        if (file.read(ByteBuffer.wrap(bytes), start) < 0) {
          return false;
        }
      }
      point += difference();
      int slot = (int) (point ^ point >>> 6) & (SLOTS - 1);
      values[slot] += difference();
      value = values[slot];
      return true;
    }

    /** The event's {@link faultline.instrument.Point#id}. */
    public long point() {
      return point;
    }

    long value() {
      return value;
    }

    private long difference() {
      long zigzag = 0;
      for (int shift = 0; shift < Long.SIZE; shift += 7) {
        byte next = bytes[at++];
        zigzag |= (next & 0x7fL) << shift;
        if (next >= 0) {
          break;
        }
      }
      return zigzag >>> 1 ^ -(zigzag & 1);
    }
  }
}
