package faultline.options.parser;

import static faultline.options.parser.Prober.JUNK;
import static faultline.options.parser.Prober.VALUE;

import faultline.model.Option.Argument;
import faultline.model.Option.Attachment;
import faultline.options.machine.Run;
import faultline.options.machine.Run.Touch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works out whether a word that a program's own parser looks for takes a value, and how. */
final class Judge {
  private static final int MOST_VALUES = 4;

  private final Prober prober;
  private final int first;

  Judge(Prober prober) {
    this.prober = prober;
    first = prober.first();
  }

  /** Whether it is such as {@code -9}, where what follows is the rest of the number. */
  static boolean isDigit(String name) {
    return name.matches("-\\d");
  }

  Syntax syntaxOf(Candidate candidate) {
    String name = candidate.name;
    if (candidate.alone) {
      Syntax following = followingWords(candidate);
      if (following.takesValue()) {
        return following;
      }
    }
    if (isDigit(name)) {
      return flag(candidate);
    }
    boolean equals = candidate.withEquals || takesAttached(candidate, name + "=");
    boolean joined =
        !candidate.withEquals
            && (takesAttached(candidate, name) || (!isClustered(candidate) && scansRest(name)));
    if (!equals && !joined) {
      return flag(candidate);
    }
    Run alone = prober.run(name);
    boolean required =
        candidate.withEquals
            ? !candidate.alone
            : prober.refuses(alone) || usesUnchecked(alone, name);
    return new Syntax(
        name,
        required ? Argument.REQUIRED : Argument.OPTIONAL,
        joined ? Attachment.JOINED : Attachment.EQUALS,
        1,
        candidate.at);
  }

  /**
   * The words after an option are its values up to the first that the parser again compares with
   * the option's name.
   */
  private Syntax followingWords(Candidate candidate) {
    Run withOne = null;
    for (int values = 0; values <= MOST_VALUES; values++) {
      Run run = withRival(candidate, values);
      withOne = values == 1 ? run : withOne;
      boolean ignored = values > 0 && prober.ownTouches(run, first + values).isEmpty();
      if (recognisesAgain(run, candidate, first + 1 + values)) {
        return values == 0
            ? withoutSkipping(run, candidate)
            : next(candidate, Argument.REQUIRED, values);
      } else if (ignored) {
        break;
      }
    }
    // The parser did not go on: it has no loop, or the value or the option ended the program.
    return next(candidate, Argument.REQUIRED, withOne != null && isValue(withOne) ? 1 : 0);
  }

  /** For a parser that goes on with the very next word, if that looks like an option. */
  private Syntax withoutSkipping(Run withRival, Candidate candidate) {
    List<Touch> peeks = peeks(withRival, candidate);
    if (peeks.isEmpty()) {
      return next(candidate, Argument.REQUIRED, claimsNextOperand(candidate) ? 1 : 0);
    }
    Argument argument =
        takesBlindly(withRival, peeks) || missesValue(withRival, candidate)
            ? Argument.REQUIRED
            : Argument.OPTIONAL;
    return next(candidate, argument, takesIfThere(candidate) ? 1 : 0);
  }

  /** Whether it says something only if it has no value, and then carries on. */
  private boolean missesValue(Run withRival, Candidate candidate) {
    Set<Long> remarks = new HashSet<>(withRival.outputs().keySet());
    remarks.removeAll(prober.run(candidate.rival).outputs().keySet());
    remarks.removeAll(prober.run(candidate.name, VALUE).outputs().keySet());
    return !remarks.isEmpty();
  }

  /** Whether it made a value of the next word without a test of what that is. */
  private boolean takesBlindly(Run run, List<Touch> peeks) {
    return peeks.stream()
            .noneMatch(touch ->
                touch.use() instanceof Run.Compared
                    || touch.use() instanceof Run.Sifted
                    || touch.use() instanceof Run.Tested)
        && run.writes().entrySet().stream()
            .anyMatch(write ->
                write.getValue().holding() != Run.Holding.NOTHING
                    && !prober.isOrdinary(write.getKey()));
  }

  /**
   * Whether a later round of the loop takes one operand for its value, and the next as the first.
   */
  private boolean claimsNextOperand(Candidate candidate) {
    Run run = prober.run(candidate.name, VALUE, VALUE);
    Set<Long> following = run.sitesOn(first + 2);
    return prober.ownTouches(run, first + 1).stream()
            .filter(touch -> !following.contains(touch.site()))
            .anyMatch(
                touch -> touch.use() instanceof Run.Converted || touch.use() instanceof Run.Kept)
        && following.equals(prober.run(VALUE).sitesOn(first));
  }

