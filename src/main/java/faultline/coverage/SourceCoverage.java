package faultline.coverage;

import faultline.model.Place;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What some inputs reach of a project's own source. {@link Census#of} measures it. Each count is of
 * executions, over all inputs.
 *
 * @param crashed how many of the inputs did; they count as far as they came
 * @param stopped likewise, at the limit on time or memory
 * @param files in the order of their paths
 * @param blockers those that guard the most first
 */
public record SourceCoverage(
    int inputs, int crashed, int stopped, List<File> files, List<Blocker> blockers) {

  /** So many of so many. */
  public record Share(int reached, int total) {
    static <T> Share of(Collection<T> items, ToLongFunction<T> count) {
      return new Share(
          (int) items.stream().filter(item -> count.applyAsLong(item) > 0).count(), items.size());
    }

    /** From 0 to 100; 100 of nothing. */
    public double percent() {
      return total == 0 ? 100 : 100.0 * reached / total;
    }
  }

  /**
   * One source file or header.
   *
   * @param path absolute
   * @param lines the count of each line that holds code
   */
  public record File(
      String path,
      SortedMap<Integer, Long> lines,
      List<Branch> branches,
      List<Function> functions) {
    public Share lineShare() {
      return Share.of(lines.values(), count -> count);
    }

    /** Of the branches' ways. */
    public Share branchShare() {
      return Share.of(branches.stream().flatMap(it -> it.ways.stream()).toList(), count -> count);
    }

    public Share functionShare() {
      return Share.of(functions, Function::calls);
    }
  }

  /**
   * A condition or a switch.
   *
   * @param ways the counts of true and false, or of the default and each case
   */
  public record Branch(int line, List<Long> ways) {}

  /**
   * A function.
   *
   * @param symbol its name for the linker
   */
  public record Function(String name, String symbol, int line, long calls) {}

  /**
   * A branch that the inputs reach, with unreached code behind a way that none takes.
   *
   * @param needs the condition for that way, in C
   * @param seen the values that the condition met, such as "version is 1 to 3"
   * @param lines how many unreached ones lie behind it and behind no earlier blocker
   * @param input the index of one that comes here; null if it is passed before the input is read
   */
  public record Blocker(
      Place place,
      String needs,
      List<String> seen,
      int lines,
      long visits,
      @Nullable Integer input) {}

  public Share lineShare() {
    return sum(files.stream().map(File::lineShare));
  }

  public Share branchShare() {
    return sum(files.stream().map(File::branchShare));
  }

  public Share functionShare() {
    return sum(files.stream().map(File::functionShare));
  }

  private static Share sum(Stream<Share> shares) {
    return shares.reduce(
        new Share(0, 0), (a, b) -> new Share(a.reached + b.reached, a.total + b.total));
  }
}
