package faultline.options.machine;

import faultline.model.Option.Argument;
import faultline.model.Option.Attachment;
import faultline.program.Instruction;
import faultline.program.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a program did with one command line. A <i>site</i> is an instruction together with the calls
 * that led to it, so a helper's {@code strcmp} is another site for each caller. Times are in
 * instructions. Words are numbered from 0, without the program's name.
 *
 * @param writes to variables and the heap, from the first look at the command line on
 * @param outputs the sites that printed, in order
 * @param printed the text, with what is not known left out
 * @param lastTouch when one of the words under study was last compared or used
 * @param longestGap the longest time between two such touches, up to the last by a parser
 */
public record Run(
    List<String> words,
    List<Touch> touches,
    List<Declared> declared,
    Map<Target, Write> writes,
    Map<Long, Trail> outputs,
    String printed,
    Ending ending,
    long lastTouch,
    long longestGap) {

  /**
   * Something that the program did to a word, from {@code position} on.
   *
   * @param outputs how many sites had printed by then
   */
  public record Touch(long site, Instruction at, int word, int position, Use use, int outputs) {}

  /** What a touch consists of. */
  public sealed interface Use {}

  /**
   * Compared for equality with a string or, if {@code single}, with a character.
   *
   * @param source the rest of the string that a single character was taken from, or empty
   */
  public record Compared(String token, boolean single, String source) implements Use {}

  /** Searched for a string, which could be anywhere. */
  public record Searched(String token) implements Use {}

  /** Compared by order, as a generated scanner does to pick out {@code letter} or a neighbour. */
  public record Sifted(char letter) implements Use {}

  /** Tested in another way, as by isdigit. */
  public record Tested() implements Use {}

  /** Read as a number, by the library unless it is a single {@code digit}. */
  public record Converted(boolean real, boolean digit) implements Use {}

  /** The number read from it was compared with a constant. */
  public record Bounded(long bound) implements Use {}

  /** Opened as a file. */
  public record Opened(boolean forWriting) implements Use {}

  /** Stored for later, as a pointer or a copy. See {@link Target#variable}. */
  public record Kept(Target variable) implements Use {}

  /**
   * One name in a table that was handed to a library's parser, such as getopt.
   *
   * @param key equal for the names that the program cannot tell apart
   * @param listed whether the library's own help text shows it
   */
  public record Declared(
      String name,
      Argument argument,
      Attachment attachment,
      long key,
      boolean listed,
      Instruction at) {}

  /**
   * Where a site wrote.
   *
   * @param owner an alloca or a global's address; null on the heap
   */
  public record Target(long site, @Nullable Operand owner, long offset) {
    /** The same for all sites, except on the heap, where only they tell variables apart. */
    public Target variable() {
      return owner == null ? this : new Target(0, owner, offset);
    }
  }

  /** An instruction, and the call that it is in. */
  public record Trail(Instruction at, @Nullable Trail caller) {
    /** From the outermost call to the instruction itself. */
    public List<Instruction> calls() {
      List<Instruction> calls = new ArrayList<>();
      for (Trail trail = this; trail != null; trail = trail.caller) {
        calls.add(trail.at);
      }
      return calls.reversed();
    }
  }

  /** What a variable got of the command line. */
  public enum Holding {
    NOTHING,
    TEXT,
    NUMBER
  }

  /**
   * The writes to one target.
   *
   * @param address how the code names the target; null where a library chose it
   * @param value the last one; the same for all pointers to the stack and heap
   * @param until when the variable went out of scope
   */
  public record Write(
      Trail trail,
      @Nullable Operand address,
      long value,
      Holding holding,
      int count,
      long first,
      long last,
      long until) {}

  /** Why a run is over. */
  public sealed interface Ending {}

  /** The program ended. */
  public record Exited(long site, boolean failed) implements Ending {}

  /** It began to read its input. */
  public record Working() implements Ending {}

  /** It took no more interest in the command line. */
  public record Idle() implements Ending {}

  public boolean failed() {
    return ending instanceof Exited exited && exited.failed();
  }

  public List<Touch> touchesOf(int word) {
    return touches.stream().filter(touch -> touch.word == word).toList();
  }

  /** The sites that touched a word. */
  public Set<Long> sitesOn(int word) {
    return Set.copyOf(touchesOf(word).stream().map(Touch::site).toList());
  }
}
