package faultline.cli;

import static faultline.cli.FindingsText.printable;

import faultline.confine.Sandbox;
import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Target;
import faultline.model.Arguments;
import faultline.model.Fault;
import faultline.model.Finding;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.store.CampaignFolder;
import faultline.store.Instance;
import faultline.store.Invocation;
import faultline.toolchain.Program;
import faultline.triage.Regression;
import faultline.triage.Regression.Verdict;
import faultline.triage.Triage;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "regress",
    customSynopsis = "faultline regress [OPTIONS] SAVED... [-- PROGRAM ARGS...]",
    description = {
      "Replays saved findings against a rebuilt program, and says which are fixed.",
      "SAVED is a campaign's folder, which knows its command line, or files and folders of inputs."
          + " The exit status is 1 if any still fails."
    },
    footer = {"  faultline regress out", "  faultline regress tests/crashes -- ./program @@"})
final class RegressCommand implements Callable<Integer> {
  private static final long FUEL = 1L << 32;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @Mixin private final TargetOptions target = new TargetOptions(true);
  @Mixin private final Json json = new Json();
  @Mixin private final SarifOption sarif = new SarifOption();

  @Override
  public Integer call() throws IOException {
    if (target.operands().isEmpty()) {
      throw new UserError("name the saved findings, as in: faultline regress out");
    }
    sarif.check();
    List<Regression.Saved> saved = new ArrayList<>();
    for (Path path : target.operands()) {
      List<Instance> instances = Instance.allAt(path);
      if (instances.isEmpty()) {
        saved.addAll(Regression.under(path));
      }
      for (Instance instance : instances) {
        try (CampaignFolder folder = CampaignFolder.visit(instance)) {
          target.adopt(folder);
          saved.addAll(Regression.in(folder));
        }
      }
    }
    target.requireSafeToRun(saved.stream().flatMap(it -> it.inputs().stream()).toList());
    Arguments arguments = target.arguments();
    Sandbox sandbox = target.sandbox().showingPathsOf(arguments);
    List<Verdict> verdicts;
    try (ProgressDisplay progress = ProgressDisplay.on(spec.commandLine().getErr());
        Triage triage = Triage.of(target.executable(), sandbox, Cache.ofUser(), progress)) {
      verdicts = new Regression(triage, arguments).run(saved, progress);
    }
    requireInputIsRead(verdicts, sandbox);
    List<Finding> failing = verdicts.stream().flatMap(it -> finding(it).stream()).toList();
    PrintWriter out = spec.commandLine().getOut();
    if (json.wanted()) {
      Json.print(out, Map.of("results", verdicts.stream().map(this::fields).toList()));
    } else {
      verdicts.forEach(verdict -> print(out, verdict));
      out.printf(
          "%n%d fixed, %d still failing.%n", verdicts.size() - failing.size(), failing.size());
      out.flush();
    }
    sarif.write(failing, target.executable());
    return failing.isEmpty() ? Main.DONE : Main.MET_A_BUG;
  }

  /** A program that gives up before it reads anything has fixed nothing. */
  private void requireInputIsRead(List<Verdict> verdicts, Sandbox sandbox) throws IOException {
    if (verdicts.isEmpty()
        || verdicts.stream().anyMatch(it -> it.failure().isPresent())
        || !Program.carriesIr(target.executable())) {
      return;
    }
    Path file = verdicts.getFirst().saved().inputs().getFirst();
    TestCase input =
        new TestCase(Invocation.of(file, target.arguments()).arguments(), Files.readAllBytes(file));
    Target built = new Target(target.built().variants(), sandbox, target.arguments());
    try (Executor executor = built.checked(sandbox.limits().time())) {
      if (executor.run(input, FUEL, Executor.Tracing.NEVER).route() == Execution.Route.UNTOUCHED) {
        throw new UserError(
            "the program ends before it reads its input, so nothing was tested. To see what it prints, run: "
                + target.replayCommand(file, input.arguments()));
      }
    }
  }

  private Optional<Finding> finding(Verdict verdict) {
    return verdict
        .failure()
        .map(it ->
            new Finding(
                it.fault(),
                it.input(),
                it.arguments(),
                List.of(it.input()),
                null,
                target.replayCommand(it.input(), it.arguments())));
  }

  private void print(PrintWriter out, Verdict verdict) {
    Fault was = verdict.saved().was();
    String title = verdict.saved().name() + (was == null ? "" : "  " + FindingsText.headline(was));
    out.println((verdict.failure().isEmpty() ? "fixed  " : "FAILS  ") + printable(title));
    finding(verdict)
        .ifPresent(now -> {
          if (was == null || !was.group().equals(now.id())) {
            out.println("       now     " + printable(FindingsText.headline(now.fault())));
          }
          out.println("       replay  " + printable(now.replay()));
        });
  }

  private Map<String, @Nullable Object> fields(Verdict verdict) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("name", verdict.saved().name());
    fields.put("fixed", verdict.failure().isEmpty());
    fields.put("inputs", FindingsJson.paths(verdict.saved().inputs()));
    fields.put("now", finding(verdict).map(FindingsJson::of).orElse(null));
    return fields;
  }
}
