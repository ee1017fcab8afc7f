package faultline.model;

/** Told of work that the user may have to wait for, from any thread. */
@FunctionalInterface
public interface Steps {
  Steps UNSEEN = (_, _) -> new Step() {};

  /** One piece of work, from its beginning until it is closed. Thread-safe. */
  interface Step extends AutoCloseable {
    /** One more part is done. */
    default void advance() {}

    /** Says what the part under way is. */
    default void doing(String part) {}

    @Override
    default void close() {}
  }

  Step begin(String title, int parts);

  /** The same for work that is mostly over at once, and so needs no line in a log. */
  default Step beginBrief(String title, int parts) {
    return begin(title, parts);
  }
}
