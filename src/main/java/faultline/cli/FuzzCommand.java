package faultline.cli;

import static faultline.cli.TargetOptions.positive;

import faultline.campaign.Approach;
import faultline.campaign.Campaign;
import faultline.campaign.Direction;
import faultline.campaign.Progress;
import faultline.campaign.Settings;
import faultline.commandline.OptionPlan;
import faultline.commandline.Rules;
import faultline.exec.Target;
import faultline.model.UserError;
import faultline.ossfuzz.Companions;
import faultline.report.Words;
import faultline.store.Cache;
import faultline.toolchain.Program;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@SuppressWarnings("NullAway.Init") // picocli sets the fields.
@Command(
    name = "fuzz",
    preprocessor = AflOptions.OptionalMark.class,
    customSynopsis = "faultline fuzz [OPTIONS] [-i SEEDS] -o OUT -- PROGRAM ARGS...",
    description = {
      "Searches for inputs that crash a program, until Ctrl-C or a limit. Run again, it resumes.",
      "PROGRAM is an executable made by faultline build. In ARGS, @@ stands for the input file; "
          + "without it the input arrives on standard input."
    },
    footer = {
      "  faultline fuzz -i seeds -o out -- ./program @@",
      "  faultline fuzz -i seeds -o out -V 600 -j 4 -x words.dict -- ./program @@",
      "  faultline fuzz --options -i seeds -o out -- ./program @@",
      "  faultline fuzz -i seeds -o out -V 3600 --slurm 8 -- ./program @@",
      "  faultline fuzz --diff fix.patch -i seeds -o out -- ./program @@",
      "  faultline fuzz -o out -- ./parse_fuzzer"
    })
final class FuzzCommand implements Callable<Integer> {
  private static final int MOST_WORKERS = 1024;

  @Spec private CommandSpec spec;
  @Mixin private final TargetOptions target = new TargetOptions();
  @Mixin private final AflOptions afl = new AflOptions();
  @Mixin private final OptionFuzzing options = new OptionFuzzing();
  @Mixin private final FuzzJobs jobs = new FuzzJobs();
  @Mixin private final DirectionOptions directed = new DirectionOptions();
  @Mixin private final Json json = new Json();

  @Option(
      names = "-i",
      paramLabel = "SEEDS",
      description = "Folder of valid inputs to start from, or - to resume.")
  private @Nullable Path seeds;

  @Option(names = "-o", paramLabel = "OUT", required = true, description = "The output folder.")
  private Path output;

  @Option(names = "-V", paramLabel = "SECONDS", description = "Ends the search after this time.")
  private int seconds = Integer.MAX_VALUE;

  @Option(names = "-E", paramLabel = "RUNS", description = "Ends the search after so many runs.")
  private long runs = Long.MAX_VALUE;

  @Option(names = "-j", paramLabel = "CORES", description = "Cores to use (default: 1).")
  private int workers = 1;

