package faultline.trace;

import faultline.instrument.Point;
import faultline.libc.Quantity.Note;
import faultline.program.Code;
import faultline.program.Instruction;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one run did, as {@link Step}s that name the steps they depend on. Slices, input taint
 * and symbolic terms are all read from it. A step takes about 23 bytes.
 */
public final class History {
  static final int NONE = -1;

  // The columns of a step. What LEFT and RIGHT hold depends on its role; Step says what.
  private static final int CODE = 0;
  private static final int LEFT = 1;
  private static final int RIGHT = 2;
  private static final int VALUE = 3;

  // Of a stretch of steps with the same controlling step and frame.
  private static final int START = 0;
  private static final int CONTROL = 1;
  private static final int FRAME = 2;

  // Of an item in a list. A list is its items, the last with MORE unset.
  private static final int STEP = 0;
  private static final int LENGTH = 1;
  private static final int ADDRESS = 2;
  private static final int MORE = 1 << 31;

  /** Past these, what memory held is taken as unknown. */
  private static final int MOST_PIECES = 4096;

  private static final int MOST_ITEMS = 12 << 20;

  final List<Op> ops = new ArrayList<>();
  final Shadow memory = new Shadow();
  final Long2ObjectOpenHashMap<HeapBlock> blocks = new Long2ObjectOpenHashMap<>();
  Map<Note, Long> lastNotes = Map.of();

  private final Table steps = new Table(5);
  private final Table stretches = new Table(3);
  private final Table items = new Table(4);
  private int control = NONE - 1;
  private int frame = NONE;

  History() {}

  /** The run that {@code recording} holds, from one event on. What came earlier is unknown. */
  public static History replay(Recording recording, Code code, long first) throws IOException {
    return new Replay(code).run(recording.cursor(first));
  }

  public int size() {
    return steps.size();
  }

  public Step step(int time) {
    return new Step(this, time);
  }

  /** In a run that crashed, the instruction or the call that did. */
  public Step last() {
    return step(size() - 1);
  }

  /** What was noted for the last step, if that is a library call. */
  public Map<Note, Long> lastNotes() {
    return lastNotes;
  }

  /** The latest block at this address. */
  public Optional<HeapBlock> block(long address) {
    return Optional.ofNullable(blocks.get(address));
  }

  /** The latest at each address, oldest first. */
  public Stream<HeapBlock> blocks() {
    return blocks.values().stream().sorted(Comparator.comparing(HeapBlock::allocation));
  }

  /** What last wrote these bytes, when the run ended. */
  public List<Piece> writers(long address, int length) {
    return pieces(readMemory(address, length, NONE));
  }

  /** The steps of the instructions that pass a test, in order. One pass over the whole run. */
  public Stream<Step> stepsOf(Predicate<Instruction> test) {
    return stepsOf(test, IntStream.range(0, size()));
  }

  /** The same from the end, going only as far as is asked for. */
  public Stream<Step> latestOf(Predicate<Instruction> test) {
    return stepsOf(test, IntStream.range(0, size()).map(back -> size() - 1 - back));
  }

  private Stream<Step> stepsOf(Predicate<Instruction> test, IntStream times) {
    boolean[] wanted = new boolean[ops.size()];
    ops.forEach(op -> wanted[op.id] = test.test(op.instruction));
    return times
        .filter(time -> wanted[steps.get(time, CODE) >>> Point.SLOT_BITS])
        .mapToObj(this::step);
  }

  /** The latest step of each instruction that has any. One pass over the whole run. */
  public Map<Instruction, Step> latestSteps() {
    int[] last = new int[ops.size()];
    Arrays.fill(last, NONE);
    for (int time = 0; time < size(); time++) {
      last[steps.get(time, CODE) >>> Point.SLOT_BITS] = time;
    }
    return ops.stream()
        .filter(op -> last[op.id] != NONE)
        .collect(Collectors.toMap(op -> op.instruction, op -> step(last[op.id])));
  }

