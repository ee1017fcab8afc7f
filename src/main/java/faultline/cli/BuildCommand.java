package faultline.cli;

import faultline.model.UserError;
import faultline.ossfuzz.BuildScript;
import faultline.store.Cache;
import faultline.store.Disks;
import faultline.toolchain.Clang;
import faultline.toolchain.Shim;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code faultline build}. */
@Command(
    name = "build",
    description = "Runs a project's own build so that its programs carry what faultline needs.",
    showEndOfOptionsDelimiterInUsageHelp = true,
    footer = {
      "  faultline build -- make",
      "  faultline build -- sh -c './configure && make'",
      "  faultline build -- sh -c 'cmake -B build && cmake --build build'",
      "  faultline build --oss-fuzz -- ../build.sh"
    })
final class BuildCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "BUILD-COMMAND",
      description = "For example: make, or sh -c './configure && make'.")
  private List<String> command = List.of();

  @Option(
      names = "--oss-fuzz",
      description = "Sets OSS-Fuzz's variables. Implied by a script that uses LIB_FUZZING_ENGINE.")
  private boolean ossFuzz;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Shim shim = Shim.install(Clang.find(), Cache.ofUser());
    Path folder = Path.of("").toAbsolutePath();
    BuildScript script = new BuildScript(command, folder);
    ProcessBuilder build;
    if (ossFuzz || (System.getenv("LIB_FUZZING_ENGINE") == null && script.namesEngine())) {
      build = shim.around(script.command(), folder);
      Map<String, String> variables = script.environment(System.getenv());
      build.environment().putAll(variables);
      spec.commandLine()
          .getErr()
          .printf(
              "Building as OSS-Fuzz does, with SRC=%s and OUT=%s%n",
              variables.get("SRC"), variables.get("OUT"));
    } else {
      build = shim.around(command, folder);
    }
    int status = build.inheritIO().start().waitFor();
    if (status != 0) {
      Disks.requireRoom(folder, Disks.temporary());
      throw new UserError("The build failed with status " + status + "; see its messages above.");
    }
    return Main.DONE;
  }
}
