package faultline.options.parser;

import static faultline.options.parser.Prober.JUNK;
import static faultline.options.parser.Prober.VALUE;

import faultline.model.Option.Argument;
import faultline.model.Option.Attachment;
import faultline.model.Option.Spelling;
import faultline.options.machine.Run;
import faultline.options.machine.Run.Touch;
import faultline.program.Instruction;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the names that a parser accepts in one place on the command line. It starts from nonsense,
 * sees what that is compared with, and tries those words in turn, each with nonsense after it. So
 * it does not matter whether the constants stand in a chain of tests, a switch or a table.
 */
final class Explorer {
  /** A name, or the start of one. A sign can only be the whole of a short option. */
  private static final Pattern NAME =
      Pattern.compile("[-+]{0,2}(\\w[\\w.+-]*)?|-[\\p{Punct}&&[^-=]]");

  private static final Pattern DASHED = Pattern.compile("[-+]{1,2}[^-+](.*[^-.])?|-\\+");
  private static final String LETTERS =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

  /** C++ compares the lengths of two strings first, so nonsense of every length is needed. */
  private static final int LONGEST_NAME = 40;

  /** Without its dash, as in {@code -xP0}. */
  private static final int LONGEST_SHORT_NAME = 3;

  /** In instructions, for a whole program: some seconds. */
  private static final long BUDGET = 150_000_000;

  /** A comparison is followed once, or a cluster such as -abc would be a new name. */
  private record Lead(long site, String token, boolean negated) {}

  private final Prober prober;
  private final Judge judge;
  private final int first;
  private final Set<Lead> followed = new HashSet<>();

