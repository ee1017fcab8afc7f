package faultline.cli;

import faultline.confine.Sandbox;
import faultline.confine.Shell;
import faultline.model.Arguments;
import faultline.model.Fault;
import faultline.model.Finding;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.store.Invocation;
import faultline.triage.InputFiles;
import faultline.triage.Triage;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "replay",
    customSynopsis = "faultline replay [OPTIONS] INPUT -- PROGRAM ARGS...",
    description = "Runs one input, confined, and shows the program's output and what went wrong.",
    footer = {
      "  faultline replay crash -- ./program @@",
      "  faultline replay --gdb crash -- ./program @@"
    })
final class ReplayCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @Mixin private final TargetOptions target = new TargetOptions();
  @Mixin private final Json json = new Json();

  @Option(names = "--gdb", description = "Opens gdb inside the confinement, stopped at the fault.")
  private boolean gdb;

  @Override
  public Integer call() throws IOException {
    if (target.operands().size() != 1) {
      throw new UserError(
          "name one input before --, as in: faultline replay crash -- ./program @@");
    }
    if (gdb && json.wanted()) {
      throw new UserError("--gdb needs the terminal to itself. Leave out --json.");
    }
    target.adoptInputName(target.operands());
    Path input = InputFiles.single(target.operands().getFirst());
    target.requireSafeToRun(List.of(input));
    Invocation invocation = Invocation.of(input, target.arguments());
    Arguments arguments = invocation.arguments();
    if (!arguments.equals(target.arguments())) {
      spec.commandLine()
          .getErr()
          .println(
              "With the input's own arguments: "
                  + FindingsText.printable(Shell.join(arguments.words())));
    }
    Sandbox sandbox = target.sandbox().showingPathsOf(invocation.usersOwn());
    try (Triage triage = Triage.of(target.executable(), sandbox, Cache.ofUser())) {
      Triage.Replay replay = triage.replay(new TestCase(arguments, Files.readAllBytes(input)));
      if (gdb) {
        triage.debug(arguments, input);
      } else if (json.wanted()) {
        printJson(input, arguments, replay);
      } else {
        printText(replay);
      }
      return replay.fault() == null ? Main.DONE : Main.MET_A_BUG;
    }
  }

  private void printJson(Path input, Arguments arguments, Triage.Replay replay) {
    String command = target.replayCommand(input, arguments);
    Fault fault = replay.fault();
    Map<String, Object> document =
        FindingsJson.of(
            fault == null
                ? List.of()
                : List.of(new Finding(fault, input, arguments, List.of(input), null, command)));
    document.put("output", replay.output());
    Json.print(spec.commandLine().getOut(), document);
  }

  private void printText(Triage.Replay replay) {
    Fault fault = replay.fault();
    Stream<String> verdict =
        fault == null
            ? Stream.of("Nothing went wrong.")
            : Stream.of(
                fault.report(),
                fault.group()
                    + "  "
                    + FindingsText.headline(fault)
                    + (fault.detail().isEmpty() ? "" : ": " + fault.detail()));
    List<String> paragraphs =
        Stream.concat(Stream.of(replay.output().stripTrailing()), verdict)
            .filter(text -> !text.isEmpty())
            .toList();
    PrintWriter out = spec.commandLine().getOut();
    out.println(FindingsText.printable(String.join("\n\n", paragraphs)));
    out.flush();
  }
}
