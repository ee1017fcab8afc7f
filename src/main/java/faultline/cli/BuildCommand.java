package faultline.cli;

import faultline.model.UserError;
import faultline.store.Cache;
import faultline.toolchain.Clang;
import faultline.toolchain.Shim;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code faultline build}. */
@Command(
    name = "build",
    description = "Runs a project's own build so that its programs carry what faultline needs.",
    showEndOfOptionsDelimiterInUsageHelp = true)
final class BuildCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "BUILD-COMMAND",
      description = "For example: make, or sh -c './configure && make'.")
  private List<String> command = List.of();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Shim shim = Shim.install(Clang.find(), Cache.ofUser());
    int status = shim.around(command, Path.of("").toAbsolutePath()).inheritIO().start().waitFor();
    if (status != 0) {
      throw new UserError("The build failed with status " + status + "; see its messages above.");
    }
    return Main.DONE;
  }
}
