package faultline.cli;

import static java.util.Objects.requireNonNull;

import faultline.model.Finding;
import faultline.toolchain.Self;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code faultline} command. */
@Command(
    name = "faultline",
    description = "Finds and explains crashes in unmodified C and C++ programs.",
    versionProvider = Main.Version.class,
    footer = {
      "  faultline demo",
      "  faultline build -- make",
      "  faultline fuzz -i seeds -o out -- ./program @@",
      "  faultline fuzz --help"
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          BuildCommand.class,
          PrepareCommand.class,
          OptionsCommand.class,
          FuzzCommand.class,
          TriageCommand.class,
          ExplainCommand.class,
          ReplayCommand.class,
          ReportCommand.class,
          RegressCommand.class,
          StatsCommand.class,
          GenerateCommand.class,
          InspectCommand.class,
          ScoreCommand.class,
          CoverageCommand.class,
          MinimizeCommand.class,
          HarnessCommand.class,
          InjectCommand.class,
          CompareCommand.class,
          DoctorCommand.class,
          CompletionCommand.class);

  static final int DONE = 0;
  static final int MET_A_BUG = 1;
  static final int WRONG_USE = 2;
  static final int OWN_FAILURE = 3;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  /** Not inherited: to {@code fuzz}, {@code -V} is a time limit. */
  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Shows the version.")
  boolean version;

  private Main() {}

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {Self.version()};
    }
  }

  public static void main(String[] args) {
    int status = OWN_FAILURE;
    try {
      status = commandLine(args).execute(args);
    } catch (Error e) { // Out of memory, say: the JVM's own status, 1, would mean a bug was met.
      e.printStackTrace(System.err);
    }
    System.exit(status);
  }

  static int statusFor(List<Finding> findings) {
    return findings.stream().anyMatch(finding -> finding.fault().isCrash()) ? MET_A_BUG : DONE;
  }

  /**
   * For these arguments, or with none for any. Reading the options of every command would double
   * the start-up time, so those that cannot be meant get only their name and summary.
   */
  static CommandLine commandLine(String... args) {
    CommandLine faultline = new CommandLine(new Main());
    for (Class<?> command : COMMANDS) {
      Command declared = requireNonNull(command.getAnnotation(Command.class));
      if (args.length == 0 || List.of(args).contains(declared.name())) {
        faultline.addSubcommand(command);
      } else {
        CommandSpec listed = CommandSpec.create().name(declared.name());
        listed.usageMessage().description(declared.description());
        faultline.addSubcommand(listed);
      }
    }
    Stream.concat(Stream.of(faultline), faultline.getSubcommands().values().stream())
        .forEach(it -> it.getCommandSpec().usageMessage().footerHeading("%nExamples:%n"));
    return faultline
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false) // @@ stands for the input file.
        .setExecutionExceptionHandler(
            (failure, command, _) -> new Failures(command).explain(failure));
  }
}
