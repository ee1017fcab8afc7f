package faultline.commandline;

import faultline.commandline.Part.Fixed;
import faultline.commandline.Part.Use;
import faultline.model.Arguments;
import faultline.model.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Arguments as fixed parts, with options in the <em>gaps</em> around them. Gap {@code n} has {@code
 * n} fixed parts before it.
 */
public record CommandLine(List<Part> parts) {
  static final String END_OF_OPTIONS = "--";

  public CommandLine {
    parts = List.copyOf(parts);
  }

  public Arguments arguments() {
    return new Arguments(parts.stream().flatMap(part -> part.words().stream()).toList());
  }

  public List<Use> uses() {
    return parts.stream().filter(Use.class::isInstance).map(Use.class::cast).toList();
  }

  List<Part> fixed() {
    return parts.stream().filter(Fixed.class::isInstance).toList();
  }

  boolean has(String option) {
    return uses().stream().anyMatch(use -> use.name().equals(option));
  }

  /** Where parsers want options, likeliest first: in front, after operands, after a subcommand. */
  public List<Integer> gaps() {
    List<Part> fixed = fixed();
    int mark = fixed.indexOf(new Fixed(List.of(END_OF_OPTIONS)));
    int last = mark < 0 ? fixed.size() : mark;
    return Stream.of(0, last, Math.min(1, last)).distinct().toList();
  }

  /** With {@code use} first in its gap. */
  public CommandLine with(Use use, int gap) {
    return with(use, gap, _ -> 0);
  }

  /** {@code choice} is told how many places the gap has, and returns one of them. */
  CommandLine with(Use use, int gap, IntUnaryOperator choice) {
    int first = 0;
    for (int passed = 0; passed < gap; first++) {
      passed += parts.get(first) instanceof Fixed ? 1 : 0;
    }
    int last = first;
    while (last < parts.size() && parts.get(last) instanceof Use) {
      last++;
    }
    List<Part> longer = new ArrayList<>(parts);
    longer.add(first + choice.applyAsInt(last - first + 1), use);
    return new CommandLine(longer);
  }

  /** Without the first that equals {@code use}. */
  public CommandLine without(Use use) {
    List<Part> shorter = new ArrayList<>(parts);
    shorter.remove(use);
    return new CommandLine(shorter);
  }

  public CommandLine without(Option option) {
    return withoutAll(use -> use.name().equals(option.name()));
  }

  CommandLine withoutAll(Predicate<Use> unwanted) {
    return new CommandLine(
        parts.stream().filter(part -> !(part instanceof Use use && unwanted.test(use))).toList());
  }

  CommandLine replacing(Use old, Use other) {
    List<Part> changed = new ArrayList<>(parts);
    changed.set(parts.indexOf(old), other);
    return new CommandLine(changed);
  }
}