  @Option(
      names = "-s",
      paramLabel = "SEED",
      description = "Random seed. With -E and one core, the search repeats exactly.")
  private long randomSeed = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);

  @Option(
      names = "--strategy",
      paramLabel = "NAME",
      description =
          "Searches as a classic fuzzer does: afl, aflfast[:SCHEDULE], aflgo[:COOLING] or fairfuzz.")
  private String strategy = Approach.DEFAULT;

  @Option(names = "--no-explain", description = "Reports crashes without looking for their causes.")
  private boolean noExplain;

  @Override
  public Integer call() throws IOException {
    if (!target.operands().isEmpty()) {
      throw new UserError(
          "%s stands before --. Name seeds with -i, and the program after --."
              .formatted(target.operands().getFirst()));
    }
    if (workers > MOST_WORKERS) {
      throw new UserError("-j takes at most %d cores.".formatted(MOST_WORKERS));
    }
    boolean onCluster = jobs.wanted();
    Duration time =
        jobs.timeLeft(Duration.ofSeconds(positive("-V", seconds)), afl.instanceIn(output));
    positive("-E", runs);
    positive("-j", workers);
    Approach approach = Approach.named(strategy, afl.skipsDeterministic());
    if (approach.classic().isPresent() && options.wanted()) {
      throw new UserError(
          "%s fuzzes only the input. Leave out --strategy or --options.".formatted(strategy));
    }
    afl.extension().ifPresent(target::nameInputWith);
    if (target.leavesInputNameOpen()) {
      target.adoptInputName(List.of(afl.instanceIn(output).queue()));
    }
    PrintWriter err = spec.commandLine().getErr();
    Progress lines = new ProgressLines(err);
    // These may come from pipes, which a second attempt could not read again.
    List<byte[]> tokens = afl.tokens(lines::note);
    Program program = Program.open(target.executable());
    Optional<Direction> direction = directed.direction(program, approach, lines);
    Companions companions = Companions.of(program, Cache.ofUser(), err::println);
    companions.megabytes().ifPresent(target::defaultMemory);
    Optional<OptionPlan> plan = options.plan(program, target);
    return SeedExtension.ifNeeded(
        target,
        seeds,
        err,
        () ->
            search(
                program,
                onCluster,
                new Settings(
                    Optional.ofNullable(seeds),
                    tokens,
                    companions,
                    afl.instanceIn(output),
                    afl.foreignFolders(),
                    time,
                    runs,
                    workers,
                    randomSeed,
                    approach,
                    direction,
                    !noExplain,
                    plan,
                    target.terms())));
  }

  private int search(Program program, boolean onCluster, Settings settings) throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    Progress lines = new ProgressLines(err);
    Aftermath aftermath = new Aftermath(settings.output(), target.built(program, lines), lines);
    Campaign.Result result;
    try (ProgressDisplay progress = ProgressDisplay.on(err)) {
      afl.ignored(settings.approach()).ifPresent(progress::note);
      Target built = target.built(program, progress);
      Campaign campaign = new Campaign(built, settings, progress);
      if (!onCluster) {
        result = campaign.run(target::replayCommand, Interruption::handleWith);
      } else if (jobs.run(settings, built, progress)) {
        result =
            jobs.withJobs(campaign.gather(target::replayCommand, Interruption::handleWith), output);
        jobs.gathered(output);
      } else {
        return Main.DONE;
      }
    }
    Optional<Rules.Summary> rules = settings.options().map(it -> it.rules().summary());
    aftermath.of(result, kept -> print(spec.commandLine().getOut(), kept, rules));
    return Main.statusFor(result.findings());
  }

  private void print(PrintWriter out, Campaign.Result result, Optional<Rules.Summary> rules) {
    Progress.Status status = result.status();
    double searched = status.elapsed().toMillis() / 1000.0;
    if (json.wanted()) {
      Map<String, Object> document = FindingsJson.of(result.findings());
      document.put("executions", status.runs());
      document.put("seconds", searched);
      document.put("edges", status.corpus().edges());
      document.put("corpus", status.corpus().entries());
      document.put("seed", randomSeed);
      if (!result.arrivals().isEmpty()) {
        document.put("targets", ArrivalsOutput.json(result.arrivals()));
      }
      rules.ifPresent(learnt -> {
        document.put("commandLines", status.corpus().commandLines());
        document.put("options", learnt);
      });
      Json.print(out, document);
      return;
    }
    out.printf(
        Locale.ROOT,
        "%n%,d runs in %.1f s (%,.0f a second, -s %d) reached %,d edges with %,d inputs%s.%n%n",
        status.runs(),
        searched,
        status.runsPerSecond(),
        randomSeed,
        status.corpus().edges(),
        status.corpus().entries(),
        rules.isEmpty()
            ? ""
            : " and " + Words.count(status.corpus().commandLines(), "command line"));
    ArrivalsOutput.print(out, result.arrivals());
    FindingsText.print(out, result.findings(), target.arguments());
  }
}
