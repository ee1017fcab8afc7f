package faultline.confine;

import faultline.store.Disks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.UUID;

/** A temporary folder and a process group: tidiness, and no protection. */
record NoIsolation(String scratch) implements Isolation {
  static NoIsolation inNewFolder() {
    return new NoIsolation(Disks.temporary().resolve("faultline-" + UUID.randomUUID()).toString());
  }

  @Override
  public String aside() {
    return scratch;
  }

  @Override
  public String script(Launch launch, NamedPaths named, List<String> command) {
    StringBuilder files = new StringBuilder();
    for (NamedPaths.Entry entry : named.entries()) {
      if (entry.inside().startsWith(scratch)) {
        String inside = Shell.quote(entry.inside().toString());
        String both = Shell.quote(entry.outside().toString()) + " " + inside;
        files.append("[ -e %1$s ] || { mkdir -p \"$(dirname %1$s)\"; ".formatted(inside));
        files.append(
            switch (entry.access()) {
              case READ_ONLY -> "ln -s " + both;
              case PRIVATE_COPY -> "cp " + both;
              case EMPTY_FOLDER -> "mkdir " + inside;
            });
        files.append("; }\n");
      }
    }
    // The guard tidies up after a faultline that was killed. It is forked twice so that it is no
    // child of the program's. Containers often refuse setarch.
    return """
    mkdir -m 700 %1$s && cd %1$s || exit
    ( (while kill -0 $PPID; do sleep 0.2; done; setsid bash -c %2$s) & ) <&- &>/dev/null
    %3$s
    setarch -R true 2>&- && fixed='setarch -R'
    exec $fixed %4$s
    """
        .formatted(Shell.quote(scratch), Shell.quote(tidy()) + " $$", files, Shell.join(command));
  }

  /**
   * Ends the process group {@code $0} and removes the folder. A process that has left the group is
   * known by its home folder, which no other has.
   */
  private String tidy() {
    return """
    kill -KILL -- -$0 $(grep -lzxF HOME=%1$s /proc/[0-9]*/environ | cut -d/ -f3)
    chmod -R u+rwx %1$s; rm -rf %1$s
    """
        .formatted(Shell.quote(scratch));
  }

  @Override
  public String ownLimits() {
    return ""; // RLIMIT_NPROC would count all of the user's processes; the watchdog counts these.
  }

  @Override
  public String explain(String complaint) {
    return "cannot start the program: " + complaint;
  }

  @Override
  public void end(Process program) {
    if (program.isAlive()) {
      Proc.family(program.pid()).forEach(Proc::kill);
    }
    try {
      Shell.run(tidy(), program.pid());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    program.onExit().join();
  }
}
