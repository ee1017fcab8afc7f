package faultline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Waits for what another process does. The test's time-out keeps a failure from blocking. */
public final class Waiting {
  private Waiting() {}

  public static void until(Process running, Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      assertThat(running.waitFor(50, TimeUnit.MILLISECONDS)).as("ended early").isFalse();
    }
  }
}
