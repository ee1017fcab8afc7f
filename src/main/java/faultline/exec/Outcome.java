package faultline.exec;

/** How a run ended. This is a hint: only a fresh process confirms a bug. */
public sealed interface Outcome {
  /** By itself, with any status. */
  record Exited(int status) implements Outcome {}

  /** By a fatal signal or a sanitizer. Crashes in the same innermost frames share a signature. */
  record Crashed(long signature) implements Outcome {}

  /** At a limit. */
  enum Stopped implements Outcome {
    OUT_OF_FUEL,
    OUT_OF_TIME,
    OUT_OF_MEMORY
  }
}
