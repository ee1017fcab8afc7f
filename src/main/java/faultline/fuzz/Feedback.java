package faultline.fuzz;

import faultline.exec.Trace;

/** Decides which runs are worth keeping. Only one thread calls it at a time. */
public interface Feedback {
  /** What a run showed for the first time. */
  record Novelty(int edges, int hitCounts) {
    boolean any() {
      return edges + hitCounts > 0;
    }
  }

  /** Says what is new in {@code trace}, which is not new from then on. */
  Novelty observe(Trace trace);
}
