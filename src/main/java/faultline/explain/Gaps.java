package faultline.explain;

import faultline.explain.Recorder.Take;
import faultline.libc.Library;
import faultline.program.Procedure;
import faultline.trace.Recording;
import faultline.trace.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What a recorded run could not show. */
final class Gaps {
  private Gaps() {}

  /** With the {@code first} event that was followed, and whether the size limit set it. */
  static List<String> of(Take take, long first, boolean limited, Crash crash) throws IOException {
    List<String> gaps = new ArrayList<>();
    if (!take.shows()) {
      gaps.add(
          "The fault did not show in %d recorded runs, so the search starts from the reported line, and no experiments were made."
              .formatted(take.attempts()));
    } else if (take.attempts() > 1 && take.thread() == Recording.MAIN_THREAD) {
      gaps.add(
          "The input crashes only sometimes, so the counts of runs are less sure than they look.");
    }
    long events = take.recording().events();
    if (first > 0 && limited) {
      gaps.add(
          "The run is past the size limit of a trace, so only its last %,d of %,d events were followed. A smaller input may show more."
              .formatted(events - first, events));
    } else if (first > 0) {
      gaps.add(
          "The first %,d events, long before the program read its input, were not followed."
              .formatted(first));
    }
    if (crash.latestSteps().keySet().stream()
            .flatMap(it -> it.callee().stream())
            .anyMatch(Gaps::startsThread)
        || take.thread() > Recording.MAIN_THREAD) {
      gaps.add(
          "The program has threads. Only the one that crashed was followed, so values from the others end the search.");
    }
    Step step = crash.violation().step();
    if (step.role() == Step.Role.CALL && step.model().isEmpty()) {
      step.instruction()
          .callee()
          .map(crash.code()::definition)
          .filter(callee -> !callee.isDefined())
          .ifPresent(callee ->
              gaps.add(
                  "The crash is inside %s, which has no IR, so the search starts from its arguments. To see inside, build that library with faultline too."
                      .formatted(Library.plainName(callee))));
    }
    return gaps;
  }

  private static boolean startsThread(Procedure callee) {
    return List.of("pthread_create", "thrd_create").contains(callee.name())
        || callee.name().contains("_M_start_thread");
  }
}
