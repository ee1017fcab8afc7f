package faultline.confine;

import static java.nio.charset.StandardCharsets.UTF_8;

import faultline.model.Arguments;
import faultline.model.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Runs a program in a small sandbox from a JVM of its own, which a test can demote or kill. */
final class Driver {
  static final Limits LIMITS = new Limits(Duration.ofSeconds(50), 100 << 20, 16, 8 << 20);

  private Driver() {}

  /** Arguments: confined or unconfined, the program, its input, its arguments. */
  public static void main(String[] args) throws IOException {
    Path program = Path.of(args[1]);
    Sandbox sandbox =
        args[0].equals("confined")
            ? Sandbox.confined(List.of(program.getParent()), LIMITS)
            : Sandbox.unconfined(LIMITS);
    Launch launch = Launch.of(program, new Arguments(List.of(args).subList(3, args.length)));
    if (args[3].equals("linger")) {
      Confined confined = sandbox.start(launch);
      System.out.println(confined.scratch());
      confined.stdout().transferTo(System.out);
    } else {
      Run run = sandbox.run(launch, args[2].getBytes(UTF_8), LIMITS.time());
      System.out.print(run.ending() instanceof Run.Exited ? run.output() : run.ending());
    }
  }
}
