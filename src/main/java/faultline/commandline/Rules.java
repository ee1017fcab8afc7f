package faultline.commandline;

import faultline.commandline.Part.Use;
import faultline.model.Option;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

/** What dry runs have shown about how the program takes its options. Thread-safe. */
public final class Rules {
  /** What became of one option. */
  public sealed interface Verdict {
    /** The program does its work with {@code use} in that gap, after any {@code prerequisite}. */
    record Accepted(Use use, int gap, Optional<Accepted> prerequisite) implements Verdict {}

    /** It ends the program before the input is read. */
    record OnlyExits() implements Verdict {}

    /** The program failed with it, but another value or input may do. */
    record Unclear() implements Verdict {}
  }

  /**
   * The rules by the options' names.
   *
   * @param conflicts pairs that the program accepts apart, but not together
   * @param prerequisites for an option that is refused alone, one with which it is accepted
   */
  public record Summary(
      int fuzzed,
      List<String> onlyExit,
      List<List<String>> conflicts,
      SortedMap<String, String> prerequisites) {}

  private final List<Option> options;
  private final Map<String, Verdict> verdicts = new HashMap<>();
  private final Map<List<String>, Boolean> conflicts = new LinkedHashMap<>();

  Rules(List<Option> options) {
    this.options = options;
  }

  public synchronized void record(Option option, Verdict verdict) {
    verdicts.put(option.name(), verdict);
  }

  /** Until a dry run knows better, the analysis is believed. */
  public synchronized Verdict verdict(Option option) {
    return verdicts.getOrDefault(
        option.name(), option.onlyExits() ? new Verdict.OnlyExits() : new Verdict.Unclear());
  }

  public Optional<Verdict.Accepted> accepted(Option option) {
    return verdict(option) instanceof Verdict.Accepted it ? Optional.of(it) : Optional.empty();
  }

  /** The options that do more than exit. */
  public List<Option> usable() {
    return options.stream().filter(it -> !(verdict(it) instanceof Verdict.OnlyExits)).toList();
  }

  public synchronized void recordPair(Option a, Option b, boolean conflict) {
    conflicts.put(pair(a, b), conflict);
  }

  public synchronized boolean knowsPair(Option a, Option b) {
    return conflicts.containsKey(pair(a, b));
  }

  private synchronized boolean conflict(Option a, Option b) {
    return conflicts.getOrDefault(pair(a, b), false);
  }

  private static List<String> pair(Option a, Option b) {
    return a.name().compareTo(b.name()) < 0
        ? List.of(a.name(), b.name())
        : List.of(b.name(), a.name());
  }

  /** Adds {@code use} in place of any other of its option. */
  public CommandLine set(Use use, CommandLine line) {
    return add(use, line.without(use.option()), _ -> 0);
  }

  /** Adds {@code use} where it belongs, with what it needs and without what it conflicts with. */
  CommandLine add(Use use, CommandLine line, IntUnaryOperator place) {
    Optional<Verdict.Accepted> accepted = accepted(use.option());
    CommandLine longer =
        line.withoutAll(other -> conflict(other.option(), use.option()))
            .with(use, accepted.map(Verdict.Accepted::gap).orElse(0), place);
    return accepted
        .flatMap(Verdict.Accepted::prerequisite)
        .filter(needed -> !longer.has(needed.use().name()))
        .map(needed -> set(needed.use(), longer))
        .orElse(longer);
  }

  public synchronized Summary summary() {
    List<Option> usable = usable();
    SortedMap<String, String> prerequisites = new TreeMap<>();
    for (Option option : options) {
      accepted(option)
          .flatMap(Verdict.Accepted::prerequisite)
          .ifPresent(needed -> prerequisites.put(option.name(), needed.use().name()));
    }
    return new Summary(
        usable.size(),
        options.stream().filter(it -> !usable.contains(it)).map(Option::name).toList(),
        conflicts.entrySet().stream().filter(Map.Entry::getValue).map(Map.Entry::getKey).toList(),
        prerequisites);
  }
}
