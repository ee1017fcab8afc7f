package faultline.fuzz;

import java.nio.file.Path;

/** Where an input came from. */
public sealed interface Origin {
  /** The user's, or made up for want of any. */
  record Seed(String name) implements Origin {}

  /** Read back from the output folder. */
  record Saved(Path file) implements Origin {}

  /** Saved by another fuzzer, which {@code from} names. */
  record Imported(String from, Path file) implements Origin {}

  /** Made from an entry by the named stage. */
  record Mutation(Entry parent, String stage) implements Origin {}
}
