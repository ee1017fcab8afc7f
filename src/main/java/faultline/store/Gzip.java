package faultline.store;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Data sets come packed or not, under any name. */
public final class Gzip {
  /** The first of its two. No text starts so, and a wrong second one is damage. */
  private static final int MAGIC = 0x1f;

  private static final int BUFFER_BYTES = 1 << 16;

  private Gzip() {}

  /** What the stream holds. It must support {@code mark}, and so does the result. */
  public static InputStream unpacked(InputStream raw) throws IOException {
    raw.mark(1);
    boolean packed = raw.read() == MAGIC;
    raw.reset();
    return packed ? new BufferedInputStream(new GZIPInputStream(raw, BUFFER_BYTES)) : raw;
  }
}
