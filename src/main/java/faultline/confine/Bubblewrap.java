package faultline.confine;

import faultline.model.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Isolation by namespaces and a system call filter.
 *
 * <p>An ordinary user gets a user namespace, in which {@code RLIMIT_NPROC} counts only the
 * sandbox's own processes. That limit never binds root, in a namespace or not, so root's program
 * runs under a spare user id instead and keeps one capability, to read a project that only root
 * may. Every mount that it could write to with that is read-only.
 */
record Bubblewrap(List<Path> readable, Limits limits, boolean holdsFuzzer) implements Isolation {
  /** A range that neither Debian nor systemd hands out. */
  private static final int FIRST_SPARE_USER = 60706;

  private static final int SPARE_USERS = 478;
  private static final AtomicInteger nextUser =
      new AtomicInteger((int) ProcessHandle.current().pid() * 31);

  private static final boolean PRIVILEGED = Proc.isPrivilegedRoot();
  private static final Path BWRAP = SystemTools.find("bwrap");
  private static final Path SETPRIV = SystemTools.find("setpriv");
  private static final Path SETARCH = SystemTools.find("setarch");

  /**
   * Process 1 of the sandbox: when it ends, the kernel kills the rest. Bubblewrap's own would
   * outlive bubblewrap for a moment, so that waiting for the one would not mean that all are gone.
   * Its stderr is closed to keep a "Segmentation fault" out of the program's.
   */
  private static final String INIT = "exec 3>&2 2>&-; (exec \"$@\" 2>&3 3>&-); exit";

  @Override
  public String scratch() {
    return Sandbox.SCRATCH;
  }

  @Override
  public String aside() {
    return "/tmp";
  }

  @Override
  public String script(Launch launch, NamedPaths named, List<String> command) throws IOException {
    Launch withTools =
        launch
            .alsoReading(SystemTools.neededBy(SETPRIV))
            .alsoReading(SystemTools.neededBy(SETARCH));
    Mounts mounts = new Mounts(readable, withTools, named, limits);
    List<String> words = new ArrayList<>(List.of(BWRAP.toString()));
    add(words, "--die-with-parent --new-session --as-pid-1 --seccomp 3");
    add(words, "--unshare-pid --unshare-net --unshare-ipc --unshare-uts --unshare-cgroup-try");
    add(words, "--cap-drop ALL --chdir " + Sandbox.SCRATCH);
    if (PRIVILEGED) {
      add(words, "--cap-add CAP_SETUID --cap-add CAP_SETGID --cap-add CAP_DAC_OVERRIDE");
      add(words, "--cap-add CAP_SETPCAP");
      mounts.hide(Secrets.IN_ETC);
    } else {
      add(words, "--unshare-user");
    }
    words.addAll(mounts.options());
    Collections.addAll(words, "/bin/sh", "-c", INIT, "init");
    if (PRIVILEGED) {
      int user = FIRST_SPARE_USER + Math.floorMod(nextUser.getAndIncrement(), SPARE_USERS);
      words.add(SETPRIV.toString());
      add(words, "--clear-groups --reuid " + user + " --regid " + user);
      add(words, "--inh-caps -setuid,-setgid,-setpcap,+dac_override --ambient-caps +dac_override");
      // Otherwise access(2) sets the capability aside, and denies what open(2) would allow.
      add(words, "--securebits +no_setuid_fixup,+no_setuid_fixup_locked");
    }
    // Last: the kernel undoes it whenever root loads a program.
    Collections.addAll(words, SETARCH.toString(), "-R");
    words.addAll(command);
    String filter = HexFormat.of().withPrefix("\\x").formatHex(SyscallFilter.compile(holdsFuzzer));
    return "exec 3< <(printf '%s'); exec %s %s"
        .formatted(filter, Shell.join(words), mounts.redirections());
  }

  private static void add(List<String> words, String spaced) {
    Collections.addAll(words, spaced.split(" "));
  }

  @Override
  public String ownLimits() {
    return "ulimit -u " + limits.processes() + " 2>&-";
  }

  @Override
  public String explain(String complaint) {
    String cure =
        complaint.contains("bwrap: No such file") || complaint.contains("Unknown option")
            ? "Install bubblewrap 0.7 or newer (apt install bubblewrap)"
            : "It needs x86-64 Linux that lets this user create namespaces (docs/confinement.md)";
    return "%s: %s\n%s.".formatted(Sandbox.REFUSAL, complaint, cure);
  }

  @Override
  public void end(Process bubblewrap) {
    if (bubblewrap.isAlive()) {
      // Bubblewrap exits once its child has, and that takes the rest of the namespace with it.
      List<Long> init = Proc.children(bubblewrap.pid());
      init.forEach(Proc::kill);
      if (init.isEmpty()) {
        bubblewrap.toHandle().destroyForcibly();
      }
    }
    bubblewrap.onExit().join();
  }
}
