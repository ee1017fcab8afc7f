package faultline.cli;

import faultline.confine.Shell;
import faultline.store.Cache;
import faultline.store.Resources;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@SuppressWarnings("NullAway.Init") // picocli sets the fields.
@Command(
    name = "demo",
    description = "Builds and fuzzes a bundled image reader that has bugs planted in it.",
    footer = {"  faultline demo"})
final class DemoCommand implements Callable<Integer> {
  private static final List<String> FILES = List.of("tileinfo.c", "seeds/checker.tile");

  @Spec private CommandSpec spec;

  @Option(
      names = "-E",
      paramLabel = "RUNS",
      description = "Ends the search after so many runs (default: ${DEFAULT-VALUE}).")
  private long runs = 1_000_000;

  @Option(
      names = "-s",
      paramLabel = "SEED",
      description = "Random seed (default: ${DEFAULT-VALUE}).")
  private long randomSeed = 1;

  @Override
  public Integer call() throws IOException {
    Path demos = Files.createDirectories(Cache.ofUser().root().resolve("demo"));
    Path folder = Files.createTempDirectory(demos, "");
    Files.createDirectory(folder.resolve("seeds"));
    for (String file : FILES) {
      Resources.copy("examples/tileinfo/" + file, folder.resolve(file));
    }
    String program = folder + "/tileinfo";
    int status = show("build", "--", "cc", "-O2", program + ".c", "-o", program);
    if (status == Main.DONE) {
      status =
          show(
              "fuzz",
              "-E",
              "" + runs,
              "-s",
              "" + randomSeed,
              "-i",
              folder + "/seeds",
              "-o",
              folder + "/out",
              "--",
              program,
              "--text",
              "--histogram",
              "@@");
    }
    return status == Main.MET_A_BUG ? Main.DONE : status; // Here, bugs are what is meant to happen.
  }

  /** Prints a command as the user would type it, and runs it. */
  private int show(String... words) {
    PrintWriter err = spec.commandLine().getErr();
    err.printf("%n$ faultline %s%n", Shell.join(List.of(words)));
    return Main.commandLine(words).execute(words);
  }
}
