package faultline.fuzz;

import faultline.commandline.CommandLine;
import faultline.exec.Execution;
import faultline.exec.Execution.Route;
import faultline.exec.Executor;
import faultline.exec.Executor.Tracing;
import faultline.model.TestCase;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Runs inputs under ever new command lines.
 *
 * <p>The usual snapshot is taken after the options are parsed, and a new one costs as much as
 * dozens of runs. So a trial starts from a snapshot at main, and only one that reaches a new edge
 * gets the usual kind. Hit counts alone keep no command line: every further option gives the parser
 * new ones.
 */
final class Trials {
  private static final String STAGE = "options";

  private final Executor fast;
  private final Corpus corpus;
  private final Inspector inspector;
  private final Meter meter;
  private final Runner fromMain;

  Trials(Executor fromMain, Executor fast, Corpus corpus, Inspector inspector, Meter meter) {
    this.fast = fast;
    this.corpus = corpus;
    this.inspector = inspector;
    this.meter = meter;
    this.fromMain = new Runner(fromMain, this::admit, inspector, meter);
  }

  static boolean made(Origin origin) {
    return origin instanceof Origin.Mutation mutation && mutation.stage().equals(STAGE);
  }

  /** For seeds, its totals and its fuel. */
  Runner runner() {
    return fromMain;
  }

  /** Runs the entry's bytes with {@code line}, and keeps the two if they reach new code. */
  Execution run(Entry entry, CommandLine line) throws IOException {
    Origin.Mutation origin = new Origin.Mutation(entry, STAGE);
    TestCase input = new TestCase(line.arguments(), entry.input().bytes());
    Execution run = fromMain.run(List.of(input), origin, Tracing.IF_NEW).getFirst();
    meter.add(Costs.START_UP);
    inspector.inspectTrial(run, origin);
    return run;
  }

  private Optional<Entry> admit(Execution whole, Origin origin) throws IOException {
    if (origin instanceof Origin.Mutation && !corpus.lacksEdgeOf(whole.trace())) {
      return Optional.empty();
    }
    Execution usual = whole;
    if (whole.route() != Route.UNTOUCHED) {
      usual = meter.run(fast, List.of(whole.input()), Meter.NO_LIMIT, Tracing.ALWAYS).getFirst();
      meter.add(Costs.of(usual));
    }
    return usual.exited() ? corpus.consider(usual, whole.trace(), origin) : Optional.empty();
  }
}