  private Run withRival(Candidate candidate, int values) {
    List<String> words = new ArrayList<>(List.of(candidate.name));
    words.addAll(Collections.nCopies(values, VALUE));
    words.add(candidate.rival);
    return prober.run(words);
  }

  private boolean recognisesAgain(Run run, Candidate candidate, int word) {
    Set<Long> sites = new HashSet<>(candidate.sites);
    sites.retainAll(run.sitesOn(first));
    return !sites.isEmpty() && run.sitesOn(word).containsAll(sites);
  }

  /** What the option's own code did to the next word. */
  private List<Touch> peeks(Run run, Candidate candidate) {
    return prober.ownTouches(run, first + 1).stream()
        .filter(touch -> !candidate.rivalSites.contains(touch.site()))
        .toList();
  }

  private boolean takesIfThere(Candidate candidate) {
    return usesValue(prober.run(candidate.name, VALUE), first + 1, 0, true);
  }

  /** A word that is only opened for reading is an operand, as in {@code -d FILE}. */
  private boolean isValue(Run run) {
    List<Touch> touches = prober.ownTouches(run, first + 1);
    return !touches.isEmpty()
        && (touches.stream().noneMatch(touch -> touch.use().equals(new Run.Opened(false)))
            || !run.touchesOf(first + 2).isEmpty());
  }

  private boolean takesAttached(Candidate candidate, String lead) {
    Run run = prober.run(lead + VALUE);
    // In a cluster, only a number is sure to be a value.
    return isClustered(candidate)
        ? prober.ownTouches(run, first).stream()
            .anyMatch(
                touch -> touch.position() == lead.length() && touch.use() instanceof Run.Converted)
        : usesValue(run, first, lead.length(), lead.endsWith("="));
  }

  /** Whether what follows it is the next option, as in {@code -ab}. */
  private boolean isClustered(Candidate candidate) {
    return prober.run(candidate.name + JUNK).touchesOf(first).stream()
        .anyMatch(touch ->
            touch.position() == candidate.name.length()
                && candidate.sites.contains(touch.site())
                && touch.use() instanceof Run.Compared(String token, _, String source)
                && (candidate.name.length() == 2 || source.isEmpty())
                && !token.isEmpty());
  }

  /** Whether a longer name is only this one with a value, as {@code -gnull} may be. */
  boolean isValueOf(Syntax option, String name) {
    return usesValue(prober.run(name), first, option.name().length(), false);
  }

  /**
   * Whether the option's own code takes apart what follows its name, in a way that the rest of a
   * longer name would not be: by classes of character, by punctuation, or letter after letter.
   */
  private boolean scansRest(String name) {
    for (Touch touch : prober.ownTouches(prober.run(name + JUNK), first)) {
      if (touch.position() == name.length()) {
        if (touch.use() instanceof Run.Tested) {
          return true;
        }
        if (touch.use() instanceof Run.Compared(String token, boolean single, String source)
            && single
            && source.length() <= 1
            && token.matches("[^-=_]")) {
          return !token.matches("\\w")
              ? prober.refuses(prober.run(name))
              : comparesNext(name + token, touch.site());
        }
      }
    }
    return false;
  }

  private boolean comparesNext(String word, long site) {
    return prober.run(word + JUNK).touchesOf(first).stream()
        .anyMatch(touch -> touch.site() == site && touch.position() == word.length());
  }

  /** Whether it takes what follows the name for a value without asking if there is anything. */
  private boolean usesUnchecked(Run alone, String name) {
    return usesValue(alone, first, name.length(), false)
        && prober.ownTouches(alone, first).stream()
            .noneMatch(
                touch -> touch.position() == name.length() && touch.use() instanceof Run.Compared);
  }

  /** {@code comparing} is no evidence where the rest of a longer name could be meant. */
  private boolean usesValue(Run run, int word, int position, boolean comparing) {
    return prober.ownTouches(run, word).stream()
        .filter(touch -> touch.position() == position)
        .anyMatch(touch ->
            switch (touch.use()) {
              case Run.Converted _, Run.Opened _ -> true;
              case Run.Kept _ -> !prober.refuses(run);
              case Run.Compared(String token, _, _) -> comparing && !token.isEmpty();
              case Run.Searched _, Run.Sifted _, Run.Tested _, Run.Bounded _ -> false;
            });
  }

  private static Syntax flag(Candidate candidate) {
    return next(candidate, Argument.NONE, 0);
  }

  private static Syntax next(Candidate candidate, Argument argument, int values) {
    return new Syntax(
        candidate.name,
        values == 0 ? Argument.NONE : argument,
        Attachment.NEXT_WORD,
        values,
        candidate.at);
  }
}
