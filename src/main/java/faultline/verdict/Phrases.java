package faultline.verdict;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Numbers and lists as verdicts word them. */
public final class Phrases {
  private static final int EXAMPLES = 5;
  private static final double SMALLEST_P = 0.0001;
  private static final MathContext DIGITS = new MathContext(4);

  private Phrases() {}

  /** To four digits, but with all of those before the point. */
  public static String value(double value) {
    return Math.abs(value) >= 1000
        ? String.format(Locale.ROOT, "%,.0f", value)
        : BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString();
  }

  public static String twoPlaces(double value) {
    return BigDecimal.valueOf(value).setScale(2, RoundingMode.HALF_EVEN).toPlainString();
  }

  /** Cut off rather than rounded, so that a p just under 0.05 does not read as 0.05. */
  public static String p(double p) {
    return p < SMALLEST_P
        ? "<0.0001"
        : BigDecimal.valueOf(p)
            .round(new MathContext(2, RoundingMode.DOWN))
            .stripTrailingZeros()
            .toPlainString();
  }

  static String pIs(double p) {
    return p < SMALLEST_P ? "p < 0.0001" : "p = " + p(p);
  }

  public static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Such as "a, b and c". */
  public static String list(List<String> items) {
    return items.size() < 2
        ? String.join("", items)
        : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.getLast();
  }

  /** Such as "a on 3 and b on 1", the most frequent first. */
  static String howOften(Stream<String> names) {
    return list(
        names
            .collect(Collectors.groupingBy(it -> it, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(it -> it.getKey() + " on " + it.getValue())
            .toList());
  }

  /** The first few, and the number of the rest. */
  static String some(List<String> items) {
    return items.size() <= EXAMPLES + 1
        ? list(items)
        : String.join(", ", items.subList(0, EXAMPLES))
            + " and "
            + (items.size() - EXAMPLES)
            + " more";
  }
}
