package faultline.cli;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@SuppressWarnings("NullAway.Init") // picocli sets the fields.
@Command(
    name = "completion",
    description = "Prints the script that completes faultline's commands in a shell.",
    footer = {"  source <(faultline completion bash)", "  source <(faultline completion zsh)"})
final class CompletionCommand implements Callable<Integer> {
  enum Dialect {
    BASH,
    ZSH
  }

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "SHELL", description = "bash or zsh.")
  private Dialect dialect;

  @Override
  public Integer call() {
    Completion completion = new Completion(Main.commandLine().getCommandSpec());
    PrintWriter out = spec.commandLine().getOut();
    out.print(dialect == Dialect.BASH ? completion.bash() : completion.zsh());
    out.flush();
    return Main.DONE;
  }
}
