package faultline.options.machine;

import faultline.options.machine.Run.Use;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Operand;
import faultline.program.Relation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks out of a {@link Machine}'s steps those that concern the command line, and records them. */
final class Observer {
  /** Stands for every pointer to the stack or heap, whose numbers differ from run to run. */
  private static final long SOME_POINTER = Long.MIN_VALUE;

  private final Memory memory;
  private final List<Frame> frames;
  private final Recorder recorder;

  Observer(Memory memory, List<Frame> frames, Recorder recorder) {
    this.memory = memory;
    this.frames = frames;
    this.recorder = recorder;
  }

  Recorder recorder() {
    return recorder;
  }

  long site() {
    return frames.getLast().site();
  }

  /** Records a use of the string at {@code address}, if that is part of the command line. */
  void used(long address, Use use) {
    used(address, use, 0);
  }

  /** The same for one {@code step} of a library call that has several, each a site of its own. */
  void used(long address, Use use, int step) {
    long tag = memory.tag(address);
    if (Tags.isLetter(tag)) {
      recorder.touch(site() + step, ownInstruction(), tag, use);
    }
  }

  void touch(long tag, Use use) {
    recorder.touch(site(), ownInstruction(), tag, use);
  }

  void compared(Value a, Value b, Relation relation) {
    if (Tags.isLetter(a.tag()) && b.tag() == Tags.PLAIN && !relation.isEquality()) {
      ordered(a.tag(), b.bits(), relation);
    } else if (Tags.isLetter(a.tag()) || Tags.isDerived(a.tag())) {
      comparedWith(a.tag(), b, relation.isEquality());
    } else if (Tags.isLetter(b.tag()) || Tags.isDerived(b.tag())) {
      comparedWith(b.tag(), a, relation.isEquality());
    }
  }

  /** A test for the word's end, for a class of characters, or for one among several letters. */
  private void ordered(long tag, long bound, Relation relation) {
    long firstAbove = relation.holds(0) == relation.holds(1) ? bound : bound + 1;
    boolean ofClass = (firstAbove == bound ? "0Aa" : "9Zz").indexOf((int) bound) >= 0;
    if (firstAbove == 1) {
      touch(tag, new Run.Compared("", true, ""));
    } else if (ofClass || bound <= '!' || bound >= '~') {
      touch(tag, new Run.Tested());
    } else {
      for (long letter = bound - 1; letter <= bound + 1; letter++) {
        touch(tag, new Run.Sifted((char) letter));
      }
    }
  }

  private void comparedWith(long tag, Value other, boolean forEquality) {
    if (!other.isKnown() || Tags.isLetter(other.tag()) || Tags.isDerived(other.tag())) {
      return;
    }
    if (Tags.isDerived(tag)) {
      if (Tags.isNumber(tag) && !frames.getLast().routine.standard) {
        touch(tag, new Run.Bounded(other.bits()));
      }
    } else if (forEquality && other.bits() >= 0 && other.bits() <= Byte.MAX_VALUE) {
      String source = memory.text(Tags.source(other.tag()));
      String token = other.bits() == 0 ? "" : Character.toString((int) other.bits());
      touch(
          tag,
          new Run.Compared(
              token, true, source.regionMatches(true, 0, token, 0, token.length()) ? source : ""));
    } else {
      touch(tag, new Run.Tested());
    }
  }

  /** Records that two strings were compared. */
  void comparedTexts(long a, long b) {
    boolean first = Tags.isLetter(memory.tag(a));
    if (first != Tags.isLetter(memory.tag(b))) {
      used(first ? a : b, new Run.Compared(memory.text(first ? b : a), false, ""));
    }
  }

  void print(String text) {
    print(site(), text);
  }

  void print(long site, String text) {
    recorder.print(site, frames.getLast(), text);
  }

  /**
   * Records that the current instruction put {@code value} at {@code address}.
   *
   * @param operand how it names that address; null where a library chose it
   */
  void wrote(long address, @Nullable Operand operand, Value value) {
    Frame frame = frames.getLast();
    if (frame.routine.standard) {
      return;
    }
    Operand owner = memory.owner(address);
    Frame scope = null;
    if (owner instanceof Instruction slot) {
      if (slot.detail() instanceof Detail.Slot(_, var variable, _) && variable == null) {
        return;
      }
      scope = scopeOf(slot);
    }
    Run.Target target = new Run.Target(site(), owner, Memory.offset(address));
    long origin = Tags.derived(value.tag());
    long pointee = value.isKnown() ? memory.tag(value.bits()) : Tags.UNKNOWN;
    if (Tags.isLetter(pointee)) {
      origin = pointee;
      touch(pointee, new Run.Kept(target.variable()));
    }
    recorder.write(
        target,
        frame,
        operand,
        scope,
        Memory.isAllocated(value.bits()) ? SOME_POINTER : value.bits(),
        origin);
  }

  /** The versions of what the arguments of a library call point to. */
  int[] before(List<Value> arguments) {
    int[] versions = new int[arguments.size()];
    for (int i = 0; i < versions.length; i++) {
      versions[i] = memory.version(arguments.get(i).bits());
    }
    return versions;
  }

  /** Records what a library call changed through its arguments as writes by the call itself. */
  void after(List<Value> arguments, int[] versions) {
    List<Operand> operands = frames.getLast().current().arguments();
    for (int i = 0; i < Math.min(versions.length, operands.size()); i++) {
      long address = arguments.get(i).bits();
      if (memory.version(address) != versions[i]) {
        boolean isCopy = Tags.isLetter(memory.tag(address));
        wrote(
            address,
            operands.get(i),
            isCopy ? Value.of(address) : memory.load(address, Long.BYTES));
      }
    }
  }

  /** The innermost instruction under way that the program's author wrote. */
  Instruction ownInstruction() {
    return frames.getLast().trail().at();
  }

  private @Nullable Frame scopeOf(Instruction slot) {
    for (int i = frames.size() - 1; i >= 0; i--) {
      if (frames.get(i).routine.procedure.equals(slot.procedure())) {
        return frames.get(i);
      }
    }
    return null;
  }
}
