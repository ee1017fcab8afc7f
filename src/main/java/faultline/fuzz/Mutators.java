package faultline.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;

import faultline.fuzz.Mutator.Supplies;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The edits of the havoc stage, each listed as often as it should be drawn. */
final class Mutators {
  /** These leave every offset in the input valid. */
  static final List<Mutator> IN_PLACE =
      weighted(
          Map.entry(Mutators::flipBit, 3),
          Map.entry(Mutators::randomByte, 5),
          Map.entry(Mutators::smallValue, 3),
          Map.entry(Mutators::boundaryValue, 4),
          Map.entry(Mutators::addToValue, 4),
          Map.entry(Mutators::replaceOperand, 2),
          Map.entry((mutant, supplies) -> overwrite(mutant, supplies, supplies.token()), 2),
          Map.entry((mutant, supplies) -> overwrite(mutant, supplies, block(mutant, supplies)), 3),
          Map.entry(Mutators::copyFromDonorInPlace, 2));

  static final List<Mutator> RESIZING =
      weighted(
          Map.entry((mutant, supplies) -> insert(mutant, supplies, supplies.token()), 4),
          Map.entry((mutant, supplies) -> insert(mutant, supplies, block(mutant, supplies)), 8),
          Map.entry(Mutators::removeBlock, 4),
          Map.entry(Mutators::repeatBlock, 1),
          Map.entry(Mutators::replaceBlock, 2),
          Map.entry(Mutators::rewriteNumber, 1),
          Map.entry(Mutators::splice, 1));

  private static final int[] WIDTHS = {1, 1, 1, 2, 2, 4, 4, 8};
  private static final int LARGEST_STEP = 35;

  private Mutators() {}

  @SafeVarargs
  private static List<Mutator> weighted(Map.Entry<Mutator, Integer>... weights) {
    return Stream.of(weights)
        .flatMap(weight -> Collections.nCopies(weight.getValue(), weight.getKey()).stream())
        .toList();
  }

  private static void flipBit(Mutant mutant, Supplies supplies) {
    if (mutant.length() > 0) {
      RandomGenerator random = supplies.random();
      mutant.bytes()[mutant.position(random, 1)] ^= (byte) (1 << random.nextInt(8));
    }
  }

  private static void randomByte(Mutant mutant, Supplies supplies) {
    if (mutant.length() > 0) {
      mutant.bytes()[mutant.position(supplies.random(), 1)] = anyByte(supplies.random());
    }
  }

  /** Leans to printable characters, of which text formats are made. */
  private static byte anyByte(RandomGenerator random) {
    return (byte) (random.nextInt(3) == 0 ? random.nextInt(' ', '~' + 1) : random.nextInt(256));
  }

  /** Like a type, a count or an offset into the input. */
  private static void smallValue(Mutant mutant, Supplies supplies) {
    RandomGenerator random = supplies.random();
    int bound = random.nextInt(4) == 0 ? mutant.length() + 2 : 4 << random.nextInt(4);
    setInteger(mutant, random, random.nextInt(bound), false);
  }

  private static void boundaryValue(Mutant mutant, Supplies supplies) {
    setInteger(mutant, supplies.random(), boundary(supplies.random()), false);
  }

  /** Where integers wrap and buffers end: around powers of two, and their negatives. */
  private static long boundary(RandomGenerator random) {
    long near =
        switch (random.nextInt(6)) {
          case 0, 1 -> 0;
          case 2 -> 1L << ((8 << random.nextInt(4)) - random.nextInt(2));
          case 3 -> 1L << random.nextInt(33);
          case 4 -> -(1L << random.nextInt(17));
          default -> Math.powExact(10L, random.nextInt(1, 6));
        };
    return random.nextBoolean() ? near : near + (random.nextInt(3) == 0 ? 1 : -1);
  }

  private static void addToValue(Mutant mutant, Supplies supplies) {
    RandomGenerator random = supplies.random();
    int step = 1 + random.nextInt(random.nextBoolean() ? 4 : LARGEST_STEP);
    setInteger(mutant, random, random.nextBoolean() ? step : -step, true);
  }

  private static void setInteger(Mutant mutant, RandomGenerator random, long value, boolean add) {
    int width = WIDTHS[random.nextInt(WIDTHS.length)];
    if (width <= mutant.length()) {
      int at = mutant.position(random, width);
      boolean bigEndian = random.nextBoolean();
      long base = add ? Integers.read(mutant.bytes(), at, width, bigEndian) : 0;
      Integers.write(mutant.bytes(), at, width, bigEndian, base + value);
    }
  }