  /** For each of these steps, how often the run came to its point again afterwards. */
  public Map<Step, Integer> repeatsAfter(Collection<Step> some) {
    Map<Step, Integer> repeats = new HashMap<>();
    int[] counts = new int[ops.size() << Point.SLOT_BITS];
    int time = size() - 1;
    for (Step step : some.stream().sorted(Comparator.reverseOrder()).toList()) {
      for (; time > step.time(); time--) {
        counts[steps.get(time, CODE)]++;
      }
      repeats.put(step, counts[steps.get(step.time(), CODE)]);
    }
    return repeats;
  }

  /** From the next step on. */
  void enter(int newControl, int newFrame) {
    if (newControl != control || newFrame != frame) {
      control = newControl;
      frame = newFrame;
      int last = stretches.size() - 1;
      int row = last >= 0 && stretches.get(last, START) == size() ? last : stretches.add();
      stretches.set(row, START, size());
      stretches.set(row, CONTROL, control);
      stretches.set(row, FRAME, frame);
    }
  }

  int add(Op op, int slot, long value, int left, int right) {
    int time = steps.add();
    steps.set(time, CODE, op.id << Point.SLOT_BITS | slot);
    steps.set(time, LEFT, left);
    steps.set(time, RIGHT, right);
    steps.setLong(time, VALUE, value);
    return time;
  }

  /** Adds to a list, which must be the newest or {@link #NONE}. Lists go by numbers below that. */
  int append(int list, int step, long address, int length) {
    if (list != NONE) {
      int previous = items.size() - 1;
      items.set(previous, LENGTH, items.get(previous, LENGTH) | MORE);
    }
    int row = items.add();
    items.set(row, STEP, step);
    items.set(row, LENGTH, length);
    items.setLong(row, ADDRESS, address);
    return list == NONE ? NONE - 1 - row : list;
  }

  /** Adds the writers of a range to a list. */
  int readMemory(long address, long length, int list) {
    int size = Math.clamp(length, 0, Shadow.LONGEST);
    int most = items.size() < MOST_ITEMS ? MOST_PIECES : 0;
    for (int done = 0, pieces = 0; done < size && pieces < most; pieces++) {
      int run = memory.run(address + done, size - done);
      list = append(list, memory.writer(address + done), address + done, run);
      done += run;
    }
    return list;
  }

  /** Those of a list's items that have a step. */
  List<Piece> pieces(int list) {
    List<Piece> pieces = new ArrayList<>();
    for (int row : rows(list)) {
      if (items.get(row, STEP) != NONE) {
        int length = items.get(row, LENGTH) & ~MORE;
        pieces.add(new Piece(step(items.get(row, STEP)), items.getLong(row, ADDRESS), length));
      }
    }
    return pieces;
  }

  long firstAddress(int list) {
    return list == NONE ? 0 : items.getLong(NONE - 1 - list, ADDRESS);
  }

  int item(int list, int index) {
    return items.get(NONE - 1 - list + index, STEP);
  }

  private IntArrayList rows(int list) {
    IntArrayList rows = new IntArrayList();
    boolean more = list != NONE;
    for (int row = NONE - 1 - list; more; row++) {
      rows.add(row);
      more = (items.get(row, LENGTH) & MORE) != 0;
    }
    return rows;
  }

  @Nullable Step stepIfAny(int time) {
    return time < 0 ? null : step(time);
  }

  Op op(int time) {
    return ops.get(steps.get(time, CODE) >>> Point.SLOT_BITS);
  }

  int slot(int time) {
    return Point.slotOf(steps.get(time, CODE));
  }

  long value(int time) {
    return steps.getLong(time, VALUE);
  }

  int left(int time) {
    return steps.get(time, LEFT);
  }

  int right(int time) {
    return steps.get(time, RIGHT);
  }

  int control(int time) {
    return stretches.get(stretch(time), CONTROL);
  }

  int frame(int time) {
    return stretches.get(stretch(time), FRAME);
  }

  private int stretch(int time) {
    int low = 0;
    for (int high = stretches.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (stretches.get(middle, START) <= time) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
