package faultline.options.parser;

import static faultline.options.parser.Prober.JUNK;

import faultline.options.machine.Run;
import faultline.options.machine.Run.Touch;
import faultline.program.Instruction;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Turns the comparisons that a word met into the words to try next, and queues those. */
final class Candidates {
  /** A name, or the start of one. A sign can only be the whole of a short option. */
  private static final Pattern NAME =
      Pattern.compile("(?=.)[-+]{0,2}(\\w[\\w.+-]{0,80})?|-[\\p{Punct}&&[^-=]]");

  private static final Pattern WORTH_SEARCHING_FOR = Pattern.compile("[-+]*\\w[\\w-]*=?");

  /** A comparison is followed once, or a cluster such as -abc would be a new name. */
  private record Lead(long site, String token, boolean negated) {}

  private final Prober prober;
  private final Set<Lead> followed = new HashSet<>();

  /** The shortest first, so that it is known what takes a value before that is taken for a name. */
  private final NavigableMap<String, Candidate> waiting =
      new TreeMap<>(
          Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

  private final Map<String, Candidate> undashed = new LinkedHashMap<>();
  private final Map<String, Predicate<Run.Use>> extensions = new HashMap<>();

  Candidates(Prober prober) {
    this.prober = prober;
  }

  /** Takes the next one with dashes that has any comparison of its own. */
  Optional<Candidate> next() {
    while (!waiting.isEmpty()) {
      Candidate candidate = waiting.pollFirstEntry().getValue();
      completeLetters(candidate);
      if (!candidate.sites.isEmpty()) {
        return Optional.of(candidate);
      }
    }
    return Optional.empty();
  }

  /** The words without dashes: subcommands, perhaps. */
  Collection<Candidate> undashed() {
    return undashed.values();
  }

  /** Says which comparisons of what follows {@code name} are for longer names. */
  void restrict(String name, Predicate<Run.Use> isExtension) {
    extensions.put(name, isExtension);
  }

  /** Queues what {@code word} was compared with, and returns whether any of that extends it. */
  boolean harvest(String word, Run run) {
    int sense = word.contains(JUNK) ? word.indexOf(JUNK) : word.length();
    Set<Long> sites = run.sitesOn(prober.first());
    boolean extended = false;
    for (Touch touch : prober.beforeComplaint(run)) {
      Run.Compared compared = asComparison(touch.use());
      boolean searched = touch.use() instanceof Run.Searched;
      int position = searched && !compared.token().startsWith("-") ? sense : touch.position();
      // A test of a file's name, such as for its suffix, would apply to an operand too.
      boolean ofFileName = (searched || position > 2) && prober.touchesOperands(touch.site());
      if (compared.token().isEmpty() || position > sense || ofFileName) {
        continue;
      }
      String prefix = word.substring(0, position);
      String source = compared.source();
      boolean negated = prefix.endsWith("no-") || prefix.startsWith("+");
      Lead lead = new Lead(touch.site(), source.isEmpty() ? compared.token() : source, negated);
      if (followed.contains(lead) || !mayExtend(prefix, touch.use(), run)) {
        continue;
      }
      Candidate candidate =
          propose(prefix + compared.token(), touch.at(), word, sites).orElse(null);
      if (candidate != null) {
        followed.add(lead);
        extended |= position == sense;
        candidate.named |= !(touch.use() instanceof Run.Sifted);
        candidate.dashesApart |= !compared.single() && prefix.matches("--?");
        if (source.length() > 1) {
          candidate.letters.add(new Candidate.Letter(touch.site(), source));
        } else {
          candidate.sites.add(touch.site());
        }
      }
    }
    return extended;
  }

  /** With an empty token if it is none. */
  private static Run.Compared asComparison(Run.Use use) {
    if (use instanceof Run.Searched(String wanted)
        && WORTH_SEARCHING_FOR.matcher(wanted).matches()) {
      return new Run.Compared(wanted, true, "");
    }
    if (use instanceof Run.Sifted(char letter)) {
      return new Run.Compared(String.valueOf(letter), true, "");
    }
    return use instanceof Run.Compared compared ? compared : new Run.Compared("", true, "");
  }

  private boolean mayExtend(String prefix, Run.Use use, Run run) {
    boolean isNumber =
        Judge.isDigit(prefix)
            && run.touchesOf(prober.first()).stream()
                .anyMatch(touch -> touch.use() instanceof Run.Converted);
    return !isNumber && extensions.getOrDefault(prefix, _ -> true).test(use);
  }

  private Optional<Candidate> propose(
      String spelt, Instruction at, String rival, Set<Long> rivalSites) {
    int equals = spelt.indexOf('=');
    String name = equals < 0 ? spelt : spelt.substring(0, equals);
    // A lone = is looked for by every parser that refuses a value, too.
    boolean onlyEquals = equals >= 0 && rival.startsWith(name) && spelt.length() == equals + 1;
    if (onlyEquals || !NAME.matcher(name).matches()) {
      return Optional.empty();
    }
    boolean dashed = name.startsWith("-") || name.startsWith("+");
    Candidate candidate =
        (dashed ? waiting : undashed)
            .computeIfAbsent(name, _ -> new Candidate(name, at, rival, rivalSites));
    candidate.alone |= equals < 0;
    candidate.withEquals |= equals >= 0;
    return Optional.of(candidate);
  }

  /**
   * Where a loop goes on from the name's last letter to the rest of a string, takes all of that.
   */
  private void completeLetters(Candidate candidate) {
    for (Candidate.Letter letter : candidate.letters) {
      String rest = letter.source().substring(1);
      if (goesOn(candidate.name, letter.site(), rest)) {
        Candidate whole =
            propose(candidate.name + rest, candidate.at, candidate.rival, candidate.rivalSites)
                .orElse(null);
        if (whole != null) {
          whole.sites.add(letter.site());
          whole.named = true;
          whole.dashesApart = true;
        }
      } else if (candidate.name.length() <= 2) { // One of a string of letters, as getopt is given.
        candidate.sites.add(letter.site());
      }
    }
  }

  private boolean goesOn(String start, long site, String rest) {
    // As long as the name would be, in case that is checked first.
    Run run = prober.run(start + JUNK.repeat(Math.min(rest.length(), Explorer.LONGEST_NAME)));
    return run.touchesOf(prober.first()).stream()
        .anyMatch(touch ->
            touch.position() == start.length()
                && touch.site() == site
                && asComparison(touch.use()).source().equals(rest));
  }
}
