package faultline.options.parser;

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

  Syntax syntaxOf(Candidate candidate) {
    String name = candidate.name;
    if (candidate.alone) {
      Syntax following = followingWords(candidate);
      if (following.takesValue()) {
        return following;
      }
    }
    boolean equals = candidate.withEquals || takesAttached(candidate, name + "=");
    boolean joined = !candidate.withEquals && takesAttached(candidate, name);
    if (!equals && !joined) {
      return flag(candidate);
    }
    Run alone = prober.run(name);
    boolean required =
        !candidate.alone || prober.refuses(alone) || usesValue(alone, first, name.length(), false);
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
      if (recognisesAgain(run, candidate, first + 1 + values)) {
        return values == 0 && peeks(run, candidate) && takesIfThere(candidate)
            ? next(candidate, Argument.OPTIONAL, 1)
            : next(candidate, Argument.REQUIRED, values);
      }
    }
    // The parser did not go on: it has no loop, or the value or the option ended the program.
    return next(candidate, Argument.REQUIRED, withOne != null && isValue(withOne) ? 1 : 0);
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

  /** Whether the option's own code looked at the next word. */
  private boolean peeks(Run run, Candidate candidate) {
    return run.touchesOf(first + 1).stream()
        .anyMatch(touch -> isNew(touch) && !candidate.rivalSites.contains(touch.site()));
  }

  private boolean takesIfThere(Candidate candidate) {
    Run run = withRival(candidate, 1);
    return !run.sitesOn(first + 1).containsAll(prober.plain().sitesOn(first))
        && usesValue(prober.run(candidate.name, VALUE), first + 1, 0, true);
  }

  /** A word that is only opened for reading is an operand, as in {@code -d FILE}. */
  private boolean isValue(Run run) {
    List<Touch> touches = run.touchesOf(first + 1).stream().filter(this::isNew).toList();
    return !touches.isEmpty()
        && (touches.stream().noneMatch(touch -> touch.use().equals(new Run.Opened(false)))
            || !run.touchesOf(first + 2).isEmpty());
  }

  private boolean takesAttached(Candidate candidate, String lead) {
    Run run = prober.run(lead + VALUE);
    // In a cluster such as -ab, what follows is the next option.
    boolean clustered =
        run.touchesOf(first).stream()
            .anyMatch(touch ->
                touch.position() >= candidate.name.length()
                    && candidate.sites.contains(touch.site())
                    && !(touch.use() instanceof Run.Compared(String token, _, _)
                        && token.isEmpty()));
    return !clustered && usesValue(run, first, lead.length(), lead.endsWith("="));
  }

  /** {@code comparing} is no evidence where the rest of a longer name could be meant. */
  private boolean usesValue(Run run, int word, int position, boolean comparing) {
    return run.touchesOf(word).stream()
        .filter(touch -> touch.position() == position && isNew(touch))
        .anyMatch(touch ->
            switch (touch.use()) {
              case Run.Converted _, Run.Opened _ -> true;
              case Run.Kept _ -> !prober.refuses(run);
              case Run.Compared(String token, _, _) -> comparing && !token.isEmpty();
              case Run.Searched _, Run.Tested _, Run.Bounded _ -> false;
            });
  }

  private boolean isNew(Touch touch) {
    return !prober.isOrdinary(touch.site());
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
