package faultline.options.parser;

import faultline.options.code.Cells;
import faultline.options.code.DeadEnds;
import faultline.options.machine.Interpreter;
import faultline.program.Code;
import java.util.List;

/**
 * A program's options, as its parser shows them.
 *
 * @param help what it prints when asked for help, or when it is used wrongly
 * @param cutShort whether the search ran out of steps, so that there may be more
 */
public record Extraction(List<Parsed> options, String help, boolean cutShort) {
  /** Starts at {@code main}, and if that shows nothing, at each of the other {@link Entries}. */
  public static Extraction of(Code code, DeadEnds deadEnds) {
    Cells cells = new Cells(code);
    Interpreter interpreter = new Interpreter(code, deadEnds);
    Search best = new Search(cells);
    List<Interpreter.Entry> entries = Entries.of(code);
    for (Interpreter.Entry entry : entries) {
      Search search = new Search(cells);
      search.run(interpreter.from(entry));
      // A program that may not give up refuses nothing, so then only a table can be trusted.
      boolean trusted = !entry.insistent() || search.hasTable();
      if (trusted && search.found().size() > best.found().size()) {
        best = search;
      }
      if (interpreter.isSpent()
          || (entry.equals(entries.getFirst()) && search.hasWorkingOption())) {
        break;
      }
    }
    return new Extraction(Synonyms.join(best.found()), best.help(), interpreter.isSpent());
  }
}
