package faultline.model;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line that may be at fault.
 *
 * @param source its text; null if the file cannot be read
 * @param condition under which the program crashes, in the source's names where they are known
 * @param evidence one clause for each reason
 * @param guard null if none was tested here
 * @param path from the input, through this line, to the crash
 */
public record Cause(
    Place place,
    @Nullable String source,
    String condition,
    List<String> evidence,
    @Nullable Guard guard,
    Flow path) {
  /**
   * What came of ending each run in which the condition held at this line.
   *
   * @param variants the crashing inputs that were tried
   * @param valid the user's valid inputs that were tried; with none, over-rejection is unchecked
   * @param patch the guard as a file for {@code patch -p1} in the source root, if C can say it
   */
  public record Guard(int stopped, int variants, int changed, int valid, @Nullable Path patch) {
    public String describe() {
      String stops = "a guard here stops %d of %d crashing variants".formatted(stopped, variants);
      return valid == 0
          ? stops + "; with no valid inputs, over-rejection is unchecked"
          : stops + " and changes %d of %d valid runs".formatted(changed, valid);
    }
  }

  /** The input's bytes that a value comes from, and the lines that it passes. */
  public record Flow(List<Bytes> input, List<Place> places) {}

  /** Offsets in the input, both included. */
  public record Bytes(int first, int last) {
    @Override
    public String toString() {
      return first == last ? Integer.toString(first) : first + "-" + last;
    }
  }
}
