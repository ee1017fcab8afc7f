package faultline.exec;

import faultline.exec.Execution.Route;
import faultline.model.TestCase;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs from a snapshot for as long as that gives what a forked process with real files gives.
 *
 * <p>Now and then an input is run both ways, and the outcome and the exact number of edges taken
 * are compared. Audits go on for the whole campaign, since a leak of state can take many runs to
 * show. When too many of the recent ones differ, the fork server takes over.
 */
public final class AuditedExecutor implements Executor {
  /**
   * How well it is going.
   *
   * @param stability the share of audited inputs that behaved the same both times
   * @param restoredShare the share of runs that needed no new process
   */
  public record Health(int totalEdges, double stability, double restoredShare) {}

  /** Runs between audits, which start out frequent. A fork costs about as much as 30 runs. */
  private static final int LONGEST_INTERVAL = 8192;

  private static final int AUDIT_RARITY = 200;
  private static final int LEAST_RUN_COST = 5000;

  /** Of the last 32 audits. Fewer can come from a rare read of uninitialised memory. */
  private static final int MISMATCHES_TO_FALL_BACK = 8;

  private final Server snapshot;
  private final Server fork;
  private final Consumer<String> notes;
  private boolean fellBack;
  private long prefixCost;
  private long runs;
  private long restoredRuns;
  private long nextAudit;
  private int recentMismatches;
  private int audits;
  private int unstableAudits;
  private boolean toldOfEscapes;
  private volatile Health health = new Health(0, 1, 0);

  AuditedExecutor(Server snapshot, Server fork, Consumer<String> notes) {
    this.snapshot = snapshot;
    this.fork = fork;
    this.notes = notes;
  }

  @Override
  public List<Execution> run(List<TestCase> inputs, long fuel, Tracing tracing) throws IOException {
    runs += inputs.size();
    if (fellBack) {
      return runForked(inputs, fuel, tracing);
    }
    List<Execution> executions = snapshot.run(inputs, fuel, tracing);
    for (Execution execution : executions) {
      restoredRuns += execution.route() == Route.RESTORED ? 1 : 0;
    }
    if (runs >= nextAudit && !executions.isEmpty() && executions.getLast().exited()) {
      nextAudit = runs + Math.min(runs / 4, LONGEST_INTERVAL);
      Channel channel = snapshot.channel();
      health =
          new Health(
              channel.edgeCount(),
              1 - (double) unstableAudits / Math.max(1, audits),
              (double) restoredRuns / runs);
      tellOfEscapes(channel.escapeCall());
      audit(executions.getLast(), fuel);
    }
    return executions;
  }

  private void tellOfEscapes(int call) {
    if (!toldOfEscapes && call >= 0 && runs > 1000 && health.restoredShare() < 0.5) {
      toldOfEscapes = true;
      notes.accept(
          "Most runs need a process of their own, which is slower: the program makes system call "
              + call
              + ", which a snapshot cannot undo.");
    }
  }

  @Override
  public long startUpCost() {
    return snapshot.startUpCost();
  }

  /** As of the last audit. Any thread may ask. */
  public Health health() {
    return health;
  }

  private void audit(Execution restored, long fuel) throws IOException {
    if (!snapshot.channel().usesSnapshot()) {
      fallBack("this kernel lacks syscall user dispatch (Linux 5.11) or a page map");
      return;
    }
    if (restored.route() == Route.UNTOUCHED) {
      return;
    }
    prefixCost = snapshot.channel().prefixCost();
    List<TestCase> input = List.of(restored.input());
    Execution forked = runForked(input, fuel, Tracing.NEVER).getFirst();
    boolean mismatch = false;
    if (!agree(restored, forked)) {
      // A program that uses real randomness differs from itself, and is held to its outcome alone.
      Execution again = runForked(input, fuel, Tracing.NEVER).getFirst();
      mismatch =
          agree(forked, again)
              || (forked.outcome().equals(again.outcome())
                  && !forked.outcome().equals(restored.outcome()));
      unstableAudits +=
          agree(restored, snapshot.run(restored.input(), fuel, Tracing.NEVER)) ? 0 : 1;
    }
    audits++;
    recentMismatches = recentMismatches << 1 | (mismatch ? 1 : 0);
    // A slow start-up, which every fork repeats, is what the snapshot is there to save.
    nextAudit += Math.min(runs, prefixCost / (restored.cost() + LEAST_RUN_COST) * AUDIT_RARITY);
    if (mismatch) {
      nextAudit = runs + Math.min(runs / 16, LONGEST_INTERVAL / 8);
    }
    if (Integer.bitCount(recentMismatches) >= MISMATCHES_TO_FALL_BACK) {
      fallBack("the program behaves differently when restored from a snapshot");
    }
  }

  private static boolean agree(Execution a, Execution b) {
    return a.outcome().equals(b.outcome()) && a.cost() == b.cost();
  }

  private void fallBack(String reason) {
    fellBack = true;
    health = new Health(health.totalEdges(), health.stability(), 0);
    snapshot.close();
    notes.accept("Using the slower fork server: " + reason + ".");
  }

  /** A forked run also does the work before the snapshot, which is left out of its cost. */
  private List<Execution> runForked(List<TestCase> inputs, long fuel, Tracing tracing)
      throws IOException {
    return fork.run(inputs, fuel + prefixCost, tracing).stream()
        .map(it ->
            new Execution(
                it.input(),
                it.outcome(),
                it.route(),
                Math.max(0, it.cost() - prefixCost),
                it.freshPages(),
                it.path(),
                it.report()))
        .toList();
  }

  @Override
  public void close() {
    snapshot.close();
    fork.close();
  }
}
