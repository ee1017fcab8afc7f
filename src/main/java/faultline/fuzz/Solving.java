package faultline.fuzz;

import faultline.coverage.Unblocker;
import faultline.exec.Executor.Tracing;
import faultline.model.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Tries the solver's answers to the corpus's top blockers. It earns its share only while the search
 * has stalled, and has to earn its set-up before it starts, so a search that is short or still
 * getting on never pays for it.
 */
final class Solving implements Stage {
  private static final long STALLED = 1000 * Costs.MILLISECOND;
  private static final double SHARE = 0.1;

  /** Deriving a variant cannot be cut short, and may take this many times its estimate. */
  private static final int SET_UP_MARGIN = 3;

  private final Unblocker unblocker;
  private final Corpus corpus;
  private final Runner runner;
  private final Inspector inspector;
  private final Consumer<String> notes;
  private final Allowance allowance;
  private final long setUp;
  private final List<Entry> known = new ArrayList<>();
  private int edges;
  private long lastNewEdge;
  private long lastTurn;
  private long stalledWork;
  private boolean failed;

  Solving(
      Unblocker unblocker,
      Corpus corpus,
      Runner runner,
      Inspector inspector,
      Consumer<String> notes) {
    this.unblocker = unblocker;
    this.corpus = corpus;
    this.runner = runner;
    this.inspector = inspector;
    this.notes = notes;
    setUp = unblocker.setUpWork();
    allowance = new Allowance(() -> stalledWork, SHARE, 100 * Costs.MILLISECOND);
    allowance.spend(setUp);
  }

  @Override
  public void perform(Entry unused) throws IOException {
    if (!noticeStall() || failed || !allowance.isOpen()) {
      return;
    }
    if (known.isEmpty()) {
      if (!runner.meter().hasTimeFor(Duration.ofNanos(SET_UP_MARGIN * setUp))) {
        return;
      }
      notes.accept("The search has stalled, so the branches that block it now go to the solver.");
    }
    for (Entry entry : corpus.entriesFrom(known.size())) {
      known.add(entry);
      unblocker.add(entry.input());
    }
    Unblocker.Attempt attempt = attempt().orElse(null);
    if (attempt != null) {
      Origin.Mutation origin = new Origin.Mutation(known.get(attempt.parent()), "solver");
      inspector.aimed(runner.run(attempt.answers(), origin, Tracing.IF_NEW), origin);
    }
  }

  private boolean noticeStall() {
    long now = runner.meter().cost();
    int reached = corpus.summary().edges();
    lastNewEdge = reached > edges ? now : lastNewEdge;
    edges = reached;
    boolean stalled = now - lastNewEdge > STALLED;
    stalledWork += stalled ? now - lastTurn : 0;
    lastTurn = now;
    return stalled;
  }

  /** The search needs none of this, so it outlives a variant that will not build or start. */
  private Optional<Unblocker.Attempt> attempt() {
    long before = unblocker.work();
    try {
      return unblocker.attempt();
    } catch (IOException | UncheckedIOException | UserError | LinkageError e) {
      failed = true;
      notes.accept("The search goes on without the solver: " + e);
      return Optional.empty();
    } finally {
      allowance.spend(unblocker.work() - before);
    }
  }
}
