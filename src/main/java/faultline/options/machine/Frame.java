package faultline.options.machine;

import faultline.program.Instruction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call of a procedure that is under way. */
final class Frame {
  final Routine routine;
  final List<Value> arguments;

  /** A hash of the calls that led here. */
  final long context;

  /** The versions of what the arguments point to, if it is the C++ library's and was entered. */
  final int @Nullable [] versions;

  private final Run.@Nullable Trail caller;
  private final @Nullable Value[] results;
  private @Nullable Map<Instruction, Integer> guesses;

  /** The place in the routine's code. */
  int next;

  long ended = Long.MAX_VALUE;

  Frame(
      Routine routine,
      List<Value> arguments,
      long context,
      Run.@Nullable Trail caller,
      int @Nullable [] versions) {
    this.caller = caller;
    this.routine = routine;
    this.arguments = arguments;
    this.context = context;
    this.versions = versions;
    results = new Value[routine.code.length];
  }

  Frame copy() {
    Frame copy = new Frame(routine, arguments, context, caller, versions);
    System.arraycopy(results, 0, copy.results, 0, results.length);
    copy.guesses = guesses == null ? null : new HashMap<>(guesses);

    copy.next = next;
    return copy;
  }

  Instruction current() {
    return routine.code[next];
  }

  /** Ends at the innermost instruction that the program's author wrote. */
  Run.Trail trail() {
    return routine.standard && caller != null ? caller : new Run.Trail(current(), caller);
  }

  /** See {@link Run}. */
  long site() {
    return Long.rotateLeft((context ^ current().site()) * 0x9e3779b97f4a7c15L, 29);
  }

  Value get(Instruction instruction) {
    Value value = results[instruction.index() - routine.first];
    return value == null ? Value.UNKNOWN : value;
  }

  void set(Instruction instruction, Value value) {
    results[instruction.index() - routine.first] = value;
  }

  /** Counts a guess at the current branch, and returns how many there were before. */
  int countGuess() {
    if (guesses == null) {
      guesses = new HashMap<>();
    }
    return guesses.merge(current(), 1, Integer::sum) - 1;
  }
}
