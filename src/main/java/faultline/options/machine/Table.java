package faultline.options.machine;

import faultline.model.Option.Argument;
import faultline.model.Option.Attachment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that a program hands to a library's parser. It is only given words that the analysis
 * made up, so it knows nothing of abbreviations or clusters.
 *
 * @param <T> what the library keeps for each
 */
final class Table<T> {
  /** Longer tables have lost their end to an unknown value. */
  static final int LONGEST = 4096;

  /**
   * What a word turned out to be.
   *
   * @param value the address of its value, or 0
   * @param words how many it takes up
   */
  record Match<T>(T entry, long value, int words) {}

  private record Row<T>(String name, Argument argument, T entry) {}

  private final Call call;
  private final List<Row<T>> rows = new ArrayList<>();

  Table(Call call) {
    this.call = call;
  }

  /** Adds {@code -c}, if that can be typed. */
  void addLetter(long c, Argument argument, boolean listed, long key, T entry) {
    if (c > ' ' && c < Byte.MAX_VALUE && c != '-') {
      add("-" + (char) c, argument, listed, key, entry);
    }
  }

  /** See {@link Run.Declared}. */
  void add(String name, Argument argument, boolean listed, long key, T entry) {
    Attachment attachment =
        argument != Argument.OPTIONAL
            ? Attachment.NEXT_WORD
            : name.length() == 2 ? Attachment.JOINED : Attachment.EQUALS;
    rows.add(new Row<>(name, argument, entry));
    Observer observer = call.observer();
    observer
        .recorder()
        .declare(
            new Run.Declared(name, argument, attachment, key, listed, observer.ownInstruction()));
  }

  /** The address of a word of {@code argv}, which is hereby looked at. */
  long word(long argv, long index) {
    long word = call.memory().word(argv + index * Long.BYTES);
    call.memory().text(word);
    long tag = call.memory().tag(word);
    if (Tags.isLetter(tag)) {
      call.observer().recorder().taken(Tags.word(tag));
    }
    return word;
  }

  /** Whether a word is an option at all, known or not. */
  boolean isOption(long word) {
    String text = call.memory().text(word);
    return text.length() > 1 && text.startsWith("-");
  }

  /** Null if the word is no option of this table, or lacks its value. */
  @Nullable Match<T> match(long argv, long index, long count) {
    long word = word(argv, index);
    String text = call.memory().text(word);
    for (Row<T> row : rows) {
      if (text.equals(row.name)) {
        if (row.argument != Argument.REQUIRED) {
          return new Match<>(row.entry, 0, 1);
        }
        return index + 1 < count ? new Match<>(row.entry, word(argv, index + 1), 2) : null;
      }
    }
    for (Row<T> row : rows) {
      String lead = row.name.length() == 2 ? row.name : row.name + "=";
      if (row.argument != Argument.NONE && text.startsWith(lead)) {
        return new Match<>(row.entry, word + lead.length(), 1);
      }
    }
    return null;
  }

  /** Ends the program as the library would after its own help, or its own complaint. */
  Value exit(String reason, boolean failed) {
    long site = call.observer().site() + reason.hashCode();
    call.observer().print(site, "");
    throw new Machine.Stop(new Run.Exited(site, failed));
  }
}
