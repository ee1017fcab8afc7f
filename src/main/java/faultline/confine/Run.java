package faultline.confine;

/**
 * What came of running a program to its end on one input.
 *
 * @param output the end of its standard output and error, mixed as they were written
 * @param report what tools wrote to files named after {@link #REPORT}. The program's own output
 *     cannot get in here, so nothing that it prints passes for a crash.
 */
public record Run(Ending ending, String output, String report) {
  /** In a launch's arguments and environment, stands for the start of a report file's path. */
  public static final String REPORT = "@faultline-report@";

  /** How a run ended. */
  public sealed interface Ending {}

  /** The program chose to end. A status of 139 here is no segmentation fault. */
  public record Exited(int status) implements Ending {}

  public record Signalled(int signal) implements Ending {}

  /** It was then sent {@code SIGABRT}, so that a sanitizer or debugger reports where it was. */
  public record TimedOut() implements Ending {}

  public record OutOfMemory() implements Ending {}
}
