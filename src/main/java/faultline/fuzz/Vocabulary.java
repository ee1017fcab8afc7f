package faultline.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import faultline.commandline.CommandLine;
import faultline.commandline.Part.Use;
import faultline.commandline.Values;
import faultline.exec.Comparison;
import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.model.Option;
import faultline.model.TestCase;
import faultline.model.ValueType;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds the words that an option accepts, by giving it nonsense and logging what the program
 * compares that with. This sees what no analysis does: tables that are filled at run time, and
 * names that come from the input.
 *
 * @param comparing the comparing variant, from main
 */
record Vocabulary(Executor comparing, Values values, Runner runner) {
  /** What is compared with both cannot be a letter that happens to be in the input. */
  private static final List<String> NONSENSE = List.of("qzj7", "jxq5");

  static boolean takesWords(Option option) {
    return option.type() instanceof ValueType.Text || option.type() instanceof ValueType.Choice;
  }

  /** Returns the words that are new. {@code around} gives the command line for a use. */
  List<String> learn(Option option, Function<Use, CommandLine> around, Entry entry)
      throws IOException {
    if (!takesWords(option)) {
      return List.of();
    }
    Set<String> words = comparedWith(NONSENSE.getFirst(), option, around, entry);
    if (!words.isEmpty()) {
      words.retainAll(comparedWith(NONSENSE.getLast(), option, around, entry));
    }
    return words.stream().filter(word -> values.remember(option, word)).toList();
  }

  private Set<String> comparedWith(
      String nonsense, Option option, Function<Use, CommandLine> around, Entry entry)
      throws IOException {
    TestCase input =
        new TestCase(around.apply(Use.of(option, nonsense)).arguments(), entry.input().bytes());
    Meter meter = runner.meter();
    Execution run =
        meter.run(comparing, List.of(input), 4 * runner.fuelFor(entry), Tracing.NEVER).getFirst();
    List<Comparison> log = run.comparisons();
    meter.add(Costs.of(run) + Costs.ofLogging(run.cost(), log.size()));
    Set<String> words = new LinkedHashSet<>();
    for (Comparison it : log) {
      wanted(it.kind(), it.left(), it.right(), nonsense).ifPresent(words::add);
      wanted(it.kind(), it.right(), it.left(), nonsense).ifPresent(words::add);
    }
    return words;
  }

  private static Optional<String> wanted(
      Comparison.Kind kind, byte[] seen, byte[] other, String nonsense) {
    String text = textOf(seen);
    String word = textOf(other);
    boolean isOurs =
        switch (kind) {
          case BYTES -> !text.isEmpty() && nonsense.startsWith(text);
          case EQUALITY -> text.equals(nonsense.substring(0, 1)) && word.length() == 1;
          case ORDER -> false;
        };
    return isOurs && !word.isEmpty() ? Optional.of(word) : Optional.empty();
  }

  /** Up to the first zero, which also makes a letter of a little-endian integer. */
  private static String textOf(byte[] operand) {
    int length = 0;
    while (length < operand.length && operand[length] != 0) {
      length++;
    }
    return new String(operand, 0, length, ISO_8859_1);
  }
}
