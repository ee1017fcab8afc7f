package faultline.commandline;

import static java.util.Comparator.comparingInt;

import faultline.commandline.Part.Fixed;
import faultline.commandline.Part.Use;
import faultline.model.Arguments;
import faultline.model.Option;
import faultline.model.Option.Argument;
import faultline.model.Options;
import faultline.model.UserError;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The command lines that a campaign may try: the user's, with any of the fuzzed options. */
public final class OptionSpace {
  private final Parser parser;
  private final List<Use> typedUses;
  private final Map<String, Option> fuzzed = new LinkedHashMap<>();
  private final List<List<Option>> groups;
  private final Arguments start;

  /** Throws a {@link UserError} if the selection is at odds with the program or with itself. */
  public OptionSpace(Options known, Selection selection, Arguments typed) {
    parser = new Parser(known.options(), typed);
    typedUses = parser.parse(typed).uses();
    List<Option> pinned = named("--pin", selection.pinned());
    List<Option> excluded = named("--exclude", selection.excluded());
    for (Option option : known.options()) {
      if (excluded.contains(option)) {
        requireUnwanted(option, pinned);
      } else if (!pinned.contains(option) && selection.scope().holds(option)) {
        fuzzed.putIfAbsent(option.name(), option);
      }
    }
    if (fuzzed.isEmpty()) {
      throw new UserError(
          "--pin, --exclude and --only leave none of the program's %d options to fuzz. Select more, or leave out --options."
              .formatted(known.options().size()));
    }
    groups =
        known.groups().stream()
            .map(group ->
                group.names().stream().filter(fuzzed::containsKey).map(fuzzed::get).toList())
            .filter(members -> members.size() > 1)
            .distinct()
            .toList();
    Stream<String> added = pinned.stream().filter(it -> !isTyped(it)).map(OptionSpace::flag);
    start = new Arguments(Stream.concat(added, typed.words().stream()).toList());
  }

  private List<Option> named(String flag, List<String> names) {
    return names.stream()
        .map(name -> parser.named(name).orElseThrow(() -> unknown(flag, name)))
        .distinct()
        .toList();
  }

  private static UserError unknown(String flag, String name) {
    return new UserError(
        "%s %s: the program has no such option. Name it as it is typed, without a value; `faultline options PROGRAM` lists them."
            .formatted(flag, name));
  }

  private void requireUnwanted(Option excluded, List<Option> pinned) {
    if (pinned.contains(excluded)) {
      throw new UserError("%s is both pinned and excluded. Choose one.".formatted(excluded.name()));
    }
    if (isTyped(excluded)) {
      throw new UserError(
          "%s is excluded, but is on the program's command line. Take it off, or keep it unchanged with --pin."
              .formatted(excluded.name()));
    }
  }

  private static String flag(Option pinned) {
    if (pinned.argument() == Argument.REQUIRED) {
      throw new UserError(
          "%s is pinned and needs a value. Put both on the program's command line too."
              .formatted(pinned.name()));
    }
    return pinned.name();
  }

  private boolean isTyped(Option option) {
    return typedUses.stream().anyMatch(use -> use.option().equals(option));
  }

  /** Those that the search may add, change and remove. */
  public List<Option> options() {
    return List.copyOf(fuzzed.values());
  }

  /** Options that act together, those that guard most code first. */
  public List<List<Option>> groups() {
    return groups;
  }

  /** The user's command line, with the pinned options. */
  public Arguments start() {
    return start;
  }

  public CommandLine parse(Arguments arguments) {
    return new CommandLine(
        parser.parse(arguments).parts().stream()
            .map(part -> part instanceof Use use && isFixed(use) ? new Fixed(use.words()) : part)
            .toList());
  }

  /** The option through which the user hands over the input has to stay. */
  private boolean isFixed(Use use) {
    return !fuzzed.containsKey(use.name())
        || (new Arguments(use.words()).namesInput() && typedUses.contains(use));
  }

  /** False for a command line that was saved under other pins or exclusions. */
  public boolean holds(Arguments arguments) {
    return parse(arguments).fixed().equals(parse(start).fixed());
  }

  /** The command lines that are a step shorter, shortest first. */
  public List<Arguments> shorterThan(Arguments arguments) {
    CommandLine line = parse(arguments);
    List<CommandLine> shorter = new ArrayList<>(List.of(line.withoutAll(_ -> true)));
    for (Use use : line.uses()) {
      shorter.add(line.withoutAll(other -> !other.equals(use)));
      shorter.add(line.without(use));
      if (use.option().argument() == Argument.OPTIONAL) {
        shorter.add(line.replacing(use, Use.of(use.option(), Optional.empty())));
      }
      for (String value : Values.shorterThan(use)) {
        shorter.add(line.replacing(use, Use.of(use.option(), value)));
      }
    }
    return shorter.stream()
        .map(CommandLine::arguments)
        .filter(it -> it.length() < arguments.length())
        .distinct()
        .sorted(comparingInt(Arguments::length))
        .toList();
  }
}
