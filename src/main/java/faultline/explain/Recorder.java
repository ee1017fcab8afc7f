package faultline.explain;

import faultline.exec.Executor;
import faultline.exec.Observation;
import faultline.exec.Plan;
import faultline.exec.Target;
import faultline.exec.TracedExecutor;
import faultline.model.Kind;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.trace.Recording;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Records whole runs of the traced variant.
 *
 * @param mostEvents the size limit of a trace
 */
record Recorder(Target target, Kind kind, long mostEvents) {
  /** A recorded run takes up to this many times as long as an ordinary one. */
  private static final int SLOWDOWN = 60;

  private static final long FIRST_ROOM = 2_000_000;
  private static final int ATTEMPTS = 8;

  /** Of a longer start-up, only this much is followed at first. */
  private static final long START_UP_EVENTS = 2_000_000;

  /**
   * A run and its events.
   *
   * @param shows whether the fault happened in it, in the thread that was recorded
   * @param attempts how many runs it took to get it
   */
  record Take(Observation run, Recording recording, int thread, boolean shows, int attempts)
      implements AutoCloseable {
    @Override
    public void close() throws IOException {
      recording.close();
    }
  }

  /** The first event that is within the size limit. */
  long earliest(Take take) throws IOException {
    return Math.max(0, take.recording.events() - mostEvents);
  }

  /** The first event that is worth following, unless the fault leads further back. */
  long afterStartUp(Take take) throws IOException {
    return Math.max(earliest(take), take.recording.startUp() - START_UP_EVENTS);
  }

  /** The thread that crashes. A long run is only counted; see {@link #from}. */
  Take record(TestCase input) throws IOException {
    return recordFault(input, Recording.MAIN_THREAD, 0, FIRST_ROOM, 0);
  }

  /** A fault may show only sometimes, or in another thread each time. */
  private Take recordFault(TestCase input, int thread, long skipped, long room, int failures)
      throws IOException {
    Take take = record(input, thread, skipped, room, failures);
    if (take.shows || failures + 1 == ATTEMPTS) {
      return take;
    }
    take.close();
    return recordFault(
        input, take.run.crashed() ? take.run.thread() : thread, skipped, room, failures + 1);
  }

  /** One that has all events from {@code first} on. The given one is closed, unless it has them. */
  Take from(long first, Take take) throws IOException {
    Recording recording = take.recording;
    if (recording.skipped() <= first
        && recording.skipped() + recording.written() == recording.events()) {
      return take;
    }
    long room = recording.events() - first + FIRST_ROOM;
    take.close();
    Take again = recordFault(take.run.execution().input(), take.thread, first, room, 0);
    if (first + again.recording.written() < again.recording.events()) {
      again.close();
      throw new UserError(
          "the trace does not fit into %s. Free some space there."
              .formatted(again.recording.path().getParent()));
    }
    return again;
  }

  /** Another input's run, over the same stretch. */
  Take beside(Take take, TestCase input) throws IOException {
    return record(
        input, take.thread, take.recording.skipped(), take.recording.written() + FIRST_ROOM, 0);
  }

  private Take record(TestCase input, int thread, long skipped, long room, int failures)
      throws IOException {
    Recording recording = new Recording(thread, skipped, room);
    Duration limit = target.sandbox().limits().time().multipliedBy(SLOWDOWN);
    try (TracedExecutor executor = target.recording(kind, recording.path(), limit)) {
      Observation run = executor.run(new Plan(List.of()), input, Executor.UNLIMITED_FUEL);
      recording.unlink();
      // The traced variant runs on past an uninitialised value, and a leak is in no thread.
      boolean shows =
          kind == Kind.UNINITIALISED_VALUE
              || (run.crashed() && (run.thread() == thread || run.thread() == 0));
      return new Take(run, recording, thread, shows, failures + 1);
    } catch (IOException | RuntimeException e) {
      recording.close();
      throw e;
    }
  }
}
