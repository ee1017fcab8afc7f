package faultline.doctor;

import static faultline.doctor.Diagnosis.ok;
import static faultline.doctor.Diagnosis.problem;
import static faultline.doctor.Diagnosis.warning;
import static java.nio.charset.StandardCharsets.US_ASCII;

import faultline.confine.Launch;
import faultline.confine.Run;
import faultline.confine.Sandbox;
import faultline.exec.Execution;
import faultline.exec.Executor;
import faultline.exec.Target;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.Kind;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.store.AtomicFiles;
import faultline.store.Cache;
import faultline.store.Resources;
import faultline.toolchain.Clang;
import faultline.toolchain.Program;
import faultline.toolchain.Shim;
import faultline.toolchain.Tools;
import faultline.triage.Triage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Checks this machine by doing each thing that faultline does, on a program of ten lines. */
public record MachineChecks(Sandbox sandbox, Cache cache) {
  private static final int[] OLDEST_KERNEL = {5, 14};
  private static final int[] FULL_SPEED_KERNEL = {6, 7};

  /** The variants of a program the size of objdump. */
  private static final long ROOM_WANTED = 1L << 30;

  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** False if there is a problem. */
  public boolean run(Checkup checkup) {
    boolean system =
        checkup.passes(
            "system",
            () -> system(System.getProperty("os.arch"), System.getProperty("os.version")));
    boolean room = checkup.passes("cache", this::room);
    boolean compiler = checkup.passes("clang", MachineChecks::compiler);
    boolean confined = checkup.passes("sandbox", this::confinement);
    checkup.passes("gdb", MachineChecks::debugger);
    return system
        && room
        && compiler
        && checkup.passes("build", this::build)
        && confined
        && checkup.passes("snapshot", this::snapshot)
        && checkup.passes("sanitizers", this::sanitizers);
  }

  static Diagnosis system(String processor, String release) {
    String found = "Linux %s on %s".formatted(release, processor.replace("amd64", "x86-64"));
    int[] version =
        Arrays.stream(release.split("\\D+")).limit(2).mapToInt(Integer::parseInt).toArray();
    if (!processor.equals("amd64") || Arrays.compare(version, OLDEST_KERNEL) < 0) {
      return problem(found + ". faultline needs Linux 5.14 or newer on x86-64.");
    }
    return Arrays.compare(version, FULL_SPEED_KERNEL) < 0
        ? warning(found + ". Before 6.7 each sanitizer run needs a process, which is slower.")
        : ok(found);
  }

  private Diagnosis room() throws IOException {
    String cure = " Set XDG_CACHE_HOME to another folder.";
    try {
      Files.delete(Files.createTempFile(Files.createDirectories(cache.root()), ".doctor", ""));
    } catch (IOException _) {
      return problem("cannot write to " + cache.root() + "." + cure);
    }
    long free = Files.getFileStore(cache.root()).getUsableSpace();
    String found = "%s, %d MB free".formatted(cache.root(), free >> 20);
    return free < ROOM_WANTED
        ? warning(found + ", too little for a large program." + cure)
        : ok(found);
  }

  private static Diagnosis compiler() {
    Clang clang = Clang.find();
    clang.libLlvm();
    clang.tool("llvm-symbolizer");
    return ok("%s in %s".formatted(clang.version(), clang.bin()));
  }

  private Diagnosis confinement() throws IOException {
    Launch launch = Launch.of(Path.of("/bin/sh"), Arguments.of("-c", "pwd"));
    Run run = sandbox.run(launch, new byte[0], PATIENCE);
    if (!run.ending().equals(new Run.Exited(0))) {
      return problem("a shell does not run in it: " + run.output().strip());
    }
    return run.output().strip().equals(Sandbox.SCRATCH)
        ? ok("programs run confined")
        : warning("--unconfined lets programs touch your files and network. Leave it out.");
  }

  private static Diagnosis debugger() throws IOException {
    try {
      return ok(Program.resolve(Path.of("gdb")).toString());
    } catch (UserError _) {
      return warning(
          "not installed, so a crash that no sanitizer sees has no place. Run: sudo apt-get install gdb");
    }
  }

  private Diagnosis build() throws IOException {
    Path folder = Files.createDirectories(trial().resolveSibling(""));
    AtomicFiles.write(folder.resolve("trial.c"), Resources.read("faultline/doctor/trial.c"));
    Shim shim = Shim.install(Clang.find(), cache);
    AtomicFiles.produce(
        trial(),
        draft -> {
          List<String> command = List.of("cc", "trial.c", "-o", draft.toString());
          try {
            Tools.run(shim.around(command, folder));
          } catch (Tools.Failure e) {
            throw new UserError(
                "a C program does not build. Run: sudo apt-get install build-essential\n"
                    + e.ending());
          }
        });
    variants().prepareSearch();
    return ok("a C program builds, with its variants");
  }

  private Diagnosis snapshot() throws IOException {
    try (Executor fast = new Target(variants(), sandbox, Arguments.of()).fast(PATIENCE, _ -> {})) {
      Execution run = fast.run(input("ok"), Executor.UNLIMITED_FUEL, Executor.Tracing.ALWAYS);
      if (!run.exited() || run.trace().size() == 0) {
        return problem("the program does not run, or shows no coverage: " + run.outcome());
      }
      return run.route() == Execution.Route.RESTORED
          ? ok("runs need no new process")
          : warning("the kernel lacks syscall user dispatch or a page map, so each run is forked.");
    }
  }

  private Diagnosis sanitizers() throws IOException {
    try (Triage triage = Triage.of(variants(), sandbox)) {
      if (!finds(triage, "a", Kind.HEAP_BUFFER_OVERFLOW)) {
        return problem(
            "AddressSanitizer misses an overflow. " + triage.replay(input("a")).output());
      }
      return finds(triage, "m", Kind.UNINITIALISED_VALUE)
          ? ok("an overflow and an uninitialised value are found, with their lines")
          : warning("MemorySanitizer does not work, so uninitialised values are missed.");
    }
  }

  private static boolean finds(Triage triage, String text, Kind kind) {
    return triage
        .confirm(input(text))
        .filter(fault -> fault.kind() == kind && fault.place().isOwnLine())
        .isPresent();
  }

  private static TestCase input(String text) {
    return new TestCase(Arguments.of(), text.getBytes(US_ASCII));
  }

  private Variants variants() throws IOException {
    return new Variants(Program.open(trial()), cache);
  }

  private Path trial() {
    return cache.root().resolve("doctor/trial");
  }
}
