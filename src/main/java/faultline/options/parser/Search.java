package faultline.options.parser;

import faultline.options.code.Cell;
import faultline.options.code.Cells;
import faultline.options.code.Mentions;
import faultline.options.machine.Launcher;
import faultline.options.machine.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Looks for options in each place on the command line where they can stand, until it has some. */
final class Search {
  private static final Pattern ASKS_FOR_HELP = Pattern.compile("-[hH?]|.*(help|usage).*");
  private static final int MOST_SUBCOMMANDS = 24;
  private static final int MOST_LEADING_OPERANDS = 2;

  private final Cells cells;
  private final Map<String, Behaviour> found = new LinkedHashMap<>();
  private final StringBuilder help = new StringBuilder();

  Search(Cells cells) {
    this.cells = cells;
  }

  void run(Launcher launcher) {
    Explorer front = explore(launcher, List.of());
    boolean hasOwn = hasWorkingOption();
    front.undashedWords().stream()
        .filter(word -> !launcher.isSpent() && (!hasOwn || front.leadsToParser(word)))
        .limit(MOST_SUBCOMMANDS)
        .forEach(subcommand -> explore(launcher, List.of(subcommand)));
    List<Explorer> places = new ArrayList<>(List.of(front));
    for (int count = 1; count <= MOST_LEADING_OPERANDS && !hasWorkingOption(); count++) {
      places.add(explore(launcher, Collections.nCopies(count, Prober.OPERAND)));
    }
    // Keywords without dashes, as dd has them.
    for (Explorer place : places) {
      if (!hasWorkingOption()) {
        place.acceptUndashed();
        study(place);
      }
    }
  }

  List<Behaviour> found() {
    return List.copyOf(found.values());
  }

  String help() {
    return help.toString();
  }

  boolean hasWorkingOption() {
    return found.values().stream().anyMatch(behaviour -> !behaviour.onlyExits());
  }

  boolean hasTable() {
    return found.values().stream().anyMatch(behaviour -> behaviour.syntax().isDeclared());
  }

  private Explorer explore(Launcher launcher, List<String> before) {
    Prober prober = new Prober(launcher, before);
    Explorer explorer = new Explorer(prober);
    explorer.explore();
    List<Run> runs = new ArrayList<>(prober.controls());
    runs.add(prober.runWithoutOperands());
    explorer.found().stream()
        .filter(syntax -> ASKS_FOR_HELP.matcher(syntax.name()).matches())
        .forEach(syntax -> runs.add(prober.runWithoutOperands(syntax.name())));
    String text = runs.stream().map(Run::printed).distinct().collect(Collectors.joining("\n"));
    help.append(text).append('\n');
    explorer.guess(new Mentions(text).names());
    study(explorer);
    return explorer;
  }

  private void study(Explorer explorer) {
    Set<Cell> cursors = cursors(explorer.prober());
    for (Syntax syntax : explorer.found()) {
      // One subcommand may refuse what another takes.
      Behaviour known = found.get(syntax.name());
      if (known == null || known.onlyExits()) {
        found.put(syntax.name(), Behaviour.of(syntax, explorer.prober(), cells, cursors));
      }
    }
  }

  /** The variables that the parser points at a word before it knows what that is. */
  private Set<Cell> cursors(Prober prober) {
    return prober.controls().stream()
        .filter(prober::complains)
        .flatMap(run -> run.writes().entrySet().stream())
        .filter(write -> write.getValue().holding() == Run.Holding.TEXT)
        .flatMap(write -> Setting.of(write.getKey(), write.getValue(), cells).stream())
        .map(Setting::cell)
        .collect(Collectors.toSet());
  }
}
