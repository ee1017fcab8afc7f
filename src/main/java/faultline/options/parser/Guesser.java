package faultline.options.parser;

import static faultline.options.parser.Prober.JUNK;
import static faultline.options.parser.Prober.VALUE;

import faultline.options.machine.Run;
import faultline.options.machine.Run.Touch;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Tries names that no comparison gives away, as with a hash table or an array indexed by the
 * letter. With no comparison to vouch for it, a guess must have an effect where nonsense is
 * refused.
 */
final class Guesser {
  private static final String LETTERS =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

  private final Prober prober;
  private final Judge judge;
  private final Names names;

  Guesser(Prober prober, Judge judge, Names names) {
    this.prober = prober;
    this.judge = judge;
    this.names = names;
  }

  static Set<String> namesToTry(Collection<String> documented) {
    Set<String> all = new LinkedHashSet<>();
    LETTERS.chars().forEach(letter -> all.add("-" + (char) letter));
    documented.stream().filter(name -> name.matches("--?\\w.*")).forEach(all::add);
    return all;
  }

  /** Adds the name if it is an option. */
  void confirm(String name) {
    if (!prober.objectsToJunk() || resemblesFound(name)) {
      return;
    }
    Run run = prober.run(name);
    List<Touch> touches = run.touchesOf(prober.first());
    String rival = (name.startsWith("--") ? "--" + JUNK : "-") + JUNK;
    Set<Long> rivalSites = prober.run(rival).sitesOn(prober.first());
    if (touches.isEmpty()
        || touches.stream().anyMatch(touch -> isNumberOrOperand(touch, rivalSites))
        || (prober.complains(run) && prober.complains(prober.run(name, VALUE)))) {
      return;
    }
    Candidate candidate = new Candidate(name, touches.getLast().at(), rival, rivalSites);
    candidate.alone = true;
    candidate.dashesApart = true;
    // The last test for a dash will have to do as the site that recognises it.
    touches.reversed().stream()
        .filter(touch -> touch.position() == 0 && rivalSites.contains(touch.site()))
        .findFirst()
        .ifPresent(touch -> candidate.sites.add(touch.site()));
    Syntax syntax = judge.syntaxOf(candidate);
    Run used = prober.run(syntax.with(VALUE));
    if (!prober.refuses(used) && prober.hasEffect(used)) {
      names.add(candidate, syntax);
    }
  }

  /** -5 is no option of its own where any number will do. */
  private boolean isNumberOrOperand(Touch touch, Set<Long> rivalSites) {
    return (touch.use() instanceof Run.Converted(_, boolean digit) && !digit)
        || (prober.touchesOperands(touch.site()) && !rivalSites.contains(touch.site()));
  }

  /** Whether it may be accepted only as an abbreviation, a cluster, or a name with a value. */
  private boolean resemblesFound(String name) {
    String guess = name.toLowerCase(Locale.ROOT);
    return names.all().stream()
        .map(Syntax::name)
        .anyMatch(
            known -> name.startsWith(known) || known.toLowerCase(Locale.ROOT).startsWith(guess));
  }
}
