package faultline.options.parser;

import faultline.options.machine.Launcher;
import faultline.options.machine.Probe;
import faultline.options.machine.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tries words in one place on the command line, and knows what is ordinary there: what the program
 * does without them, with a plain operand, and with nonsense that looks like an option.
 */
final class Prober {
  static final String JUNK = String.valueOf(Probe.JUNK);

  /** A value that passes for a number, a name and a path. */
  static final String VALUE = "1";

  static final String OPERAND = "input";

  /** The numbers of operands that programs want, the likeliest first. */
  private static final int[] OPERAND_COUNTS = {1, 0, 2, 3};

  // In instructions.
  private static final long GREAT_PATIENCE = 400_000;
  private static final long LEAST_PATIENCE = 25_000;

  private static final int RUNS_KEPT = 16;

  private final Launcher launcher;
  private final List<String> before;
  private final List<String> after;
  private final long patience;
  private final Run plain;
  private final Set<Long> operandSites;
  private final List<Run> controls = new ArrayList<>();
  private final Set<Long> complaints = new HashSet<>();
  private final Set<Long> ordinarySites = new HashSet<>();
  private final Set<Run.Target> ordinaryWrites = new HashSet<>();
  private final Set<Long> ordinaryWriters = new HashSet<>();
  private final Set<Run.Use> cursors = new HashSet<>();

  /** The same few command lines are wanted again and again, but not for long. */
  private final Map<List<String>, Run> recent = new LinkedHashMap<>();

  /** {@code before} comes first on every command line: a subcommand, or operands. */
  Prober(Launcher launcher, List<String> before) {
    this.launcher = launcher;
    this.before = before;
    after = operandsWanted();
    plain = runPatiently(List.of());
    operandSites = plain.sitesOn(first());
    Stream.of("-" + JUNK, "--" + JUNK + JUNK, "--" + JUNK + JUNK + "=" + VALUE, "-" + JUNK + VALUE)
        .forEach(junk -> controls.add(runPatiently(List.of(junk))));
    controls.forEach(run -> complaints.addAll(signs(run)));
    complaints.removeAll(signs(plain));
    controls.addAll(List.of(plain, runPatiently(List.of(VALUE))));
    patience = LEAST_PATIENCE + controls.stream().mapToLong(Run::longestGap).max().orElse(0);
    for (Run control : controls) {
      for (Run.Touch touch : control.touches()) {
        ordinarySites.add(touch.site());
        if (touch.use() instanceof Run.Kept) {
          cursors.add(touch.use());
        }
      }
      ordinaryWrites.addAll(control.writes().keySet());
    }
    ordinaryWrites.forEach(target -> ordinaryWriters.add(target.site()));
    // Where -1 is an option, reading a digit in a cluster is not the doing of the letter before it.
    ordinarySites.addAll(run("-" + VALUE).sitesOn(first()));
  }

  /** The number of the first word under study. */
  int first() {
    return before.size();
  }

  Run run(String... words) {
    return run(List.of(words));
  }

  Run run(List<String> words) {
    if (recent.size() > RUNS_KEPT) {
      recent.remove(recent.keySet().iterator().next());
    }
    return recent.computeIfAbsent(words, _ -> run(words, after, patience));
  }

  private Run runPatiently(List<String> words) {
    return run(words, after, GREAT_PATIENCE);
  }

  /** Many programs show their help when they are given nothing, or that option and nothing else. */
  Run runWithoutOperands(String... words) {
    return run(List.of(words), List.of(), GREAT_PATIENCE);
  }

  boolean isSpent() {
    return launcher.isSpent();
  }

  /** The run without any word under study. */
  Run plain() {
    return plain;
  }

  List<Run> controls() {
    return controls;
  }

  /** Whether an unknown option makes any visible difference. */
  boolean objectsToJunk() {
    return !complaints.isEmpty();
  }

  /** Whether the program printed or exited where it does for an unknown option. */
  boolean complains(Run run) {
    return !Collections.disjoint(signs(run), complaints);
  }

  /** Whether it complained, or failed in a way that it otherwise does not. */
  boolean refuses(Run run) {
    return complains(run) || (run.failed() && !run.ending().equals(plain.ending()));
  }

  /** The touches of the first word under study, without those on the way out after a complaint. */
  List<Run.Touch> beforeComplaint(Run run) {
    long harmless = run.outputs().keySet().stream().takeWhile(site -> !isComplaint(site)).count();
    return run.touchesOf(first()).stream().filter(touch -> touch.outputs() <= harmless).toList();
  }

  /** Whether it wrote or printed anything that is not ordinary. */
  boolean hasEffect(Run run) {
    return !ordinaryWrites.containsAll(run.writes().keySet())
        || !plain.outputs().keySet().containsAll(run.outputs().keySet());
  }

  boolean touchesOperands(long site) {
    return operandSites.contains(site);
  }

  boolean isComplaint(long site) {
    return complaints.contains(site);
  }

  /** What was done to a word only because of the option, and not to the operands too. */
  List<Run.Touch> ownTouches(Run run, int word) {
    int operand = run.words().size() - after.size();
    Set<Long> ofOperand = run.sitesOn(operand);
    return run.touchesOf(word).stream()
        .filter(touch -> !isOrdinary(touch) && !ofOperand.contains(touch.site()))
        .toList();
  }

  /** Whether the program does this to any word. That goes for moving a pointer along it, too. */
  boolean isOrdinary(Run.Touch touch) {
    return ordinarySites.contains(touch.site()) || cursors.contains(touch.use());
  }

  boolean isOrdinary(Run.Target target) {
    return ordinaryWrites.contains(target);
  }

  boolean writesOrdinarily(long site) {
    return ordinaryWriters.contains(site);
  }

  /** To end well with none shows little: many programs then print their help. */
  private List<String> operandsWanted() {
    for (int count : OPERAND_COUNTS) {
      List<String> operands = Collections.nCopies(count, OPERAND);
      Run run = run(List.of(), operands, GREAT_PATIENCE);
      if (count == 0 ? !(run.ending() instanceof Run.Exited) : !run.failed()) {
        return operands;
      }
    }
    boolean takesNone =
        !runWithoutOperands().failed()
            && runWithoutOperands(OPERAND).ending().equals(runWithoutOperands("-" + JUNK).ending());
    return takesNone ? List.of() : List.of(OPERAND);
  }

  private Run run(List<String> words, List<String> operands, long limit) {
    List<String> all = Stream.of(before, words, operands).flatMap(List::stream).toList();
    return launcher.run(new Probe(all, first(), first() + words.size(), limit));
  }

  private static Set<Long> signs(Run run) {
    Set<Long> sites = new HashSet<>(run.outputs().keySet());
    if (run.ending() instanceof Run.Exited(long site, _)) {
      sites.add(site);
    }
    return sites;
  }
}
