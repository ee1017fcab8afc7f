package faultline.explain;

import faultline.exec.Plan;
import faultline.exec.TracedExecutor.Trial;
import faultline.explain.Lab.Verdict;
import faultline.model.Arguments;
import faultline.model.TestCase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Finds the options of a command line without which its crash goes away. */
final class NeededOptions {
  private static final int MOST_TRIED = 24;

  private NeededOptions() {}

  /** Each as it was typed, without a value that stands apart. */
  static List<String> of(TestCase input, Lab lab) throws IOException {
    List<String> words = input.arguments().words();
    List<String> needed = new ArrayList<>();
    for (int i = 0, tried = 0;
        i < words.size() && !words.get(i).equals("--") && tried < MOST_TRIED;
        i++) {
      if (isOption(words.get(i))) {
        tried++;
        // Whether the next word is its value is not known, so it is left out both ways.
        boolean mayHaveValue =
            i + 1 < words.size()
                && !isOption(words.get(i + 1))
                && !words.get(i + 1).contains(Arguments.INPUT);
        if (!crashesWithout(input, i, 1, lab)
            && !(mayHaveValue && crashesWithout(input, i, 2, lab))) {
          needed.add(words.get(i));
        }
      }
    }
    return needed;
  }

  private static boolean isOption(String word) {
    return word.matches("(?s)-[^\\d].*") && !word.contains(Arguments.INPUT);
  }

  private static boolean crashesWithout(TestCase input, int first, int count, Lab lab)
      throws IOException {
    List<String> words = new ArrayList<>(input.arguments().words());
    words.subList(first, first + count).clear();
    Trial trial = new Trial(new TestCase(new Arguments(words), input.bytes()));
    return lab.run(new Plan(List.of()), List.of(trial)).getFirst().verdict() == Verdict.CRASHES;
  }
}
