package faultline.inject.change;

import faultline.benchmark.Position;
import faultline.benchmark.Unproven;
import faultline.store.Cache;

/**
 * A change that may be a bug.
 *
 * @param id the same in every run
 * @param pattern the rule, template or fix that it comes from
 * @param cwe {@link #BY_ITS_FAULT} if the way that it fails is to decide
 * @param site its cause in the original source
 */
public record Candidate(
    String id,
    Technique technique,
    String pattern,
    int cwe,
    String summary,
    Position site,
    Change change) {
  public static final int BY_ITS_FAULT = 0;

  private static final int ID_DIGITS = 8;

  static String idOf(Technique technique, Change change) {
    return technique.label() + "-" + Cache.key(change.edits().toString()).substring(0, ID_DIGITS);
  }

  /** Whether it makes all the edits of another from the same rule or fix. */
  public boolean includes(Candidate other) {
    return technique == other.technique
        && pattern.equals(other.pattern)
        && change.edits().containsAll(other.change.edits());
  }

  public Candidate withCwe(int known) {
    return new Candidate(id, technique, pattern, known, summary, site, change);
  }

  /** With a canary that is never triggered. */
  public Candidate silenced() {
    Change silent =
        new Change(change.edits(), change.wraps().stream().map(Wrap::silenced).toList(), false);
    return new Candidate(id, technique, pattern, cwe, summary, site, silent);
  }

  public Unproven unproven(String reason) {
    return new Unproven(id, technique.label(), summary, site, reason);
  }
}
