package faultline.options.machine;

import faultline.options.machine.Run.Declared;
import faultline.options.machine.Run.Holding;
import faultline.options.machine.Run.Target;
import faultline.options.machine.Run.Touch;
import faultline.options.machine.Run.Use;
import faultline.options.machine.Run.Write;
import faultline.program.Instruction;
import faultline.program.Operand;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects one {@link Run}, and keeps its clock. */
final class Recorder {
  private static final int MOST_PRINTED = 1 << 18;

  private static final class Writes {
    private final Run.Trail trail;
    private final @Nullable Operand address;
    private final @Nullable Frame scope;
    private final long first;
    private long last;
    private int count;
    private long value;
    private long origin;

    Writes(Run.Trail trail, @Nullable Operand address, @Nullable Frame scope, long first) {
      this.trail = trail;
      this.address = address;
      this.scope = scope;
      this.first = first;
    }

    Write freeze() {
      Holding holding =
          Tags.isLetter(origin)
              ? Holding.TEXT
              : Tags.isDerived(origin) ? Holding.NUMBER : Holding.NOTHING;
      long until = scope == null ? Long.MAX_VALUE : scope.ended;
      return new Write(trail, address, value, holding, count, first, last, until);
    }
  }

  private final Probe probe;
  private final Set<Touch> touches = new LinkedHashSet<>();
  private final Map<String, Declared> declared = new LinkedHashMap<>();
  private final Map<Target, Writes> writes = new LinkedHashMap<>();
  private final Map<Long, Run.Trail> outputs = new LinkedHashMap<>();
  private final StringBuilder printed = new StringBuilder();
  private long lastTouch;
  private long gap;
  private long longestGap;
  private boolean studied;
  long now;

  Recorder(Probe probe) {
    this.probe = probe;
  }

  /** Whether the program has had long enough to come back to the words under study. */
  boolean isOverdue() {
    // Touches alone must not keep a run alive: an endless loop can make them.
    return now - lastTouch > probe.patience() || now > Probe.LONGEST_RUN;
  }

  /** Whether reading this word's file, or standard input for -1, is the program's real work. */
  boolean isWork(int word) {
    return !probe.studies(word) && (studied || !probe.studies(probe.first()));
  }

  char letter(int word, int position) {
    String text = probe.words().get(word);
    return position < text.length() ? text.charAt(position) : 0;
  }

  /** Notes that a library's parser took the word. */
  void taken(int word) {
    attend(word, true);
  }

  private void attend(int word, boolean parsing) {
    if (probe.studies(word)) {
      studied = true;
      gap = Math.max(gap, now - lastTouch);
      longestGap = parsing ? gap : longestGap;
      lastTouch = now;
    }
  }

  void touch(long site, Instruction at, long tag, Use use) {
    int word = Tags.word(tag);
    attend(
        word,
        use instanceof Run.Compared(String token, _, _)
            && (token.startsWith("-") || letter(word, 0) == '-'));
    touches.add(new Touch(site, at, word, Tags.position(tag), use, outputs.size()));
  }

  void declare(Declared option) {
    declared.putIfAbsent(option.name(), option);
  }

  /** {@code origin} is the tag of the letter that the value points to, or its own if derived. */
  void write(
      Target target,
      Frame frame,
      @Nullable Operand address,
      @Nullable Frame scope,
      long value,
      long origin) {
    Writes all = writes.get(target);
    if (all == null) {
      all = new Writes(frame.trail(), address, scope, now);
      writes.put(target, all);
    }
    all.count++;
    all.last = now;
    all.value = value;
    all.origin = origin;
  }

  void print(long site, Frame frame, String text) {
    outputs.putIfAbsent(site, frame.trail());
    if (printed.length() < MOST_PRINTED) {
      printed.append(text);
    }
  }

  Run finish(Run.Ending ending) {
    Map<Target, Write> frozen = new LinkedHashMap<>();
    writes.forEach((target, all) -> frozen.put(target, all.freeze()));
    return new Run(
        probe.words(),
        new ArrayList<>(touches),
        List.copyOf(declared.values()),
        frozen,
        outputs,
        printed.toString(),
        ending,
        lastTouch,
        longestGap);
  }
}
