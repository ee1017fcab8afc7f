package faultline.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;

import faultline.exec.Comparison;
import faultline.exec.Comparison.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;

/** Finds a compared value in an input, and works out the edits that would put the other there. */
final class Operands {
  /** Of the places where a value occurs. With more, it is hardly from any one of them. */
  private static final int MOST_PLACES = 8;

  private final byte[] input;
  private final BitSet changed = new BitSet();
  private final RandomGenerator random;

  /** The positions of each byte value, as linked lists. */
  private final int[] first = new int[256];

  private final int[] next;

  /** Places near the {@code changed} positions are preferred: they made this input new. */
  Operands(byte[] input, int[] changed, RandomGenerator random) {
    this.input = input;
    this.random = random;
    for (int position : changed) {
      this.changed.set(Math.max(0, position - 8), position + 16);
    }
    Arrays.fill(first, -1);
    next = new int[input.length];
    for (int position = input.length - 1; position >= 0; position--) {
      next[position] = first[input[position] & 0xff];
      first[input[position] & 0xff] = position;
    }
  }

  /** Edits that make {@code seen}, one operand of the comparison, equal to {@code wanted}. */
  List<Replacement> edits(Comparison.Kind kind, byte[] seen, byte[] wanted) {
    List<Replacement> edits = new ArrayList<>();
    if (kind == Kind.BYTES) {
      addTextEdits(seen, wanted, edits);
    } else if (seen.length == wanted.length && seen.length <= Long.BYTES) {
      addIntegerEdits(kind, seen, wanted, edits);
    }
    return edits;
  }

  private void addTextEdits(byte[] seen, byte[] wanted, List<Replacement> edits) {
    // A comparison of fixed length may have read past the end of the input, or of a word.
    int length = seen.length;
    List<Integer> places = placesOf(seen);
    while (places.isEmpty() && length > 1) {
      length /= 2;
      places = placesOf(Arrays.copyOf(seen, length));
    }
    for (int place : places) {
      edits.add(new Replacement(place, length, wanted));
      if (wanted.length != length) {
        edits.add(overwriting(place, wanted));
        edits.add(overwriting(place, Arrays.copyOf(wanted, wanted.length + 1)));
      }
    }
  }

  private Replacement overwriting(int place, byte[] bytes) {
    return new Replacement(place, Math.min(bytes.length, input.length - place), bytes);
  }

  private void addIntegerEdits(Kind kind, byte[] seen, byte[] wanted, List<Replacement> edits) {
    long from = signed(seen);
    long to = signed(wanted);
    long[] targets = kind == Kind.ORDER ? new long[] {to, to + 1, to - 1} : new long[] {to};
    // The program may have widened what it read. The widest form that occurs is the surest.
    for (int width = seen.length;
        edits.isEmpty() && width > 0 && fits(from, width) && fits(to, width);
        width /= 2) {
      for (int order = 0; order < Math.min(width, 2); order++) {
        boolean bigEndian = order == 1;
        for (int place : placesOf(Integers.encode(from, width, bigEndian))) {
          for (long target : targets) {
            edits.add(new Replacement(place, width, Integers.encode(target, width, bigEndian)));
          }
        }
      }
    }
    if (edits.isEmpty() && from >= 10) {
      byte[] digits = decimal(from);
      for (int place : placesOf(digits)) {
        for (long target : targets) {
          edits.add(new Replacement(place, digits.length, decimal(target)));
        }
      }
    }
  }

  static long signed(byte[] littleEndian) {
    int spare = Long.SIZE - Byte.SIZE * littleEndian.length;
    return Integers.read(littleEndian, 0, littleEndian.length, false) << spare >> spare;
  }

  /** As a signed or an unsigned number. */
  static boolean fits(long value, int width) {
    int bits = Byte.SIZE * width;
    return width == Long.BYTES || value >> bits == 0 || value >> (bits - 1) == -1;
  }

  private static byte[] decimal(long value) {
    return Long.toString(value).getBytes(US_ASCII);
  }

  private List<Integer> placesOf(byte[] pattern) {
    List<Integer> near = new ArrayList<>();
    List<Integer> far = new ArrayList<>();
    for (int at = pattern.length == 0 ? -1 : first[pattern[0] & 0xff]; at >= 0; at = next[at]) {
      int end = at + pattern.length;
      if (end <= input.length && Arrays.equals(input, at, end, pattern, 0, pattern.length)) {
        (changed.get(at) ? near : far).add(at);
      }
    }
    List<Integer> places = new ArrayList<>();
    draw(near, MOST_PLACES / 2, places);
    draw(far, MOST_PLACES, places);
    return places;
  }

  private void draw(List<Integer> from, int until, List<Integer> into) {
    while (!from.isEmpty() && into.size() < until) {
      int index = random.nextInt(from.size());
      into.add(from.get(index));
      from.set(index, from.getLast());
      from.removeLast();
    }
  }
}
