package faultline.options.machine;

import faultline.program.BasicBlock;
import faultline.program.Instruction;
import faultline.program.Procedure;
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

  final @Nullable Value[] results;
  private final int firstIndex;
  private @Nullable Map<Instruction, Integer> guesses;
  BasicBlock block;
  int next;
  long ended = Long.MAX_VALUE;

  Frame(Routine routine, List<Value> arguments, long context, int @Nullable [] versions) {
    this.routine = routine;
    this.arguments = arguments;
    this.context = context;
    this.versions = versions;
    Procedure procedure = routine.procedure();
    block = procedure.blocks().getFirst();
    firstIndex = block.instructions().getFirst().index();
    results = new Value[procedure.blocks().getLast().terminator().index() - firstIndex + 1];
  }

  Frame copy() {
    Frame copy = new Frame(routine, arguments, context, versions);
    System.arraycopy(results, 0, copy.results, 0, results.length);
    copy.guesses = guesses == null ? null : new HashMap<>(guesses);
    copy.block = block;
    copy.next = next;
    return copy;
  }

  Instruction current() {
    return block.instructions().get(next);
  }

  /** See {@link Run}. */
  long site() {
    return Long.rotateLeft((context ^ current().site()) * 0x9e3779b97f4a7c15L, 29);
  }

  Value get(Instruction instruction) {
    Value value = results[instruction.index() - firstIndex];
    return value == null ? Value.UNKNOWN : value;
  }

  void set(Instruction instruction, Value value) {
    results[instruction.index() - firstIndex] = value;
  }

  /** Counts a guess at the current branch, and returns how many there were before. */
  int countGuess() {
    if (guesses == null) {
      guesses = new HashMap<>();
    }
    return guesses.merge(current(), 1, Integer::sum) - 1;
  }
}
