package faultline.cli;

import faultline.campaign.Progress;
import faultline.confine.Shell;
import faultline.exec.Target;
import faultline.experiment.ExperimentFolder;
import faultline.model.UserError;
import faultline.report.Frame;
import faultline.store.CampaignFolder;
import faultline.store.CampaignFolder.Shelf;
import faultline.store.Conclusion;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    customSynopsis = "faultline report [OPTIONS] OUT [-o REPORT.html] [-- PROGRAM ARGS...]",
    description = {
      "Writes a campaign's findings, coverage and options as one HTML file.",
      "OUT is the folder of faultline fuzz. PROGRAM is needed only if it has moved since."
    },
    footer = {"  faultline report out -o report.html --sarif findings.sarif"})
final class ReportCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @Mixin private final TargetOptions options = new TargetOptions(true);
  @Mixin private final SarifOption sarif = new SarifOption();

  @Option(names = "-o", paramLabel = "FILE", description = "The page (default: OUT/report.html).")
  private @Nullable Path output;

  @Option(names = "--quick", description = "Looks for no causes, source coverage or options.")
  private boolean quick;

  @Override
  public Integer call() throws IOException {
    if (options.operands().size() != 1) {
      throw new UserError("name one campaign's folder, as in: faultline report out -o report.html");
    }
    Path root = options.operands().getFirst();
    if (ExperimentFolder.isAt(root)) {
      throw new UserError(
          "%s holds an experiment. For its report, run: faultline compare %s --report"
              .formatted(root, Shell.quote(root.toString())));
    }
    try (CampaignFolder folder = CampaignFolder.visit(root);
        ProgressDisplay progress = ProgressDisplay.on(spec.commandLine().getErr())) {
      if (folder.saved(Shelf.QUEUE).isEmpty() && folder.faulty().isEmpty()) {
        throw new UserError("%s holds no inputs yet. Run faultline fuzz first.".formatted(root));
      }
      Path page = output == null ? folder.page() : output;
      Destination.requireReplaceable("-o", page, Frame.MARK);
      sarif.check();
      options.adopt(folder);
      Reporting reporting = new Reporting(folder, progress);
      Optional<Target> target = target(folder, progress);
      Conclusion conclusion = reporting.conclusion(target, options::replayCommand, !quick);
      sarif.write(
          conclusion.findings(),
          Path.of(conclusion.sourceRoot()),
          Path.of(folder.command().getFirst()));
      reporting.write(conclusion, target.filter(_ -> !quick), page);
    }
    return Main.DONE;
  }

  /** Empty if the campaign's build is gone, as from a CI job's artifacts or after a plain make. */
  private Optional<Target> target(CampaignFolder folder, Progress progress) throws IOException {
    Path program = Path.of(folder.command().getFirst());
    if (!options.namesProgram() && !(Files.exists(program) && Program.carriesIr(program))) {
      return Optional.empty();
    }
    return Optional.of(options.built(Program.open(options.executable()), progress));
  }
}
