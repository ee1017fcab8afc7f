package faultline.benchmarks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import faultline.benchmarks.Workbench.Answer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The program behind {@code benchmarks/explain/run}. */
@Command(
    name = "benchmarks/explain/run",
    description = "Ranks the upstream fixes of real bugs among the causes that explain gives.")
public final class ExplainBenchmark implements Callable<Integer> {
  private static final String ROW = "%-28s %4s %4s %5s %7s %6s%n";

  @Option(names = "--seeds", paramLabel = "N", description = "Uses the random seeds 1 to N.")
  private int seeds = 1;

  @Option(names = "--method", paramLabel = "NAME", description = "Scores one technique alone.")
  private String method = "";

  @Option(names = "--help", usageHelp = true, description = "Prints this help.")
  boolean help;

  @Parameters(paramLabel = "SET-OR-CASE", description = "What to score; by default everything.")
  private List<String> names = new ArrayList<>();

  private final Path checkout = Path.of(System.getProperty("checkout", ".")).toAbsolutePath();
  private final Workbench workbench = new Workbench(checkout.resolve("faultline"));

  /** One run on one bug, beside the rank that the sanitizer's stack gives its fix. */
  private record Score(Answer answer, int stackRank) {}

  public static void main(String[] args) {
    System.exit(new CommandLine(new ExplainBenchmark()).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    List<Bug> bugs = Bug.allIn(checkout.resolve("benchmarks/explain"));
    for (String name : names) {
      if (bugs.stream().noneMatch(bug -> name.equals(bug.set()) || name.equals(bug.name()))) {
        System.err.println("benchmarks/explain has no set or case " + name);
        return 2;
      }
    }
    boolean complete = true;
    for (List<Bug> set :
        bugs.stream()
            .filter(this::isWanted)
            .collect(groupingBy(Bug::set, LinkedHashMap::new, toList()))
            .values()) {
      complete &= scoreSet(set);
    }
    return complete ? 0 : 1;
  }

  private boolean isWanted(Bug bug) {
    return names.isEmpty() || names.contains(bug.set()) || names.contains(bug.name());
  }

  /** Prints a table, and returns whether every run gave an answer. */
  private boolean scoreSet(List<Bug> set) {
    System.out.printf(ROW, set.getFirst().set(), "seed", "rank", "stack", "seconds", "MB");
    List<Score> scores = new ArrayList<>();
    for (Bug bug : set) {
      try {
        scores.addAll(score(bug));
      } catch (IOException | RuntimeException e) {
        System.out.printf("%-28s failed: %s%n", bug.name(), e.getMessage());
      }
    }
    int runs = set.size() * seeds;
    if (!scores.isEmpty()) {
      printTotals(scores, runs);
    }
    return scores.size() == runs;
  }

  private List<Score> score(Bug bug) throws IOException {
    Path program = workbench.prepare(bug);
    int stackRank = workbench.explain(bug, program, List.of("--method", "stack")).rank();
    List<Score> scores = new ArrayList<>();
    for (int seed = 1; seed <= seeds; seed++) {
      List<String> options = new ArrayList<>(List.of("-s", "" + seed));
      if (!method.isEmpty()) {
        options.addAll(List.of("--method", method));
      }
      Answer answer = workbench.explain(bug, program, options);
      System.out.printf(
          ROW,
          bug.name(),
          seed,
          shown(answer.rank()),
          shown(stackRank),
          "%.1f".formatted(answer.seconds()),
          answer.megabytes());
      scores.add(new Score(answer, stackRank));
    }
    return scores;
  }

  /** The runs of a failed case count as misses. */
  private static void printTotals(List<Score> scores, int runs) {
    List<Score> offStack = scores.stream().filter(s -> s.stackRank() == Answer.MISSED).toList();
    double[] seconds = scores.stream().mapToDouble(s -> s.answer().seconds()).sorted().toArray();
    System.out.printf(
        "of %d runs: first %d, first five %d; first five off the stack %d of %d%n"
            + "median %.1f s, worst %.1f s, peak %d MB%n%n",
        runs,
        within(1, scores),
        within(5, scores),
        within(5, offStack),
        offStack.size(),
        (seconds[(seconds.length - 1) / 2] + seconds[seconds.length / 2]) / 2,
        seconds[seconds.length - 1],
        scores.stream().mapToLong(s -> s.answer().megabytes()).max().orElseThrow());
  }

  private static long within(int rank, List<Score> scores) {
    return scores.stream().filter(score -> score.answer().rank() <= rank).count();
  }

  private static String shown(int rank) {
    return rank == Answer.MISSED ? "-" : "" + rank;
  }
}
