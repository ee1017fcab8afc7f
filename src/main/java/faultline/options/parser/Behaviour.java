package faultline.options.parser;

import static faultline.options.parser.Prober.JUNK;
import static faultline.options.parser.Prober.VALUE;

import faultline.model.ValueType;
import faultline.options.code.Cell;
import faultline.options.code.Cells;
import faultline.options.code.Clues;
import faultline.options.machine.Run;
import faultline.options.machine.Run.Target;
import faultline.options.machine.Run.Touch;
import faultline.options.machine.Run.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one name of an option does.
 *
 * @param settings what it sets while the command line is parsed, the parser's own notes included
 * @param unnamed the values that it leaves in places on the heap which the code has no name for
 * @param outputs the sites at which it alone prints
 * @param farewell what it prints, if it only exits and that is no complaint; else empty
 */
record Behaviour(
    Syntax syntax,
    List<Setting> settings,
    Map<Target, Long> unnamed,
    Map<Long, Run.Trail> outputs,
    boolean onlyExits,
    String farewell,
    Clues clues) {

  /** Instructions from the last look at a word to the end of its handling, where no loop tells. */
  private static final int HANDLING = 200;

  /** What is written more often than this belongs to a loop over something else. */
  private static final int OFTEN = 8;

  /** In lines. More is a help text. */
  private static final int LONGEST_ERROR = 3;

  /** {@code cursors} are the variables that the parser keeps any word in. */
  static Behaviour of(Syntax syntax, Prober prober, Cells cells, Set<Cell> cursors) {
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
    Run twice = prober.run(Collections.nCopies(2, words).stream().flatMap(List::stream).toList());
    long loopEnd = endOfLoop(once, twice);
    long end = loopEnd > 0 ? loopEnd : once.lastTouch() + HANDLING;

    List<Setting> settings = new ArrayList<>();
    Map<Target, Long> unnamed = new HashMap<>();
    Set<Cell> notes = new HashSet<>(cursors);
    for (Map.Entry<Target, Write> entry : once.writes().entrySet()) {
      Write write = entry.getValue();
      if (write.first() <= end && write.until() > end) {
        Setting setting = Setting.of(entry.getKey(), write, cells).orElse(null);
        if (setting == null) {
          if (!prober.writesOrdinarily(entry.getKey().site())) {
            unnamed.put(entry.getKey(), write.value());
          }
        } else if (!prober.isOrdinary(entry.getKey())) {
          settings.add(setting);
        } else if (repeats(entry, twice)) {
          notes.add(setting.cell()); // Written for every word, as a loop's index is.
        }
      }
    }
    settings.removeIf(setting -> notes.contains(setting.cell()));
    Map<Long, Run.Trail> outputs = new LinkedHashMap<>(once.outputs());
    outputs.keySet().removeAll(prober.plain().outputs().keySet());
    boolean ignoresValue =
        !syntax.takesValue() || (clues.type() instanceof ValueType.Text && !once.failed());
    boolean exits = ignoresValue && !outputs.isEmpty() && onlyExits(once, twice, prober);
    outputs.keySet().removeIf(prober::isComplaint);
    if (settings.isEmpty() && outputs.isEmpty() && !syntax.takesValue()) {
      // It may be looked for only where it is the one word.
      Run alone = prober.runWithoutOperands(syntax.name());
      // If it acts beside operands too, then all that differs here is the work on standard input.
      boolean actsAlike =
          prober.hasEffect(once)
              && !prober.refuses(once)
              && once.sitesOn(prober.first()).equals(alone.sitesOn(prober.first()));
      if (!actsAlike
          && alone.ending() instanceof Run.Exited
          && !alone.failed()
          && !alone.ending().equals(once.ending())
          && !prober.refuses(alone)) {
        outputs.putAll(alone.outputs());
        outputs.keySet().removeAll(prober.runWithoutOperands().outputs().keySet());
        exits |= !outputs.isEmpty();
      }
    }
    return new Behaviour(
        syntax,
        settings,
        unnamed,
        outputs,
        exits,
        exits && !prober.complains(once) ? once.printed() : "",
        clues);
  }

  /**
   * When the parser was done. Its loop is the code that runs more often if the option is given
   * twice, however many stages and helpers it is spread over. 0 if nothing does.
   */
  private static long endOfLoop(Run once, Run twice) {
    long end = 0;
    for (Map.Entry<Target, Write> entry : once.writes().entrySet()) {
      if (repeats(entry, twice)) {
        end = Math.max(end, entry.getValue().last());
      }
    }
    return end;
  }

  private static boolean repeats(Map.Entry<Target, Write> once, Run twice) {
    Write again = twice.writes().get(once.getKey());
    int count = once.getValue().count();
    return again != null && again.count() > count && count <= OFTEN;
  }

  /** A failure may only be for want of another option. */
  private static boolean onlyExits(Run once, Run twice, Prober prober) {
    Run plain = prober.plain();
    if (!(once.ending() instanceof Run.Exited)) {
      return false;
    }
    boolean atOnce =
        once.writes().entrySet().stream()
            .noneMatch(write -> !prober.isOrdinary(write.getKey()) && repeats(write, twice));
    boolean plainGoesOn = !(plain.ending() instanceof Run.Exited) || plain.failed();
    boolean opens = once.touches().stream().anyMatch(touch -> touch.use() instanceof Run.Opened);
    boolean meant =
        !once.failed() || prober.complains(once) || once.printed().lines().count() > LONGEST_ERROR;
    return !opens && meant && (atOnce || (plainGoesOn && !once.failed()));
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
              && !(ofValue && prober.isOrdinary(touch))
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
