package faultline.options.machine;

import faultline.program.Constant;
import faultline.program.Global;
import faultline.program.Operand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The interpreted program's memory: a region for each variable and allocation, with a tag on every
 * byte. An address is a region's number and then 32 bits of offset. Nothing here fails: what lies
 * outside every region reads as unknown and ignores writes. Copies share regions until one writes.
 */
final class Memory {
  /** Thrown at a look at the command line before there is one. */
  static final class Sealed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Sealed() {
      super(null, null, false, false);
    }
  }

  private static final int LONGEST_TEXT = 1 << 15;

  /** Regions up to this number hold symbols, and have the same number in every run. */
  private static final int FIRST_ALLOCATED = 1 << 24;

  /** In bytes of the analysis's own memory, for one run. */
  private static final long MOST_GROWTH = 1 << 27;

  /** Copying this many bytes takes about as long as an instruction does. */
  private static final int BYTES_PER_STEP = 16;

  private final Symbols symbols;
  private final List<@Nullable Region> statics;
  private final List<@Nullable Region> allocated;
  private Object identity = new Object();
  private long grown;
  private long handled;

  Memory(Symbols symbols) {
    this(symbols, new ArrayList<>(), new ArrayList<>());
  }

  private Memory(
      Symbols symbols, List<@Nullable Region> statics, List<@Nullable Region> allocated) {
    this.symbols = symbols;
    this.statics = statics;
    this.allocated = allocated;
  }

  Memory copy() {
    identity = new Object();
    return new Memory(symbols, new ArrayList<>(statics), new ArrayList<>(allocated));
  }

  /** Whether it has grown by too much since it was copied. */
  boolean isFull() {
    return grown > MOST_GROWTH;
  }

  /** What its fills, moves and strings have cost since it was copied, in instructions. */
  long bulkSteps() {
    return handled / BYTES_PER_STEP;
  }

  static long address(int region) {
    return (long) region << Integer.SIZE;
  }

  static int region(long address) {
    return (int) (address >>> Integer.SIZE);
  }

  static long offset(long address) {
    return Integer.toUnsignedLong((int) address);
  }

  static boolean isAllocated(long address) {
    return region(address) >= FIRST_ALLOCATED;
  }

  /** A block of zeros on the heap. */
  long allocate() {
    return allocate(null, Tags.PLAIN);
  }

  /** {@code blank} is the tag of the bytes that have not been written. */
  long allocate(@Nullable Operand owner, long blank) {
    return add(new Region(owner, blank, identity));
  }

  long allocate(String text) {
    long address = allocate();
    write(address, text);
    return address;
  }

  /** A block that throws {@link Sealed} when read, until it is first written. */
  long allocateSealed() {
    Region region = new Region(null, Tags.PLAIN, new Object());
    region.sealed = true;
    return add(region);
  }

  private long add(Region region) {
    allocated.add(region);
    return address(FIRST_ALLOCATED + allocated.size() - 1);
  }

  void release(long address) {
    Region region = allocated.set(region(address) - FIRST_ALLOCATED, null);
    grown -= region == null ? 0 : region.weight();
  }

  /** The global's address or the alloca that {@code address} lies in; null on the heap. */
  @Nullable Operand owner(long address) {
    Region region = find(address);
    return region == null ? null : region.owner;
  }

  /** A number that changes with each write to the region. */
  int version(long address) {
    Region region = find(address);
    return region == null ? 0 : region.version;
  }

  /** Of one byte. Looking at it does not count as reading. */
  long tag(long address) {
    Region region = find(address);
    return region == null ? Tags.UNKNOWN : region.tag(offset(address));
  }

  Value load(long address, int size) {
    Region region = readable(address);
    if (region == null || size > Long.BYTES) {
      return Value.UNKNOWN;
    }
    long offset = offset(address);
    long bits = 0;
    long tag = region.tag(offset);
    for (int i = size - 1; i >= 0; i--) {
      bits = bits << Byte.SIZE | Byte.toUnsignedLong(region.get(offset + i));
    }
    int spare = Long.SIZE - Byte.SIZE * size;
    return new Value(bits << spare >> spare, tag);
  }

  /** A pointer or a {@code long}, whether it is known or not. */
  long word(long address) {
    return load(address, Long.BYTES).bits();
  }

  int integer(long address) {
    return (int) load(address, Integer.BYTES).bits();
  }

  void store(long address, int size, Value value) {
    Region region = writable(address);
    if (region != null) {
      long before = region.weight();
      region.store(offset(address), size, value);
      grown += region.weight() - before;
    }
  }

  void storeWord(long address, long bits) {
    store(address, Long.BYTES, Value.of(bits));
  }

  void fill(long address, long size, Value value) {
    Region region = writable(address);
    if (region != null) {
      long before = region.weight();
      region.fill(offset(address), size, value);
      charge(region.weight() - before, size);
    }
  }

  /** The two may overlap. */
  void move(long to, long from, long size) {
    Region source = readable(from);
    Region target = source == null ? null : writable(to);
    if (source == null) {
      fill(to, size, Value.UNKNOWN);
    } else if (target != null) {
      long before = target.weight();
      target.move(offset(to), source, offset(from), size);
      charge(target.weight() - before, size);
    }
  }

  private void charge(long growth, long size) {
    grown += growth;
    handled += Math.clamp(size, 0, Region.LONGEST_BULK);
  }

  /** A new block on the heap with the content of an old one. */
  long reallocate(long address) {
    Region old = readable(address);
    if (old == null) {
      return allocate();
    }
    Region copy = old.copyFor(identity, null);
    charge(copy.weight(), copy.weight());
    // Or a buffer that grows a little at a time would be kept at each of its sizes.
    if (old.owner == null && isAllocated(address)) {
      release(address);
    }
    return add(copy);
  }

  /** The C string at {@code address}, up to the first byte that is not known. */
  String text(long address) {
    Region region = readable(address);
    StringBuilder text = new StringBuilder();
    for (long at = offset(address); region != null && text.length() < LONGEST_TEXT; at++) {
      if (region.get(at) == 0 || !Tags.isKnown(region.tag(at))) {
        break;
      }
      text.append((char) Byte.toUnsignedInt(region.get(at)));
    }
    handled += text.length();
    return text.toString();
  }

  /** Writes a C string, one byte for each character. */
  void write(long address, String text) {
    for (int i = 0; i <= text.length(); i++) {
      store(address + i, 1, Value.of(i < text.length() ? text.charAt(i) : 0));
    }
  }

  /** Taking hold of a word counts as looking at it. */
  void requireOpen(long address) {
    readable(address);
  }

  private @Nullable Region readable(long address) {
    Region region = find(address);
    if (region != null && region.sealed) {
      throw new Sealed();
    }
    return region;
  }

  private @Nullable Region writable(long address) {
    Region region = find(address);
    if (region == null) {
      return null;
    }
    if (!region.writer.equals(identity)) {
      region = region.copyFor(identity, region.owner);
      if (isAllocated(address)) {
        allocated.set(region(address) - FIRST_ALLOCATED, region);
      } else {
        statics.set(region(address), region);
      }
    }

    region.version++;
    return region;
  }

  private @Nullable Region find(long address) {
    int number = region(address);
    if (number >= FIRST_ALLOCATED) {
      int index = number - FIRST_ALLOCATED;
      return index < allocated.size() ? allocated.get(index) : null;
    }
    Region known = number >= 0 && number < statics.size() ? statics.get(number) : null;
    return known == null && symbols.isInUse(address) ? materialise(number) : known;
  }

  private Region materialise(int number) {
    Global global = symbols.at(address(number)) instanceof Global it ? it : null;
    Region region =
        global == null
            ? new Region(null, Tags.PLAIN, identity)
            : new Region(
                new Constant.Address(global, 0),
                global.isDefined() ? Tags.PLAIN : Tags.UNKNOWN,
                identity);
    while (statics.size() <= number) {
      statics.add(null);
    }
    statics.set(number, region);
    if (global != null && global.isDefined()) {
      initialise(address(number), global.initialiser());
    }
    return region;
  }

  private void initialise(long address, Constant constant) {
    switch (constant) {
      case Constant.Int(_, int bits) ->
          store(address, Math.ceilDiv(bits, Byte.SIZE), symbols.valueOf(constant));
      case Constant.Address _ -> store(address, Long.BYTES, symbols.valueOf(constant));
      case Constant.Bytes(String bytes) -> {
        for (int i = 0; i < Math.min(bytes.length(), LONGEST_TEXT); i++) {
          store(address + i, 1, Value.of(bytes.charAt(i)));
        }
      }
      case Constant.Aggregate(List<Constant.Element> elements) ->
          elements.forEach(element -> initialise(address + element.offset(), element.value()));
      case Constant.Opaque _ -> store(address, 1, Value.UNKNOWN);
      case Constant.Zero _ -> {}
    }
  }
}
