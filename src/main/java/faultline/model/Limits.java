package faultline.model;

import java.time.Duration;

/** What one run of the program under test may use. */
public record Limits(Duration time, long memoryBytes, int processes, long diskBytes) {
  public static final Limits DEFAULT = new Limits(Duration.ofSeconds(1), 2L << 30, 128, 256L << 20);
}
