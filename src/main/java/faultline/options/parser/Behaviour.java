package faultline.options.parser;

import static faultline.options.parser.Prober.JUNK;
import static faultline.options.parser.Prober.VALUE;

import faultline.model.ValueType;
import faultline.options.code.Clues;
import faultline.options.machine.Run;
import faultline.options.machine.Run.Target;
import faultline.options.machine.Run.Touch;
import faultline.options.machine.Run.Write;
import faultline.program.Instruction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What one name of an option does.
 *
 * @param writes what it sets while the command line is parsed, the parser's own notes included
 * @param outputs the sites at which it alone prints
 */
record Behaviour(
    Syntax syntax,
    Map<Target, Write> writes,
    Map<Long, Instruction> outputs,
    boolean onlyExits,
    Clues clues) {

  /** Instructions from the last look at a word to the end of its handling, where no loop tells. */
  private static final int HANDLING = 200;

  /** What is written more often than this belongs to a loop over something else. */
  private static final int OFTEN = 8;

  static Behaviour of(Syntax syntax, Prober prober) {
    Clues clues = new Clues();
    String value = VALUE;
    if (syntax.takesValue()) {
      Stream.of(JUNK, VALUE).forEach(tried -> gather(clues, syntax, tried, prober));
      if (clues.type() instanceof ValueType.Choice(List<String> words)) {
        value = words.getFirst();
      }
    }
    List<String> words = syntax.with(value);
    Run once = prober.run(words);
    Run twice = prober.run(Stream.concat(words.stream(), words.stream()).toList());
    long loopEnd = endOfLoop(once, twice);
    long end = loopEnd > 0 ? loopEnd : once.lastTouch() + HANDLING;

    Map<Target, Write> writes = new LinkedHashMap<>(once.writes());
    writes
        .entrySet()
        .removeIf(write ->
            prober.isOrdinary(write.getKey())
                || write.getValue().first() > end
                || write.getValue().until() <= end);
    Map<Long, Instruction> outputs = new LinkedHashMap<>(once.outputs());
    outputs.keySet().removeAll(prober.plain().outputs().keySet());
    boolean ignoresValue =
        !syntax.takesValue() || (clues.type() instanceof ValueType.Text && !once.failed());
    boolean exits = ignoresValue && onlyExits(once, twice, prober) && !outputs.isEmpty();
    return new Behaviour(syntax, writes, outputs, exits, clues);
  }

  /**
   * When the parser was done. Its loop is the code that runs more often if the option is given
   * twice, however many stages and helpers it is spread over. 0 if nothing does.
   */
  private static long endOfLoop(Run once, Run twice) {
    long end = 0;
    for (Map.Entry<Target, Write> entry : once.writes().entrySet()) {
      Write write = entry.getValue();
      Write again = twice.writes().get(entry.getKey());
      if (again != null && again.count() > write.count() && write.count() <= OFTEN) {
        end = Math.max(end, write.last());
      }
    }
    return end;
  }

  /** A failure after the parse may only be for want of another option. */
  private static boolean onlyExits(Run once, Run twice, Prober prober) {
    Run plain = prober.plain();
    if (!(once.ending() instanceof Run.Exited)) {
      return false;
    }
    boolean atOnce = twice.lastTouch() == once.lastTouch();
    boolean plainGoesOn = !(plain.ending() instanceof Run.Exited) || plain.failed();
    boolean opens = once.touches().stream().anyMatch(touch -> touch.use() instanceof Run.Opened);
    return !opens && (atOnce || (plainGoesOn && !once.failed()));
  }

  private static void gather(Clues clues, Syntax syntax, String value, Prober prober) {
    Run run = prober.run(syntax.with(value));
    int word = prober.first() + syntax.valueWord();
    int start = syntax.valueStart();
    List<Touch> touches = run.touchesOf(word);
    for (Touch touch : touches) {
      boolean ofValue = touch.position() >= start;
      switch (touch.use()) {
        case Run.Converted(boolean real, _) when ofValue -> clues.converted(real);
        case Run.Bounded(long bound) when ofValue -> clues.bounded(bound);
        case Run.Opened(boolean forWriting) when ofValue -> clues.opened(forWriting);
        case Run.Compared compared when touch.position() <= start -> {
          // The value's words may be spelt with the name, as in "--color=always".
          String text = run.words().get(word);
          String spelt = text.substring(0, touch.position()) + keyword(touch, compared, touches);
          if (spelt.startsWith(text.substring(0, start))
              && !(ofValue && prober.isOrdinary(touch.site()))
              && (ofValue || text.charAt(start - 1) == '=')) {
            clues.compared(spelt.substring(start));
          }
        }
        default -> {}
      }
    }
  }

  /** A letter from a string stands for all of it, unless the letters are tried one by one. */
  private static String keyword(Touch touch, Run.Compared compared, List<Touch> touches) {
    String source = compared.source();
    boolean scans =
        source.isEmpty()
            || touches.stream()
                .anyMatch(other ->
                    other.site() == touch.site()
                        && other.position() == touch.position()
                        && other.use() instanceof Run.Compared(_, _, String rest)
                        && rest.equals(source.substring(1)));
    return scans ? compared.token() : source;
  }
}
