package faultline.exec;

/** Where a server takes its snapshot. In the order of {@code enum snapshot} in the protocol. */
public enum Snapshot {
  /** Nowhere: each run is forked. */
  NONE,
  /** At the first touch of the input. Each change of command line takes a new one. */
  AT_INPUT,
  /** Before main. Every run repeats the start-up, and may have a command line of its own. */
  AT_MAIN
}
