package faultline.confine;

import faultline.toolchain.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A process that faultline trusts, such as a build or another faultline. A Ctrl-C at the terminal
 * does not reach it, and it ends with faultline, even after {@code kill -9}.
 */
public final class Tethered implements Running {
  private final Process process;

  private Tethered(Process process) {
    this.process = process;
  }

  /** All that it prints replaces {@code log}. */
  public static Tethered start(ProcessBuilder command, Path log) throws IOException {
    return new Tethered(Tools.tethered(command).redirectOutput(log.toFile()).start());
  }

  public int waitFor() {
    return process.onExit().join().exitValue();
  }

  @Override
  public boolean waitFor(Duration time) throws InterruptedException {
    return process.waitFor(time);
  }

  @Override
  public int exitStatus() {
    return process.exitValue();
  }

  @Override
  public Usage usage() {
    return Usage.of(process.pid());
  }

  /** Sends the command {@code SIGTERM}. */
  public void askToEnd() {
    Proc.children(process.pid())
        .forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroy));
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      Proc.family(process.pid()).forEach(Proc::kill);
      waitFor();
    }
  }
}
