package faultline.exec;

import faultline.exec.Intervention.Range;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What to watch in the traced variant, laid out as {@code runtime/protocol.h} has it. */
public final class Plan {
  /** The most watches in one plan. */
  public static final int CAPACITY = (1 << 13) - 1;

  private static final int SLOT_BITS = 15;
  private static final int WATCHES = Short.BYTES << SLOT_BITS;
  private static final int WATCH_BYTES = 24;
  private static final int INTERVENTIONS = WATCHES + (CAPACITY + 1) * WATCH_BYTES;
  private static final int INTERVENTION_BYTES = 64;
  static final int BYTES = INTERVENTIONS + Channel.MAX_RUNS * INTERVENTION_BYTES;

  private final List<Watch> watches = new ArrayList<>();
  private final Map<Watch, Integer> numbers = new HashMap<>();
  private final Map<Watch, Integer> marks;

  public Plan(Collection<Watch> watches) {
    this(watches, Map.of());
  }

  /** With the occurrence of some watches, from 1, that {@link Observation#then} is to give. */
  public Plan(Collection<Watch> watches, Map<Watch, Integer> marks) {
    watches.forEach(this::add);
    this.marks = Map.copyOf(marks);
    if (this.watches.size() > CAPACITY) {
      throw new IllegalArgumentException("too many watches: " + this.watches.size());
    }
  }

  private void add(Watch watch) {
    if (watch.minus() != null) {
      add(watch.minus());
    }
    if (numbers.putIfAbsent(watch, watches.size() + 1) == null) {
      watches.add(watch);
    }
  }

  public int size() {
    return watches.size();
  }

  /** From 1; 0 if it is not in the plan. */
  public int number(@Nullable Watch watch) {
    return watch == null ? 0 : numbers.getOrDefault(watch, 0);
  }

  void writeWatches(ByteBuffer memory) {
    memory.put(0, new byte[WATCHES]);
    // Each goes to the head of its point's chain. So backwards, for the first to be seen first.
    for (int number = watches.size(); number > 0; number--) {
      Watch watch = watches.get(number - 1);
      long point = watch.point().id();
      int slot = slotFor(point, memory);
      memory.position(WATCHES + number * WATCH_BYTES);
      memory.putLong(point).putInt(marks.getOrDefault(watch, 0));
      memory.putShort(memory.getShort(slot)).putShort((short) number(watch.minus()));
      memory.put((byte) watch.point().shape().bits()).put((byte) (watch.signed() ? 1 : 0));
      memory.putShort(slot, (short) number);
    }
  }

  private static int slotFor(long point, ByteBuffer memory) {
    int slot = (int) ((point * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - SLOT_BITS)) * Short.BYTES;
    while (memory.getShort(slot) != 0
        && memory.getLong(WATCHES + memory.getShort(slot) * WATCH_BYTES) != point) {
      slot = (slot + Short.BYTES) % WATCHES;
    }
    return slot;
  }

  void write(ByteBuffer memory, int run, Intervention intervention) {
    int start = INTERVENTIONS + run * INTERVENTION_BYTES;
    memory.put(start, new byte[INTERVENTION_BYTES]).position(start);
    switch (intervention) {
      case Intervention.None() -> {}
      case Intervention.Alteration(Watch watch, int occurrence, long value) ->
          memory.putInt(number(watch)).putInt(occurrence).putLong(value);
      case Intervention.Guard(Range range, var also) -> {
        write(memory.position(start + 2 * Long.BYTES), range);
        if (also != null) {
          write(memory, also);
        }
      }
    }
  }

  private void write(ByteBuffer memory, Range range) {
    memory.putLong(number(range.watch())).putLong(range.least()).putLong(range.most());
  }
}
