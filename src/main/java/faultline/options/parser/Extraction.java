package faultline.options.parser;

import faultline.options.code.Cell;
import faultline.options.code.Cells;
import faultline.options.code.DeadEnds;
import faultline.options.code.Mentions;
import faultline.options.machine.Interpreter;
import faultline.options.machine.Run;
import faultline.program.Code;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A program's options, as its parser shows them.
 *
 * @param help what it prints when asked for help, or when it is used wrongly
 */
public record Extraction(List<Parsed> options, String help) {
  private static final Pattern ASKS_FOR_HELP = Pattern.compile("-[hH?]|.*(help|usage).*");
  private static final int MOST_SUBCOMMANDS = 24;
  private static final int MOST_LEADING_OPERANDS = 2;

  /** Starts at {@code main}, and if that shows nothing, at other procedures that take argv. */
  public static Extraction of(Code code, DeadEnds deadEnds) {
    Cells cells = new Cells(code);
    Search best = new Search(cells);
    for (Interpreter.Entry entry : Entries.of(code)) {
      Search search = new Search(cells);
      search.run(new Interpreter(code, deadEnds, entry));
      if (search.found.size() > best.found.size()) {
        best = search;
      }
      if (entry.procedure().name().equals("main") && search.hasWorkingOption()) {
        break;
      }
    }
    return new Extraction(Synonyms.join(List.copyOf(best.found.values())), best.help.toString());
  }

  /** Looks for options in each place where they can stand, until it has found some. */
  private static final class Search {
    private final Map<String, Behaviour> found = new LinkedHashMap<>();
    private final StringBuilder help = new StringBuilder();

    private final Cells cells;

    Search(Cells cells) {
      this.cells = cells;
    }

    void run(Interpreter interpreter) {
      Map<Prober, Explorer> places = new LinkedHashMap<>();
      Explorer atStart = explore(new Prober(interpreter, List.of()), places);
      if (!hasWorkingOption()) {
        atStart.undashedWords().stream()
            .limit(MOST_SUBCOMMANDS)
            .forEach(
                word -> explore(new Prober(interpreter, List.of(word)), new LinkedHashMap<>()));
      }
      for (int count = 1; count <= MOST_LEADING_OPERANDS && !hasWorkingOption(); count++) {
        explore(new Prober(interpreter, Collections.nCopies(count, Prober.OPERAND)), places);
      }
      // Keywords without dashes, as dd has them.
      for (Map.Entry<Prober, Explorer> place : places.entrySet()) {
        if (!hasWorkingOption()) {
          place.getValue().acceptUndashed();
          study(place.getKey(), place.getValue());
        }
      }
    }

    boolean hasWorkingOption() {
      return found.values().stream().anyMatch(behaviour -> !behaviour.onlyExits());
    }

    private Explorer explore(Prober prober, Map<Prober, Explorer> places) {
      Explorer explorer = new Explorer(prober);
      places.put(prober, explorer);
      explorer.explore();
      List<Run> runs = new ArrayList<>(prober.controls());
      runs.add(prober.runWithoutOperands());
      explorer.found().stream()
          .filter(syntax -> ASKS_FOR_HELP.matcher(syntax.name()).matches())
          .forEach(syntax -> runs.add(prober.runWithoutOperands(syntax.name())));
      String text = String.join("\n", runs.stream().map(Run::printed).distinct().toList());
      help.append(text).append('\n');
      explorer.guess(new Mentions(text).names());
      study(prober, explorer);
      return explorer;
    }

    private void study(Prober prober, Explorer explorer) {
      Set<Cell> cursors = cursors(prober);
      for (Syntax syntax : explorer.found()) {
        // One subcommand may refuse what another takes.
        Behaviour known = found.get(syntax.name());
        if (known == null || known.onlyExits()) {
          found.put(syntax.name(), Behaviour.of(syntax, prober, cells, cursors));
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
}
