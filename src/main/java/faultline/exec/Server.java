package faultline.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import faultline.confine.Confined;
import faultline.confine.Launch;
import faultline.confine.Sandbox;
import faultline.exec.Execution.Route;
import faultline.exec.Outcome.Stopped;
import faultline.model.Arguments;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.store.Disks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One variant at work in its sandbox, started on first use and again whenever it is lost. */
final class Server implements Executor {
  private static final Path SHARED_MEMORY = Path.of("/dev/shm");

  /** A channel takes up space only as it is used, and there are several for each core. */
  private static final long ROOM_FOR_CHANNELS =
      8L * Channel.SIZE * Runtime.getRuntime().availableProcessors();

  private static final int START_UP_SECONDS = 60;
  private static final int BELL = 0;

  /** How to start the variant with a given channel file. */
  interface Launcher {
    Launch with(Path channel) throws IOException;
  }

  /** Adds to a batch that holds {@code count} of the inputs, from {@code first} on. */
  interface Preparation {
    void complete(Channel channel, int first, int count);
  }

  private final Sandbox sandbox;
  private final Launcher launcher;
  private final Snapshot snapshot;
  private final Duration limit;
  private @Nullable Session session;

  Server(Sandbox sandbox, Launcher launcher, Snapshot snapshot, Duration limit) {
    this.sandbox = sandbox;
    this.launcher = launcher;
    this.snapshot = snapshot;
    this.limit = limit;
  }

  @Override
  public List<Execution> run(List<TestCase> inputs, long fuel, Tracing tracing) throws IOException {
    return run(inputs, fuel, tracing, (_, _, _) -> {});
  }

  List<Execution> run(List<TestCase> inputs, long fuel, Tracing tracing, Preparation preparation)
      throws IOException {
    List<Execution> done = new ArrayList<>(inputs.size());
    while (done.size() < inputs.size()) {
      Session current = session();
      List<TestCase> left = inputs.subList(done.size(), inputs.size());
      current.setArguments(left.getFirst().arguments());
      int count = current.channel.setBatch(left, fuel, tracing);
      preparation.complete(current.channel, done.size(), count);
      boolean alive = current.takeTurn();
      int finished = Math.clamp(current.channel.finishedRuns(), 0, count);
      for (int i = 0; i < finished; i++) {
        done.add(current.channel.execution(i, left.get(i)));
      }
      if (!alive || finished == 0) {
        if (finished < count) {
          // The run under way passed the memory limit, or brought its supervisors down.
          Outcome outcome =
              current.process.exceededMemory() ? Stopped.OUT_OF_MEMORY : new Outcome.Crashed(0);
          done.add(
              new Execution(left.get(finished), outcome, Route.FORKED, 0, 0, 0, Channel.NO_REPORT));
        }
        close();
      }
    }
    return done;
  }

  @Override
  public long startUpCost() {
    return session == null ? 0 : session.channel.prefixCost();
  }

  Channel channel() throws IOException {
    return session().channel;
  }

  private Session session() throws IOException {
    if (session == null) {
      session = start();
    }
    return session;
  }

  private Session start() throws IOException {
    // The file is needed only until both sides have mapped it. After a kill, the launcher knows it
    // by this name.
    Path file = Files.createTempFile(folderForChannel(), Disks.temporary().getFileName() + "-", "");
    try {
      Channel channel = new Channel(file);
      channel.offerSnapshot(snapshot);
      channel.setTimeLimit(limit);
      Session started = new Session(channel, sandbox.start(launcher.with(file)));
      try {
        started.awaitReady();
      } catch (IOException | RuntimeException e) {
        started.close();
        throw e;
      }
      return started;
    } finally {
      Files.delete(file);
    }
  }

  /** Containers often have little shared memory, and running out of it would kill the JVM. */
  private static Path folderForChannel() {
    return Files.isWritable(SHARED_MEMORY)
            && SHARED_MEMORY.toFile().getUsableSpace() > ROOM_FOR_CHANNELS
        ? SHARED_MEMORY
        : Disks.temporary();
  }

  @Override
  public void close() {
    if (session != null) {
      session.close();
      session = null;
    }
  }

  /** One life of the server. */
  private static final class Session {
    final Channel channel;
    final Confined process;
    private @Nullable Arguments arguments;

    Session(Channel channel, Confined process) {
      this.channel = channel;
      this.process = process;
    }

    void awaitReady() throws IOException {
      CompletableFuture<Void> deadline =
          CompletableFuture.runAsync(
              process::kill, CompletableFuture.delayedExecutor(START_UP_SECONDS, TimeUnit.SECONDS));
      boolean ready = process.stdout().read() == BELL;
      deadline.cancel(false);
      if (!ready) {
        process.kill();
        throw new UserError(
            "the program did not get as far as main. It said:%n%s"
                .formatted(new String(process.stderr().readNBytes(2000), UTF_8).strip().indent(4)));
      }
      if (channel.edgeCount() > Trace.MAX_EDGES) {
        throw new UserError(
            "the program has %,d edges, and faultline takes up to %,d. Fuzz a part of it."
                .formatted(channel.edgeCount(), Trace.MAX_EDGES));
      }
      String scratch = process.scratch();
      channel.setPlaces(scratch, process.input(), scratch.equals(Sandbox.SCRATCH));
    }

    void setArguments(Arguments wanted) {
      if (!wanted.equals(arguments)) {
        arguments = wanted;
        channel.setCommand(process.words(wanted), !wanted.namesInput());
      }
    }

    /** Hands the channel over and waits to get it back. False if the server has gone. */
    boolean takeTurn() {
      process.expectAnswer(true);
      try {
        process.stdin().write(BELL);
        process.stdin().flush();
        return process.stdout().read() >= 0;
      } catch (IOException _) {
        return false;
      } finally {
        process.expectAnswer(false);
      }
    }

    void close() {
      process.close();
      channel.close();
    }
  }
}
