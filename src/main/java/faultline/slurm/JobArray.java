package faultline.slurm;

import faultline.confine.Shell;
import faultline.model.Steps;
import faultline.model.Steps.Step;
import faultline.model.UserError;
import faultline.store.AtomicFiles;
import faultline.store.Cache;
import faultline.toolchain.Executables;
import faultline.toolchain.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The Slurm jobs that work for one folder. They are known by a name made from its path, so a
 * faultline that was killed finds them again with nothing stored, and no accounting is needed.
 */
public final class JobArray {
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);

  /** Clusters ask their users not to poll the controller more often. */
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  private static final int MOST_UNANSWERED = 20;
  private static final Duration HEARING = Duration.ofMillis(100);

  /** This faultline's temporary folder ends before the jobs do, so they get the node's. */
  private static final String TMPDIR = "-Djava.io.tmpdir=";

  private static final Pattern LARGEST = Pattern.compile("(?m)^MaxArraySize *= (\\d+)");

  /**
   * Commands that differ only in their last words.
   *
   * @param workingFolder where they run
   * @param limit the time that one may take
   */
  public record Work(
      List<String> command,
      List<List<String>> endings,
      Path workingFolder,
      Duration limit,
      int cores) {}

  private final Path logs;
  private final String name;
  private int unanswered;

  /** The folder must exist, and be the same on every node. */
  public JobArray(Path folder) throws IOException {
    logs = folder.toRealPath().resolve("slurm");
    name = "faultline-" + Cache.key(logs.toString()).substring(0, 12);
  }

  public static boolean isAvailable() {
    return Executables.find(Path.of("sbatch")).isPresent();
  }

  public static void requireAvailable() {
    if (!isAvailable()) {
      throw new UserError(
          "there is no sbatch on PATH. Run this on a cluster's login node, or without Slurm.");
    }
  }

  /** Holds the scripts, and what each task printed. */
  public Path logs() {
    return logs;
  }

  /** Whether jobs were ever submitted for the folder. */
  public boolean wasUsed() {
    return Files.isDirectory(logs);
  }

  /**
   * A task that Slurm requeues runs its command again from the start.
   *
   * @param options further ones for sbatch, which override faultline's
   */
  public void submit(Work work, List<String> options) throws IOException {
    Matcher largest = LARGEST.matcher(slurm("scontrol", List.of("show", "config")));
    int size = largest.find() ? Integer.parseInt(largest.group(1)) : 0;
    if (size == 0) {
      throw new UserError("this cluster allows no job arrays. Ask for MaxArraySize to be raised.");
    }
    Files.createDirectories(logs);
    for (List<List<String>> endings :
        work.endings().stream().gather(Gatherers.windowFixed(size)).toList()) {
      String script = script(work, endings);
      Path file = logs.resolve("array-" + Cache.key(script).substring(0, 12) + ".sh");
      AtomicFiles.write(file, script);
      List<String> words = new ArrayList<>();
      words.add("--time=" + (work.limit().toMinutes() + 1));
      words.add("--cpus-per-task=" + work.cores());
      words.addAll(
          List.of("--ntasks=1", "--hint=nomultithread", "--requeue", "--open-mode=append"));
      words.addAll(options);
      // The log's name is relative, since a % in the folder's would be taken for a pattern.
      words.addAll(List.of("--job-name=" + name, "--chdir=" + logs, "--output=%A_%a.log"));
      words.addAll(List.of("--array=0-" + (endings.size() - 1), file.toString()));
      slurm("sbatch", words);
    }
  }

  private static String script(Work work, List<List<String>> endings) {
    StringBuilder script = new StringBuilder("#!/bin/bash\n");
    script.append("cd %s || exit\n".formatted(Shell.quote(work.workingFolder().toString())));
    script.append("case $SLURM_ARRAY_TASK_ID in\n");
    for (int task = 0; task < endings.size(); task++) {
      script.append("  %d) set -- %s ;;\n".formatted(task, Shell.join(endings.get(task))));
    }
    String command =
        work.command().stream()
            .map(word ->
                word.startsWith(TMPDIR) ? TMPDIR + "\"${TMPDIR:-/tmp}\"" : Shell.quote(word))
            .collect(Collectors.joining(" "));
    return script.append("esac\nexec %s \"$@\"\n".formatted(command)).toString();
  }

  /** The tasks that are waiting, running or ending. */
  public int unfinished() throws IOException {
    List<String> words =
        List.of("--me", "--all", "--name=" + name, "--array", "--noheader", "--format=task %i");
    return (int) slurm("squeue", words).lines().filter(line -> line.startsWith("task ")).count();
  }

  /** Waits until no task is left. Once {@code stopped} holds, it cancels them. */
  public void await(Steps steps, BooleanSupplier stopped) throws IOException {
    int left = unfinished();
    boolean cancelled = false;
    long start = System.nanoTime();
    try (Step step = steps.beginBrief("Waiting for Slurm's jobs", left)) {
      while (left > 0) {
        long waited = System.nanoTime() - start;
        long until =
            System.nanoTime()
                + (cancelled
                    ? SHORTEST_PAUSE.toNanos()
                    : Math.clamp(waited / 20, SHORTEST_PAUSE.toNanos(), LONGEST_PAUSE.toNanos()));
        while (System.nanoTime() - until < 0 && (cancelled || !stopped.getAsBoolean())) {
          LockSupport.parkNanos(HEARING.toNanos());
        }
        if (!cancelled && stopped.getAsBoolean()) {
          cancel();
          cancelled = true;
        }
        int now = stillThere(left);
        IntStream.range(now, left).forEach(_ -> step.advance());
        left = now;
      }
    }
  }

  /** A busy or restarting controller fails to answer now and then, and the jobs go on. */
  private int stillThere(int before) throws IOException {
    try {
      int now = unfinished();
      unanswered = 0;
      return now;
    } catch (UserError e) {
      if (++unanswered > MOST_UNANSWERED) {
        throw e;
      }
      return before;
    }
  }

  private void cancel() throws IOException {
    slurm("scancel", List.of("--me", "--name=" + name));
  }

  private static String slurm(String tool, List<String> words) throws IOException {
    try {
      // sbatch passes its environment on to the jobs.
      String users =
          Optional.ofNullable(System.getenv("TMPDIR"))
              .map("TMPDIR="::concat)
              .orElse("--unset=TMPDIR");
      return Tools.run(
          Path.of("env"), Stream.concat(Stream.of(users, tool), words.stream()).toList());
    } catch (Tools.Failure e) {
      throw new UserError(
          e.ending()
              + (tool.equals("sbatch")
                  ? "\nGive it what the cluster needs with --sbatch=OPTION."
                  : "\nAny jobs go on, and the same command takes them up."));
    }
  }
}
