package faultline.commandline;

import faultline.model.Draw;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Random values in the small languages of options: numbers and words, joined by separators. */
final class Texts {
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
  private static final Pattern ATOM = Pattern.compile("[^,:=]+");
  private static final List<String> SEPARATORS =
      List.of(",", ",", ",", ":", ":", "=", "-", "x", ".", "+", " ", "");
  private static final List<String> ODDITIES =
      List.of("", "-", "*", "%s", "%d", "\\", "0x10", ".", "a", "1k");
  private static final int[] WIDTHS = {7, 8, 15, 16, 31, 32, 63};
  private static final int[] LONG_LENGTHS = {20, 70, 300, 1100};

  private Texts() {}

  /** Mostly small, as accepted ones are; else at the edge of an integer type. */
  static String number(RandomGenerator random) {
    long number =
        switch (random.nextInt(10)) {
          case 0, 1, 2, 3 -> random.nextInt(10);
          case 4, 5 -> random.nextInt(100);
          case 6 -> 1L << random.nextInt(13);
          case 7 -> 10L * random.nextInt(40);
          case 8 -> -random.nextInt(1, 10);
          default -> (1L << WIDTHS[random.nextInt(WIDTHS.length)]) - random.nextInt(2);
        };
    return Long.toString(number);
  }

  static String fresh(RandomGenerator random) {
    return switch (random.nextInt(8)) {
      case 0 -> "a".repeat(LONG_LENGTHS[random.nextInt(LONG_LENGTHS.length)]);
      case 1, 2, 3 -> {
        String separator = Draw.from(SEPARATORS, random);
        yield String.join(
            separator, Stream.generate(() -> number(random)).limit(random.nextInt(2, 5)).toList());
      }
      default -> atom(List.of(), random);
    };
  }

  /** {@code words} are other values of the same option. */
  static String edit(String text, List<String> words, RandomGenerator random) {
    int at = random.nextInt(text.length() + 1);
    return switch (random.nextInt(8)) {
      case 0, 1, 2 -> text + Draw.from(SEPARATORS, random) + atom(words, random);
      case 3, 4 -> withOtherNumber(text, random);
      case 5 -> replaceOne(ATOM, text, _ -> atom(words, random), random);
      case 6 -> text.substring(0, at) + atom(words, random) + text.substring(at);
      default -> text.substring(0, at) + text.substring(Math.min(text.length(), at + 1));
    };
  }

  static String withOtherNumber(String text, RandomGenerator random) {
    return replaceOne(
        NUMBER,
        text,
        old ->
            random.nextBoolean()
                ? number(random)
                : Long.toString(Long.parseLong(old) + random.nextInt(-4, 5)),
        random);
  }

  static Stream<String> shorterThan(String text) {
    int length = text.length();
    return Stream.of(
        "0",
        "1",
        text.substring(0, length / 2),
        text.substring(length / 2),
        text.substring(0, length - length / 8),
        text.substring(0, Math.max(0, length - 1)),
        text.replaceFirst("[,:][^,:]*$", ""),
        text.replaceFirst("^[^,:]*[,:]", ""));
  }

  private static String atom(List<String> words, RandomGenerator random) {
    return switch (random.nextInt(8)) {
      case 0 -> Draw.from(ODDITIES, random);
      case 1 -> Character.toString(random.nextInt(' ', '~' + 1));
      case 2, 3, 4 -> number(random);
      default ->
          words.isEmpty()
              ? Character.toString(random.nextInt('a', 'z' + 1))
              : Draw.from(words, random);
    };
  }

  private static String replaceOne(
      Pattern pattern, String text, UnaryOperator<String> other, RandomGenerator random) {
    List<MatchResult> matches = pattern.matcher(text).results().toList();
    if (matches.isEmpty()) {
      return text + number(random);
    }
    MatchResult match = Draw.from(matches, random);
    return text.substring(0, match.start())
        + other.apply(match.group())
        + text.substring(match.end());
  }
}
