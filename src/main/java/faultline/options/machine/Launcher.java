package faultline.options.machine;

import faultline.program.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Answers what a program would do with a command line. Its start-up is interpreted once for each
 * number of words, up to the first look at one, and every probe goes on from a copy of that state.
 */
public final class Launcher {
  private sealed interface Start {}

  /** At the first look at one of {@code words}, which are still empty. */
  private record Waiting(Machine machine, List<Long> words) implements Start {}

  /** It ended without a look. */
  private record Over(Run run) implements Start {}

  private static final int MOST_ABANDONED = 3;

  private final Interpreter interpreter;
  private final Machine constructed;
  private final Interpreter.Entry entry;
  private final String name;
  private final Map<Integer, Start> starts = new HashMap<>();

  Launcher(Interpreter interpreter, Machine constructed, Interpreter.Entry entry, String name) {
    this.interpreter = interpreter;
    this.constructed = constructed;
    this.entry = entry;
    this.name = name;
  }

  /** Whether the program has had all the steps that it gets. Probes still work. */
  public boolean isSpent() {
    return interpreter.isSpent();
  }

  public Run run(Probe probe) {
    return switch (starts.computeIfAbsent(probe.words().size(), this::start)) {
      case Over(Run run) -> run;
      case Waiting(Machine waiting, List<Long> words) -> {
        Machine machine = waiting.copy(probe);
        for (int word = 0; word < words.size(); word++) {
          String text = probe.words().get(word) + '\0';
          for (int i = 0; i < text.length(); i++) {
            machine
                .memory()
                .store(words.get(word) + i, 1, new Value(text.charAt(i), Tags.letter(word, i)));
          }
        }
        yield interpreter.finish(machine);
      }
    };
  }

  private Start start(int count) {
    Machine machine = constructed.copy(Probe.startUp(count));
    machine.insistent = entry.insistent();
    Memory memory = machine.memory();
    long argv = memory.allocate();
    memory.storeWord(argv, memory.allocate(name));
    List<Long> words = new ArrayList<>();
    for (long i = 1; i <= count; i++) {
      words.add(memory.allocateSealed());
      memory.storeWord(argv + i * Long.BYTES, words.getLast());
    }
    List<Value> arguments = new ArrayList<>();
    for (Parameter parameter : entry.procedure().parameters()) {
      arguments.add(
          Value.of(
              switch (parameter.index() - entry.argc()) {
                case 0 -> count + 1;
                case 1 -> argv;
                default -> parameter.shape().isPointer() ? memory.allocate() : 0;
              }));
    }
    machine.enter(entry.procedure(), arguments);
    for (int abandoned = 0; ; abandoned++) {
      try {
        Run run = interpreter.finish(machine);
        int slow = outermostWithout(machine.frames(), argv);
        if (!(run.ending() instanceof Run.Idle) || slow < 0 || abandoned == MOST_ABANDONED) {
          return new Over(run);
        }
        machine.abandon(slow);
        machine = machine.copy(Probe.startUp(count));
      } catch (Memory.Sealed _) {
        return new Waiting(machine, words);
      }
    }
  }

  /** The first call that was not given {@code argv}, and so is not the parser; or -1. */
  private static int outermostWithout(List<Frame> frames, long argv) {
    for (int depth = 1; depth < frames.size(); depth++) {
      if (frames.get(depth).arguments.stream()
          .noneMatch(value -> Memory.region(value.bits()) == Memory.region(argv))) {
        return depth;
      }
    }
    return -1;
  }
}
