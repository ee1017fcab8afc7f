package faultline.fuzz;

import java.io.IOException;
import java.util.function.Predicate;

/**
 * Performs an analysis once for each entry, within a share of all work. An entry whose turn comes
 * while the share is used up, or it is not yet affordable, gets its analysis on a later turn.
 */
final class OncePerEntry implements Stage {
  /** Each may start as if it had earned its share of this much work. */
  private static final long HEAD_START = 200 * Costs.MILLISECOND;

  private final Stage analysis;
  private final Predicate<Entry> affordable;
  private final Corpus corpus;
  private final Runner runner;
  private final Allowance allowance;

  OncePerEntry(
      Stage analysis, double share, Predicate<Entry> affordable, Corpus corpus, Runner runner) {
    this.affordable = affordable;
    this.analysis = analysis;
    this.corpus = corpus;
    this.runner = runner;
    allowance = runner.meter().allowance(share, (long) (share * HEAD_START));
  }

  @Override
  public void perform(Entry entry) throws IOException {
    if (!allowance.isOpen() || !affordable.test(entry) || !entry.analysis().tryLock()) {
      return;
    }
    try {
      if (corpus.claim(entry, analysis.getClass().getName())) {
        long before = runner.meter().cost();
        analysis.perform(entry);
        allowance.spend(runner.meter().cost() - before);
      }
    } finally {
      entry.analysis().unlock();
    }
  }
}
