package faultline.cli;

import faultline.model.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code faultline} command. */
@Command(
    name = "faultline",
    description = "Finds crashes in unmodified C and C++ programs.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      BuildCommand.class,
      PrepareCommand.class,
      TriageCommand.class,
      ReplayCommand.class
    })
public final class Main {
  static final int DONE = 0;
  static final int MET_A_BUG = 1;
  static final int WRONG_USE = 2;
  static final int OWN_FAILURE = 3;

  private Main() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setExpandAtFiles(false) // @@ stands for the input file.
        .setExecutionExceptionHandler((failure, command, _) -> explain(failure, command));
  }

  private static int explain(Throwable failure, CommandLine command) {
    return switch (failure) {
      case UncheckedIOException e -> explain(e.getCause(), command);
      case UserError e -> fail(command, e.getMessage(), WRONG_USE);
      case IOException e -> fail(command, e.toString(), OWN_FAILURE);
      default -> {
        failure.printStackTrace(command.getErr());
        yield OWN_FAILURE;
      }
    };
  }

  private static int fail(CommandLine command, Object message, int status) {
    command.getErr().println("faultline: " + message);
    return status;
  }
}