  /** The shortest first, so that it is known what takes a value before that is taken for a name. */
  private final Map<String, Candidate> waiting =
      new TreeMap<>(
          Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

  private final Map<String, Candidate> undashed = new LinkedHashMap<>();
  private final Map<String, Syntax> found = new LinkedHashMap<>();
  private final Map<String, Predicate<Run.Use>> extensions = new HashMap<>();
  private final Set<Long> operandSites;

  /** The names whose dashes were not part of the string that they were compared with. */
  private final Set<String> dashesApart = new HashSet<>();

  private boolean hasTables;

  Explorer(Prober prober) {
    this.prober = prober;
    judge = new Judge(prober);
    first = prober.first();
    operandSites = prober.plain().sitesOn(first);
  }

  Collection<Syntax> found() {
    return found.values();
  }

  /** The words without dashes that it looks for: subcommands, perhaps. */
  List<String> undashedWords() {
    return List.copyOf(undashed.keySet());
  }

  void explore() {
    prober.controls().forEach(this::noteTables);
    for (String start : List.of("-", "--", "+", "")) {
      for (int length = 1; length <= LONGEST_NAME; length++) {
        String junk = start + JUNK.repeat(length);
        harvest(junk, prober.run(junk));
      }
      harvest(start + JUNK, prober.runWithoutOperands(start + JUNK));
    }
    drain();
  }

  /** Takes the words without dashes for options. */
  void acceptUndashed() {
    undashed.values().stream()
        .filter(candidate -> !candidate.sites.isEmpty() && candidate.name.length() > 1)
        .forEach(candidate -> found.putIfAbsent(candidate.name, judge.syntaxOf(candidate)));
  }

  /**
   * Tries names that no comparison gave away, as with a hash table or an array indexed by the
   * letter: every single letter, and those in {@code documented}.
   */
  void guess(Collection<String> documented) {
    if (hasTables) {
      return;
    }
    Set<String> names = new LinkedHashSet<>();
    LETTERS.chars().forEach(letter -> names.add("-" + (char) letter));
    documented.stream().filter(name -> name.matches("--?\\w.*")).forEach(names::add);
    for (String name : names) {
      if (found.keySet().stream().noneMatch(name::startsWith) && prober.steps() < BUDGET) {
        Run run = prober.run(name);
        harvest(name, run);
        drain();
        if (prober.objectsToJunk() && !resemblesFound(name)) {
          confirmGuess(name, run);
        }
      }
    }
    dropSpareDashes(documented);
  }

  /** Some parsers do not mind how many dashes a name has. Only the usual form is listed. */
  private void dropSpareDashes(Collection<String> documented) {
    Comparator<String> usual =
        Comparator.<String, Boolean>comparing(documented::contains)
            .thenComparingInt(name ->
                withoutDashes(name).length() <= LONGEST_SHORT_NAME
                    ? -name.length()
                    : name.length());
    Map<String, List<String>> forms =
        dashesApart.stream()
            .filter(found::containsKey)
            .collect(Collectors.groupingBy(Explorer::withoutDashes));
    for (List<String> same : forms.values()) {
      String kept = Collections.max(same, usual);
      same.stream().filter(name -> !name.equals(kept)).forEach(found::remove);
    }
  }

  private static String withoutDashes(String name) {
    return name.replace("-", "");
  }

  private void confirmGuess(String name, Run run) {
    List<Touch> touches = run.touchesOf(first);
    // -5 is no option of its own where any number will do.
    if (touches.isEmpty()
        || touches.stream()
            .anyMatch(touch -> touch.use() instanceof Run.Converted(_, boolean digit) && !digit)) {
      return;
    }
    String rival = (name.startsWith("--") ? "--" + JUNK : "-") + JUNK;
    Candidate candidate =
        new Candidate(name, touches.getLast().at(), rival, prober.run(rival).sitesOn(first));
    if (touches.stream()
        .anyMatch(touch ->
            operandSites.contains(touch.site()) && !candidate.rivalSites.contains(touch.site()))) {
      return; // It was taken for an operand.
    }
    candidate.alone = true;
    touches.stream()
        .filter(touch -> touch.position() == 0 && candidate.rivalSites.contains(touch.site()))
        .reduce((_, later) -> later)
        .ifPresent(touch -> candidate.sites.add(touch.site()));
    if (prober.complains(run) && prober.complains(prober.run(name, VALUE))) {
      return;
    }
    Syntax syntax = judge.syntaxOf(candidate);
    Run used = prober.run(syntax.with(VALUE));
    if (!prober.refuses(used) && hasEffect(used)) {
      dashesApart.add(name);
      found.put(name, syntax);
    }
  }

  /** Whether it may be accepted only as an abbreviation, a cluster, or a name with a value. */
  private boolean resemblesFound(String name) {
    String guess = name.toLowerCase(Locale.ROOT);
    return found.keySet().stream()
        .anyMatch(known ->
            name.startsWith(known)
                || (known.length() > 2 && known.toLowerCase(Locale.ROOT).startsWith(guess))
                || known.equalsIgnoreCase(name));
  }

  private void drain() {
    while (!waiting.isEmpty() && prober.steps() < BUDGET) {
      follow(waiting.remove(waiting.keySet().iterator().next()));
    }
  }

  private void follow(Candidate candidate) {
    String name = candidate.name;
    completeLetters(candidate);
    if (candidate.sites.isEmpty()) {
      return;
    }
    Run run = prober.run(name + JUNK);
    if (!DASHED.matcher(name).matches() || (hasTables && found.containsKey(name))) {
      harvest(name + JUNK, run);
      return;
    }
    Syntax syntax = judge.syntaxOf(candidate);
    extensions.put(name, extensions(syntax));
    boolean extended = harvest(name + JUNK, run) > 0;
    if (isOption(candidate, syntax, extended)) {
      found.merge(name, syntax, Explorer::both);
    }
  }

  /** Of two comparisons for one name, such as with {@code --color} and with {@code --color=}. */
  private static Syntax both(Syntax a, Syntax b) {
    if (a.takesValue() == b.takesValue()) {
      return a;
    }
    Syntax valued = a.takesValue() ? a : b;
    Attachment attachment = valued.spelling().attachment();
    return attachment == Attachment.NEXT_WORD
        ? valued
        : new Syntax(a.name(), Argument.OPTIONAL, attachment, 1, a.at());
  }

  /** Which comparisons of what follows a name are for longer names, and not for its value. */
  private Predicate<Run.Use> extensions(Syntax syntax) {
    if (!syntax.takesValue() || syntax.spelling().attachment() == Attachment.EQUALS) {
      return _ -> true;
    }
    Set<Run.Use> ofValue =
        syntax.valueWord() == 0
            ? Set.of()
            : prober.run(syntax.with(JUNK)).touchesOf(first + 1).stream()
                .map(Touch::use)
                .collect(Collectors.toSet());
    return use ->
        use instanceof Run.Compared(_, boolean single, _) && !single && !ofValue.contains(use);
  }

  private boolean isOption(Candidate candidate, Syntax syntax, boolean extended) {
    if (isValued(candidate)) {
      return false;
    }
    if (syntax.takesValue()) {
      return true;
    }
    Run run = prober.run(syntax.name());
    if (!prober.refuses(run)) {
      return !extended || hasEffect(run);
    }
    // -h is often dealt with just as an unknown option is. But a parser that strips "no-" looks
    // for every name after it, and takes only some.
    boolean plausible = syntax.name().matches("(?!.*no-)-.*[\\w?]") && reachesOwnTest(candidate);
    return !extended && (!prober.complains(run) || plausible);
  }

  /** A switch on what a parser returns may have cases that it never returns. */
  private boolean reachesOwnTest(Candidate candidate) {
    return Stream.of(prober.run(candidate.name), prober.runWithoutOperands(candidate.name))
        .anyMatch(run -> !Collections.disjoint(run.sitesOn(first), candidate.sites));
  }

  /** Whether it was looked for only in what follows another name, which is that one's value. */
  private boolean isValued(Candidate candidate) {
    return found.values().stream()
        .filter(shorter ->
            shorter.takesValue()
                && candidate.name.startsWith(shorter.name())
                && !candidate.name.equals(shorter.name()))
        .anyMatch(shorter ->
            candidate.rival.startsWith(shorter.name()) && judge.isValueOf(shorter, candidate.name));
  }

  private boolean isNumber(Run run) {
    return run.touchesOf(first).stream().anyMatch(touch -> touch.use() instanceof Run.Converted);
  }

  private boolean hasEffect(Run run) {
    return !run.writes().keySet().stream().allMatch(prober::isOrdinary)
        || !prober.plain().outputs().keySet().containsAll(run.outputs().keySet());
  }

  /**
   * Where a loop went on from the name's last letter to the rest of a string, takes all of that.
   */
  private void completeLetters(Candidate candidate) {
    int length = candidate.name.length();
    for (Candidate.Letter letter : candidate.letters) {
      String rest = letter.source().substring(1);
      // As long as the name would be, in case that is checked first.
      boolean goesOn =
          prober
              .run(candidate.name + JUNK.repeat(Math.min(rest.length(), LONGEST_NAME)))
              .touchesOf(first)
              .stream()
              .anyMatch(touch ->
                  touch.position() == length
                      && touch.site() == letter.site()
                      && touch.use() instanceof Run.Compared(_, _, String source)
                      && source.equals(rest));
      if (goesOn) {
        propose(candidate.name + rest, candidate.at, candidate.rival, candidate.rivalSites)
            .ifPresent(whole -> {
              whole.sites.add(letter.site());
              if (candidate.name.startsWith("-")) {
                dashesApart.add(whole.name);
              }
            });
      } else if (length <= 2) { // It was one of a string of letters, as getopt is given.
        candidate.sites.add(letter.site());
      }
    }
  }

  /** Queues what {@code word} was compared with, and returns how many of those lie beyond it. */
  private int harvest(String word, Run run) {
    noteTables(run);
    int sense = word.contains(JUNK) ? word.indexOf(JUNK) : word.length();
    Set<Long> sites = run.sitesOn(first);
    int beyond = 0;
    for (Touch touch : prober.beforeComplaint(run)) {
      boolean searched = touch.use() instanceof Run.Searched;
      String token =
          switch (touch.use()) {
            case Run.Compared compared -> compared.token();
            case Run.Searched(String wanted) when wanted.matches("[-+]*\\w[\\w-]*=?") -> wanted;
            default -> "";
          };
      int position = searched && !token.startsWith("-") ? sense : touch.position();
      // A test of a file's name, such as for its suffix, would apply to an operand too.
      boolean ofFileName = (searched || position > 2) && operandSites.contains(touch.site());
      if (token.isEmpty() || position > sense || ofFileName) {
        continue;
      }
      String prefix = word.substring(0, position);
      if (!extensions.getOrDefault(prefix, _ -> true).test(touch.use())
          || (Judge.isDigit(prefix) && isNumber(run))) {
        continue;
      }
      String source = touch.use() instanceof Run.Compared compared ? compared.source() : "";
      Lead lead =
          new Lead(
              touch.site(),
              source.isEmpty() ? token : source,
              prefix.endsWith("no-") || prefix.startsWith("+"));
      if (followed.contains(lead)) {
        continue;
      }
      Candidate candidate = propose(prefix + token, touch.at(), word, sites).orElse(null);
      if (candidate != null) {
        followed.add(lead);
        if (touch.use() instanceof Run.Compared(_, boolean single, _)
            && !single
            && prefix.matches("--?")) {
          dashesApart.add(candidate.name);
        }
        beyond += position == sense ? 1 : 0;
        if (source.length() > 1) {
          candidate.letters.add(new Candidate.Letter(touch.site(), source));
        } else {
          candidate.sites.add(touch.site());
        }
      }
    }
    return beyond;
  }

  private Optional<Candidate> propose(
      String spelt, Instruction at, String rival, Set<Long> rivalSites) {
    int equals = spelt.indexOf('=');
    String name = equals < 0 ? spelt : spelt.substring(0, equals);
    // A lone = is looked for by every parser that refuses a value, too.
    boolean onlyEquals = equals >= 0 && rival.startsWith(name) && spelt.length() == equals + 1;
    if (name.isEmpty()
        || onlyEquals
        || name.length() > 2 * LONGEST_NAME
        || !NAME.matcher(name).matches()) {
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

  private void noteTables(Run run) {
    for (Run.Declared option : run.declared()) {
      hasTables = true;
      found.put(
          option.name(),
          new Syntax(
              new Spelling(option.name(), option.attachment()),
              option.argument(),
              option.argument() == Argument.NONE ? 0 : 1,
              option.at(),
              option.key(),
              option.listed()));
    }
  }
}
