package faultline.cli;

import faultline.model.UserError;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code -t} and {@code -m} in every form that afl-fuzz takes. */
final class RunLimits {
  /** The plus asks AFL++ to fit the limit to the seeds, as faultline always does with its fuel. */
  private static final Pattern TIME = Pattern.compile("(-?\\d{1,9})\\+?");

  private static final Pattern MEMORY = Pattern.compile("(\\d{1,9})([kmgt]?)");

  /** All that a process can address. */
  private static final long NO_MEMORY_LIMIT = 1L << 47;

  private RunLimits() {}

  static Duration time(String typed) {
    Matcher time = TIME.matcher(typed);
    if (!time.matches()) {
      throw new UserError(
          "-t takes milliseconds, as in -t 500 or -t 500+, not %s.".formatted(typed));
    }
    return Duration.ofMillis(TargetOptions.positive("-t", Long.parseLong(time.group(1))));
  }

  static long memoryBytes(String typed) {
    if (typed.equals("none") || typed.equals("0")) {
      return NO_MEMORY_LIMIT;
    }
    Matcher memory = MEMORY.matcher(typed.toLowerCase(Locale.ROOT));
    if (!memory.matches()) {
      throw new UserError(
          "-m takes megabytes, as in -m 500, -m 2G or -m none, not %s.".formatted(typed));
    }
    int shift = memory.group(2).isEmpty() ? 20 : 10 * ("kmgt".indexOf(memory.group(2)) + 1);
    long amount = TargetOptions.positive("-m", Long.parseLong(memory.group(1)));
    return Math.min(amount, NO_MEMORY_LIMIT >> shift) << shift;
  }
}
