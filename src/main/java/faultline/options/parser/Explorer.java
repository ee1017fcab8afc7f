package faultline.options.parser;

import static faultline.options.parser.Prober.JUNK;
import static faultline.options.parser.Prober.VALUE;

import faultline.model.Option.Attachment;
import faultline.options.machine.Run;
import faultline.options.machine.Run.Touch;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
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
  /** C++ compares the lengths of two strings first, so nonsense of every length is needed. */
  static final int LONGEST_NAME = 40;

  /** Unlike the start of a name, such as {@code --} or {@code --no-}. */
  private static final Pattern WHOLE_NAME = Pattern.compile("[-+]{1,2}[^-+](.*[^-.])?|-\\+");

  /**
   * -h is often dealt with just as an unknown option is. But a parser that strips a negation looks
   * for every name after it, and takes only some.
   */
  private static final Pattern MAY_MEET_COMPLAINT = Pattern.compile("(?!.*no-)-.*[\\w?]");

  private final Prober prober;
  private final Judge judge;
  private final Candidates candidates;
  private final Names names = new Names();

  Explorer(Prober prober) {
    this.prober = prober;
    judge = new Judge(prober);
    candidates = new Candidates(prober);
  }

  Prober prober() {
    return prober;
  }

  Collection<Syntax> found() {
    return names.all();
  }

  /** The words without dashes that it looks for: subcommands, perhaps. */
  List<String> undashedWords() {
    return candidates.undashed().stream()
        .filter(candidate -> candidate.named)
        .map(candidate -> candidate.name)
        .toList();
  }

  void explore() {
    prober.controls().forEach(names::addDeclared);
    for (String start : List.of("-", "--", "+", "")) {
      for (int length = 1; length <= LONGEST_NAME && !prober.isSpent(); length++) {
        harvest(start + JUNK.repeat(length));
      }
      candidates.harvest(start + JUNK, prober.runWithoutOperands(start + JUNK));
    }
    drain();
    // Some names are looked for only if there is a value, or room for one.
    for (String start : List.of("-", "--", "")) {
      for (int length = 1; length <= LONGEST_NAME && !prober.isSpent(); length++) {
        String word = start + JUNK.repeat(length);
        harvest(word + "=" + VALUE);
        candidates.harvest(word, prober.run(word, VALUE, VALUE));
      }
    }
    drain();
  }

  /** Whether an option after {@code word} meets another parser than it does here. */
  boolean leadsToParser(String word) {
    Run run = prober.run(word, "-" + JUNK);
    return run.declared().stream().anyMatch(option -> !names.isDeclared(option.name()))
        || prober.ownTouches(run, prober.first() + 1).stream()
            .anyMatch(touch ->
                touch.use() instanceof Run.Compared(String token, _, _) && token.startsWith("-"));
  }

  /** Goes on with the names that no comparison gives away, unless a table has said them all. */
  void guess(Collection<String> documented) {
    if (found().stream().noneMatch(Syntax::isDeclared)) {
      Guesser guesser = new Guesser(prober, judge, names);
      for (String name : Guesser.namesToTry(documented)) {
        if (!prober.isSpent()
            && found().stream().noneMatch(known -> name.startsWith(known.name()))) {
          harvest(name); // A real letter can get further than nonsense does.
          drain();
          guesser.confirm(name);
        }
      }
      names.dropSpareDashes(documented);
    }
  }

  /** Takes the words without dashes for options. */
  void acceptUndashed() {
    candidates.undashed().stream()
        .filter(candidate ->
            candidate.named && !candidate.sites.isEmpty() && candidate.name.length() > 1)
        .forEach(candidate -> names.add(candidate, judge.syntaxOf(candidate)));
  }

  private boolean harvest(String word) {
    Run run = prober.run(word);
    names.addDeclared(run);
    return candidates.harvest(word, run);
  }

  private void drain() {
    while (!prober.isSpent()) {
      Candidate candidate = candidates.next().orElse(null);
      if (candidate == null) {
        return;
      }
      follow(candidate);
    }
  }

  private void follow(Candidate candidate) {
    String name = candidate.name;
    if (!WHOLE_NAME.matcher(name).matches() || names.isDeclared(name)) {
      harvest(name + JUNK);
      return;
    }
    Syntax syntax = judge.syntaxOf(candidate);
    candidates.restrict(name, extensions(syntax));
    boolean extended = harvest(name + JUNK);
    if (!isShorterNameWithValue(candidate)
        && !isInitial(syntax)
        && (syntax.takesValue() || isFlag(candidate, extended))) {
      names.add(candidate, syntax);
    }
  }

  /** Whether it is such as {@code --b}, where a switch only picks the names to compare it with. */
  private boolean isInitial(Syntax syntax) {
    if (!syntax.name().matches("--\\w")) {
      return false;
    }
    String letter = syntax.name().substring(2);
    List<String> compared =
        prober.run(syntax.with(VALUE)).touchesOf(prober.first()).stream()
            .flatMap(touch ->
                touch.use() instanceof Run.Compared(String token, boolean single, _) && !single
                    ? Stream.of(token.replaceAll("^-+|=.*", ""))
                    : Stream.empty())
            .filter(name -> name.startsWith(letter))
            .toList();
    return !compared.isEmpty() && !compared.contains(letter);
  }

  /** Which comparisons of what follows a name are for longer names, and not for its value. */
  private Predicate<Run.Use> extensions(Syntax syntax) {
    if (!syntax.takesValue() || syntax.spelling().attachment() == Attachment.EQUALS) {
      return _ -> true;
    }
    Set<Run.Use> ofValue =
        prober.run(syntax.with(JUNK)).touchesOf(prober.first() + 1).stream()
            .map(Touch::use)
            .collect(Collectors.toSet());
    return use ->
        use instanceof Run.Compared(_, boolean single, _) && !single && !ofValue.contains(use);
  }

  /** If it is {@code extended}, it may be no more than the start of other names. */
  private boolean isFlag(Candidate candidate, boolean extended) {
    Run run = prober.run(candidate.name);
    if (!candidate.named) {
      return prober.objectsToJunk() && !prober.refuses(run) && prober.hasEffect(run);
    }
    if (!prober.refuses(run)) {
      return !extended || prober.hasEffect(run);
    }
    return !extended
        && (!prober.complains(run)
            || (MAY_MEET_COMPLAINT.matcher(candidate.name).matches() && reachesOwnTest(candidate)));
  }

  /** A switch on what a parser returns may have cases that it never returns. */
  private boolean reachesOwnTest(Candidate candidate) {
    return Stream.of(prober.run(candidate.name), prober.runWithoutOperands(candidate.name))
        .anyMatch(run -> !Collections.disjoint(run.sitesOn(prober.first()), candidate.sites));
  }

  private boolean isShorterNameWithValue(Candidate candidate) {
    return found().stream()
        .filter(
            shorter -> shorter.takesValue() && shorter.name().length() < candidate.name.length())
        .filter(shorter ->
            candidate.name.startsWith(shorter.name()) && candidate.rival.startsWith(shorter.name()))
        .anyMatch(shorter -> judge.isValueOf(shorter, candidate.name));
  }
}
