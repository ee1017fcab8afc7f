package faultline.cli;

import faultline.instrument.Variant;
import faultline.instrument.Variants;
import faultline.store.Cache;
import faultline.toolchain.Program;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@SuppressWarnings("NullAway.Init") // picocli sets the fields.
@Command(
    name = "prepare",
    description = "Derives every variant of a program now. Other commands do so on demand.",
    footer = {"  faultline prepare ./program"})
final class PrepareCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private final Json json = new Json();

  @Parameters(paramLabel = "PROGRAM", description = "An executable made by faultline build.")
  private Path program;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Variants variants =
        new Variants(Program.open(program), Cache.ofUser(), ProgressDisplay.forEachStep(err));
    variants.prepare();
    variants
        .obstacleToMemorySanitizer()
        .ifPresent(why -> err.println("Uninitialised values are not looked for: " + why + "."));
    Map<String, String> paths = new LinkedHashMap<>();
    for (Variant variant : Variant.values()) {
      if (variants.offers(variant)) {
        paths.put(variant.label(), variants.executable(variant).toString());
      }
    }
    if (json.wanted()) {
      Json.print(out, Map.of("variants", paths));
    } else {
      paths.forEach((label, path) -> out.printf("%-12s %s%n", label, path));
    }
    return Main.DONE;
  }
}
