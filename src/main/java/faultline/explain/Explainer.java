package faultline.explain;

import faultline.explain.Recorder.Take;
import faultline.model.Explanation;
import faultline.model.Fault;
import faultline.model.Kind;
import faultline.model.TestCase;
import faultline.program.Code;
import faultline.trace.History;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Explains one program's crashes. */
public final class Explainer {
  /** The most that its progress is told of for one crash. */
  public static final int PHASES = 3;

  private final Inquiry inquiry;
  private final Code code;
  private final Consumer<String> progress;

  public Explainer(Inquiry inquiry, Consumer<String> progress) {
    this.inquiry = inquiry;
    this.progress = progress;
    code = new Code(inquiry.target().variants().program());
  }

  /** A hang, or a run that only wants more memory, breaks no condition to start from. */
  public static boolean explains(Fault fault) {
    return fault.isCrash() || fault.kind() == Kind.MEMORY_LEAK;
  }

  /** The best answer that can be had for a fault which a fresh process has shown. */
  public Explanation explain(TestCase input, Fault fault) throws IOException {
    return diagnose(input, fault).explanation();
  }

  public Diagnosis diagnose(TestCase input, Fault fault) throws IOException {
    if (inquiry.methods().contains(Method.STACK)) {
      return new Diagnosis(Narration.ofStack(code.program(), fault, List.of()));
    }
    List<String> missing = Collections.synchronizedList(new ArrayList<>());
    Recorder recorder =
        new Recorder(inquiry.target(), fault.kind(), inquiry.effort().eventsThatFit());
    progress.accept("Recording the run");
    Take take = recorder.record(input);
    try {
      long earliest = recorder.earliest(take);
      long first = recorder.afterStartUp(take);
      take = recorder.from(first, take);
      Violation violation = violation(take, first, fault);
      if (first > earliest && !(violation != null && violation.isTracedToItsStart())) {
        first = earliest;
        take = recorder.from(first, take);
        violation = violation(take, first, fault);
      }
      if (violation == null) {
        List<String> gap = List.of("No code with IR ran, so this is only the stack.");
        return new Diagnosis(Narration.ofStack(code.program(), fault, gap));
      }
      Crash crash = Crash.of(input, fault, code, violation);
      missing.addAll(Gaps.of(take, first, first == earliest, crash));
      return new Investigation(inquiry.under(input.arguments()), crash, missing, progress)
          .run(recorder, take);
    } finally {
      take.close();
    }
  }

  private @Nullable Violation violation(Take take, long first, Fault fault) throws IOException {
    History history = History.replay(take.recording(), code, first);
    if (history.size() == 0) {
      return null;
    }
    Autopsy autopsy = new Autopsy(history, fault, take.run().address(), code);
    return take.shows() ? autopsy.violation() : autopsy.reported();
  }
}
