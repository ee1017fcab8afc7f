package faultline.cli;

import faultline.model.UserError;
import faultline.options.OptionAnalysis;
import faultline.store.Cache;
import faultline.toolchain.Program;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@SuppressWarnings("NullAway.Init") // picocli sets the fields.
@Command(
    name = "options",
    description = "Lists a program's options, found in its code, and those that act together.",
    footer = {"  faultline options ./program", "  faultline options --json ./program"})
final class OptionsCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private final Json json = new Json();

  @Option(names = "--dot", description = "Prints the option impact graph, for Graphviz.")
  private boolean dot;

  @Parameters(paramLabel = "PROGRAM", description = "An executable made by faultline build.")
  private Path program;

  @Override
  public Integer call() throws IOException {
    if (dot && json.wanted()) {
      throw new UserError(
          "--dot and --json both print to standard output. Leave one out; the JSON holds the graph too.");
    }
    PrintWriter out = spec.commandLine().getOut();
    OptionAnalysis analysis = OptionAnalysis.of(Program.open(program), Cache.ofUser());
    PrintWriter err = spec.commandLine().getErr();
    if (analysis.options().options().isEmpty()) {
      err.printf(
          "Found no options in %s: it has none, or its parser was not recognised. If it has some, name them with fuzz --option-list.%n",
          OptionsText.oneLine(program.toString()));
    } else if (analysis.cutShort()) {
      err.println(
          "The parser took too long to explore, so there may be more options. Name any that are missing with fuzz --option-list.");
    }
    if (json.wanted()) {
      Json.print(out, OptionsJson.of(analysis));
    } else if (dot) {
      OptionsDot.print(out, analysis.graph());
    } else {
      OptionsText.print(out, analysis.options());
    }
    out.flush();
    return Main.DONE;
  }
}
