package faultline.options.code;

import faultline.model.ValueType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Gathers what a program does with an option's value, and concludes its type from that. */
public final class Clues {
  /** Unlike a separator, or the {@code -} that stands for standard input. */
  private static final Pattern WORD = Pattern.compile("\\w[\\w.+-]{0,63}");

  private static final int MOST_BOUNDS = 16;

  /** With fewer, the words are special cases of a number, such as {@code max}. */
  private static final int WORDS_THAT_OUTWEIGH_A_NUMBER = 3;

  private final SortedSet<Long> bounds = new TreeSet<>();
  private final Set<String> words = new LinkedHashSet<>();
  private boolean whole;
  private boolean real;
  private boolean read;
  private boolean written;

  public void converted(boolean toReal) {
    real |= toReal;
    whole |= !toReal;
  }

  public void bounded(long bound) {
    if (bounds.size() < MOST_BOUNDS) {
      bounds.add(bound);
    }
  }

  public void compared(String word) {
    if (WORD.matcher(word).matches()) {
      words.add(word);
    }
  }

  public void opened(boolean forWriting) {
    written |= forWriting;
    read |= !forWriting;
  }

  public boolean isNumber() {
    return whole || real;
  }

  public ValueType type() {
    if (written || read) {
      return written ? new ValueType.OutputFile() : new ValueType.InputFile();
    }
    boolean number =
        isNumber()
            && words.stream().filter(word -> word.length() > 1).count()
                < WORDS_THAT_OUTWEIGH_A_NUMBER;
    if (number) {
      return real ? new ValueType.Real() : new ValueType.Whole(List.copyOf(bounds));
    }
    return words.isEmpty() ? new ValueType.Text() : new ValueType.Choice(List.copyOf(words));
  }
}
