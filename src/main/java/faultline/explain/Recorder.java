package faultline.explain;

import faultline.exec.Observation;
import faultline.exec.Plan;
import faultline.exec.Target;
import faultline.exec.TracedExecutor;
import faultline.model.Kind;
import faultline.model.TestCase;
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
  /** About 100 million instructions, whose history takes 1.7 GB. */
  static final long MOST_EVENTS = 64_000_000;

  /** A recorded run takes up to this many times as long as an ordinary one. */
  private static final int SLOWDOWN = 60;

  private static final int MAIN_THREAD = 1;

  /** A run and its events. */
  record Take(Observation run, Recording recording, int thread) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      recording.close();
    }
  }

  /** The thread that crashes, and the end of the run if all of it is too long. */
  Take record(TestCase input) throws IOException {
    Take take = record(input, MAIN_THREAD, 0);
    if (take.run.thread() > MAIN_THREAD) {
      take.close();
      take = record(input, take.run.thread(), 0);
    }
    long events = take.recording.events();
    long written = take.recording.written();
    // Later events need not be as short as those that filled the file.
    long kept = Math.min(mostEvents, written < events ? written * 3 / 4 : written);
    if (kept < events) {
      take.close();
      take = record(input, take.thread, events - kept);
    }
    return take;
  }

  Take record(TestCase input, int thread, long skipped) throws IOException {
    Recording recording = new Recording(thread, skipped);
    Duration limit = target.sandbox().limits().time().multipliedBy(SLOWDOWN);
    try (TracedExecutor executor = target.recording(kind, recording.path(), limit)) {
      return new Take(executor.run(new Plan(List.of()), input, Lab.UNLIMITED), recording, thread);
    } catch (IOException | RuntimeException e) {
      recording.close();
      throw e;
    }
  }
}
