package faultline.store;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** Data sets come packed or not, under any name. */
public final class Gzip {
  private static final byte[] MAGIC = {0x1f, (byte) 0x8b};
  private static final int BUFFER_BYTES = 1 << 16;

  private Gzip() {}

  /** What the stream holds. It must support {@code mark}, and so does the result. */
  public static InputStream unpacked(InputStream raw) throws IOException {
    raw.mark(MAGIC.length);
    boolean packed = Arrays.equals(raw.readNBytes(MAGIC.length), MAGIC);
    raw.reset();
    return packed ? new BufferedInputStream(new GZIPInputStream(raw, BUFFER_BYTES)) : raw;
  }
}
