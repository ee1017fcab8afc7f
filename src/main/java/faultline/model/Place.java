package faultline.model;

import org.jspecify.annotations.Nullable;

/** A position in the source, each part null where unknown. The file is an absolute path. */
public record Place(@Nullable String file, @Nullable Integer line, @Nullable String function) {
  public static final Place UNKNOWN = new Place(null, null, null);
}
