package faultline.cli;

import faultline.confine.Sandbox;
import faultline.model.Arguments;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.store.Invocation;
import faultline.triage.Batch;
import faultline.triage.InputFiles;
import faultline.triage.Triage;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "triage",
    customSynopsis = "faultline triage [OPTIONS] INPUTS... -- PROGRAM ARGS...",
    description = {
      "Confirms, groups and minimises crashing inputs.",
      "INPUTS are files, folders, or the output of AFL++ or libFuzzer. PROGRAM is any executable. "
          + "In ARGS, @@ stands for the input file; without it the input arrives on standard input."
    },
    footer = {
      "  faultline triage crashes -- ./program @@",
      "  faultline triage --json afl-out -- ./program @@"
    })
final class TriageCommand implements Callable<Integer> {
  private static final int NOT_REPRODUCED_SHOWN = 10;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @Mixin private final TargetOptions target = new TargetOptions();
  @Mixin private final Json json = new Json();
  @Mixin private final SarifOption sarif = new SarifOption();

  @Option(
      names = "-o",
      paramLabel = "DIR",
      description = "Folder for the minimised inputs (default: ${DEFAULT-VALUE}).")
  private Path minimised = Cache.ofUser().root().resolve("minimised");

  @Option(
      names = "--minimize",
      paramLabel = "SECONDS",
      description = "Time to spend on minimising each finding (default: ${DEFAULT-VALUE}).")
  private int minimisingSeconds = 5;

  @Override
  public Integer call() throws IOException {
    if (target.operands().isEmpty()) {
      throw new UserError(
          "name the inputs before --, as in: faultline triage crashes/ -- ./program @@");
    }
    sarif.check();
    target.adoptInputName(target.operands());
    List<Path> files = InputFiles.under(target.operands());
    target.requireSafeToRun(files);
    Arguments arguments = target.arguments();
    Batch.Result result;
    Sandbox sandbox = target.sandbox().showingPathsOf(Invocation.usersOwn(files, arguments));
    try (ProgressDisplay progress = ProgressDisplay.on(spec.commandLine().getErr());
        Triage triage = Triage.of(target.executable(), sandbox, Cache.ofUser(), progress)) {
      Batch batch =
          new Batch(
              triage,
              arguments,
              Destination.folder(minimised),
              Duration.ofSeconds(minimisingSeconds),
              target::replayCommand);
      result = batch.run(files, progress);
    }
    print(spec.commandLine().getOut(), result);
    sarif.write(result.findings(), target.executable());
    return Main.statusFor(result.findings());
  }

  private void print(PrintWriter out, Batch.Result result) {
    List<Path> clean = result.notReproduced();
    if (json.wanted()) {
      Map<String, Object> document = FindingsJson.of(result.findings());
      document.put("notReproduced", FindingsJson.paths(clean));
      Json.print(out, document);
      return;
    }
    FindingsText.print(out, result.findings(), target.arguments());
    if (!clean.isEmpty()) {
      out.printf("Not reproduced (%d)%n%n", clean.size());
      FindingsText.printPaths(out, clean, NOT_REPRODUCED_SHOWN);
      if (result.findings().isEmpty() && !target.arguments().namesInput()) {
        out.printf(
            "%nThe inputs arrived on standard input. If the program takes a file, put @@ in its arguments.%n");
      }
    }
    out.flush();
  }
}
