package faultline.cli;

import faultline.coverage.Census;
import faultline.coverage.Lcov;
import faultline.coverage.SourceCoverage;
import faultline.exec.Target;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.report.Words;
import faultline.store.AtomicFiles;
import faultline.store.Cache;
import faultline.store.CampaignFolder;
import faultline.store.Instance;
import faultline.store.Invocation;
import faultline.toolchain.Program;
import faultline.triage.InputFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "coverage",
    customSynopsis = "faultline coverage [OPTIONS] INPUTS... [-- PROGRAM ARGS...]",
    description = {
      "Shows the lines, branches and functions that inputs reach, and what blocks the rest.",
      "INPUTS are files, folders, or a fuzzer's output folder, which stands for its queue. A campaign's folder names the program too."
    },
    footer = {
      "  faultline coverage corpus -- ./program @@",
      "  faultline coverage --lcov out.info out"
    })
final class CoverageCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @Mixin private final TargetOptions options = new TargetOptions(/* mayOmitProgram= */ true);
  @Mixin private final Json json = new Json();

  @Option(names = "--lcov", paramLabel = "FILE", description = "Also writes an lcov tracefile.")
  private @Nullable Path lcov;

  @Option(
      names = "--blockers",
      paramLabel = "N",
      description = "How many blockers to list (default: ${DEFAULT-VALUE}).")
  private int blockers = 10;

  @Override
  public Integer call() throws IOException {
    if (blockers < 0) {
      throw new UserError("--blockers must be 0 or more, not %d.".formatted(blockers));
    }
    if (lcov != null) {
      Destination.requireReplaceable("--lcov", lcov, "SF:");
    }
    for (Path path : options.namesProgram() ? List.<Path>of() : options.operands()) {
      for (Instance instance : Instance.allAt(path)) {
        try (CampaignFolder campaign = CampaignFolder.visit(instance)) {
          options.adopt(campaign);
        }
      }
    }
    options.adoptInputName(options.operands());
    List<Path> files = InputFiles.corpus(options.operands());
    if (files.isEmpty()) {
      throw new UserError(
          "there are no inputs. Name them first, as in: faultline coverage corpus -- ./program @@");
    }
    options.requireSafeToRun(files);
    List<TestCase> inputs = new ArrayList<>();
    for (Path file : files) {
      inputs.add(read(file));
    }
    PrintWriter err = spec.commandLine().getErr();
    Variants variants =
        new Variants(
            Program.open(options.executable()), Cache.ofUser(), ProgressDisplay.forEachStep(err));
    Arguments typed = options.arguments();
    err.println("Running " + Words.count(files.size(), "input"));
    SourceCoverage coverage =
        Census.of(
            new Target(variants, options.sandbox().showingPathsOf(typed), typed), inputs, blockers);
    if (lcov != null) {
      AtomicFiles.write(lcov.toAbsolutePath(), Lcov.of(coverage));
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json.wanted()) {
      Json.print(out, CoverageJson.of(coverage, files));
    } else {
      CoverageText.print(out, coverage, files, variants.program());
    }
    return Main.DONE;
  }

  private TestCase read(Path file) throws IOException {
    if (Files.size(file) > TestCase.MAX_BYTES) {
      throw new UserError("%s is over 1 MB, too large for an input. Leave it out.".formatted(file));
    }
    Arguments arguments = Invocation.of(file, options.arguments()).arguments();
    return new TestCase(arguments, Files.readAllBytes(file));
  }
}
