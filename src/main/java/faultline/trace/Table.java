package faultline.trace;

import java.util.Arrays;

/** Rows of ints that grow in chunks, so that a gigabyte of them is never copied. */
final class Table {
  private static final int CHUNK_BITS = 15;
  private static final int IN_CHUNK = (1 << CHUNK_BITS) - 1;

  private final int width;
  private int[][] chunks = new int[16][];
  private int size;

  Table(int width) {
    this.width = width;
  }

  int size() {
    return size;
  }

  /** Adds a row of zeros, and returns its number. */
  int add() {
    if ((size & IN_CHUNK) == 0) {
      int chunk = size >>> CHUNK_BITS;
      if (chunk == chunks.length) {
        chunks = Arrays.copyOf(chunks, 2 * chunk);
      }
      chunks[chunk] = new int[width << CHUNK_BITS];
    }
    return size++;
  }

  int get(int row, int column) {
    return chunks[row >>> CHUNK_BITS][(row & IN_CHUNK) * width + column];
  }

  void set(int row, int column, int value) {
    chunks[row >>> CHUNK_BITS][(row & IN_CHUNK) * width + column] = value;
  }

  /** From this column and the next. */
  long getLong(int row, int column) {
    return (long) get(row, column) << Integer.SIZE | Integer.toUnsignedLong(get(row, column + 1));
  }

  void setLong(int row, int column, long value) {
    set(row, column, (int) (value >>> Integer.SIZE));
    set(row, column + 1, (int) value);
  }
}