  private static void replaceOperand(Mutant mutant, Supplies supplies) {
    List<Replacement> known = mutant.shape().replacements();
    if (known.isEmpty()) {
      randomByte(mutant, supplies);
    } else {
      known.get(supplies.random().nextInt(known.size())).applyTo(mutant);
    }
  }

  /** Takes over another input's value for the same field. */
  private static void copyFromDonorInPlace(Mutant mutant, Supplies supplies) {
    byte[] donor = supplies.donor();
    int count = blockLength(supplies.random(), mutant.length());
    int at = mutant.position(supplies.random(), count);
    if (at + count <= donor.length) {
      mutant.replace(at, count, donor, at, count);
    }
  }

  private static void overwrite(Mutant mutant, Supplies supplies, byte[] block) {
    int count = Math.min(block.length, mutant.length());
    mutant.replace(mutant.position(supplies.random(), count), count, block, 0, count);
  }

  private static void insert(Mutant mutant, Supplies supplies, byte[] block) {
    mutant.replace(mutant.position(supplies.random(), 0), 0, block, 0, block.length);
  }

  private static void removeBlock(Mutant mutant, Supplies supplies) {
    int count = blockLength(supplies.random(), mutant.length());
    mutant.remove(mutant.position(supplies.random(), count), count);
  }

  private static void replaceBlock(Mutant mutant, Supplies supplies) {
    RandomGenerator random = supplies.random();
    byte[] block = random.nextBoolean() ? supplies.token() : block(mutant, supplies);
    int count = blockLength(random, mutant.length());
    mutant.replace(mutant.position(random, count), count, block, 0, block.length);
  }

  /** Makes long lists and deep nesting. */
  private static void repeatBlock(Mutant mutant, Supplies supplies) {
    RandomGenerator random = supplies.random();
    int count = blockLength(random, Math.min(mutant.length(), 32));
    int at = mutant.position(random, count);
    byte[] repeated = new byte[count * blockLength(random, 2048)];
    for (int i = 0; i < repeated.length; i++) {
      repeated[i] = mutant.bytes()[at + i % count];
    }
    mutant.replace(at, 0, repeated, 0, repeated.length);
  }

  /** Changes a number that is written in decimal digits. */
  private static void rewriteNumber(Mutant mutant, Supplies supplies) {
    RandomGenerator random = supplies.random();
    byte[] bytes = mutant.bytes();
    int start = mutant.position(random, 0);
    int searchEnd = Math.min(mutant.length(), start + 64);
    while (start < searchEnd && !isDigit(bytes[start])) {
      start++;
    }
    int end = start;
    while (end < mutant.length() && isDigit(bytes[end])) {
      end++;
    }
    long number =
        random.nextBoolean() ? boundary(random) : random.nextLong() >>> random.nextInt(64);
    byte[] digits = Long.toString(number).getBytes(US_ASCII);
    mutant.replace(start, end - start, digits, 0, digits.length);
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }

  /** Keeps this input's head and takes another's tail. */
  private static void splice(Mutant mutant, Supplies supplies) {
    RandomGenerator random = supplies.random();
    byte[] donor = supplies.donor();
    int cut = mutant.position(random, 0);
    int from = random.nextBoolean() && cut <= donor.length ? cut : random.nextInt(donor.length + 1);
    mutant.stopRepairing();
    mutant.replace(cut, mutant.length() - cut, donor, from, donor.length - from);
  }

  /** Bytes from this input or another, or new ones. */
  private static byte[] block(Mutant mutant, Supplies supplies) {
    RandomGenerator random = supplies.random();
    int choice = random.nextInt(8);
    byte[] source = choice < 3 ? supplies.donor() : mutant.bytes();
    int available = choice < 3 ? source.length : mutant.length();
    if (choice < 5 && available > 0) {
      int count = blockLength(random, available);
      int from = random.nextInt(available - count + 1);
      return Arrays.copyOfRange(source, from, from + count);
    }
    byte[] block = new byte[blockLength(random, choice == 5 ? 4096 : 8)];
    if (choice == 5) {
      Arrays.fill(block, random.nextBoolean() ? anyByte(random) : 0);
    } else {
      for (int i = 0; i < block.length; i++) {
        block[i] = anyByte(random);
      }
    }
    return block;
  }

  /** From 1 to {@code limit}, or 0 if that is 0. Each doubling is less likely than the last. */
  private static int blockLength(RandomGenerator random, int limit) {
    int bound = 4 << Long.numberOfTrailingZeros(random.nextLong() | 1 << 12);
    return limit == 0 ? 0 : 1 + random.nextInt(Math.min(bound * (1 + random.nextInt(2)), limit));
  }
}
