package faultline.commandline;

import faultline.commandline.Part.Use;
import faultline.model.Arguments;
import faultline.model.Draw;
import faultline.model.Option;
import faultline.model.Option.Argument;
import faultline.model.Option.Attachment;
import faultline.model.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives options values of their type, and builds on those that reached new code. Thread-safe. */
public final class Values {
  /** Relative, and so in the scratch folder. */
  private static final String OUTPUT = "option.out";

  private static final int MOST_KNOWN = 256;
  private static final int LONGEST = 1100;
  private static final List<String> FIRST_NUMBERS = List.of("1", "0", "2", "8", "16", "100");
  private static final List<String> FIRST_TEXTS = List.of("1", "a", "1,1", "1:1", "a=1", ".", "8");
  private static final List<String> REALS =
      List.of("1", "0.5", "0", "2.5", "72", "-1", "0.001", "1000", "1e9", "1e-30", "inf", "nan");

  /**
   * The sandbox does not rely on this. A finding's command line must also be harmless when it is
   * pasted into a shell, and a value must not pass for an option that the user has excluded.
   */
  private static final Pattern UNFIT =
      Pattern.compile("[^ -~]|(^|[=,:@ ])[/~]|\\.\\.|@@|^-[-A-Za-z]");

  private final List<String> inputFiles;
  private final Map<String, List<String>> known = new HashMap<>();

  /** {@code start} says how the input arrives, which no value may change. */
  Values(Arguments start) {
    inputFiles = List.of(start.namesInput() ? Arguments.INPUT : "/dev/stdin", "/dev/null", "none");
  }

  /** Takes note of a value that is worth building on. False if it is nothing new. */
  public synchronized boolean remember(Option option, String value) {
    List<String> values = knownFor(option);
    return !isFile(option)
        && suits(option, value)
        && values.size() < MOST_KNOWN
        && !values.contains(value)
        && values.add(value);
  }

  /** The uses that the program is likeliest to accept, and one for each word that is known. */
  public synchronized List<Use> firstTries(Option option) {
    List<String> usual =
        switch (option.type()) {
          case ValueType.None _ -> List.of();
          case ValueType.Whole _ -> FIRST_NUMBERS;
          case ValueType.Real _ -> REALS.subList(0, 3);
          case ValueType.Text _, ValueType.Choice _ -> FIRST_TEXTS;
          case ValueType.InputFile _ -> inputFiles;
          case ValueType.OutputFile _ -> List.of(OUTPUT);
        };
    Stream<Use> bare =
        option.argument() == Argument.REQUIRED
            ? Stream.empty()
            : Stream.of(Use.of(option, Optional.empty()));
    Stream<String> values = Stream.concat(knownFor(option).stream(), usual.stream()).distinct();
    return Stream.concat(bare, values.map(value -> Use.of(option, value))).toList();
  }

  synchronized Use draw(Option option, RandomGenerator random) {
    boolean bare =
        option.argument() == Argument.NONE
            || (option.argument() == Argument.OPTIONAL && random.nextInt(3) == 0);
    return bare ? Use.of(option, Optional.empty()) : Use.of(option, value(option, random));
  }

  /** The same option with a value close to the one it has. */
  synchronized Use vary(Use use, RandomGenerator random) {
    Option option = use.option();
    return use.value()
        .filter(_ -> !isFile(option) && random.nextBoolean())
        .map(value -> edit(option, value, random))
        .filter(value -> suits(option, value))
        .map(value -> Use.of(option, value))
        .orElseGet(() -> draw(option, random));
  }

  static List<String> shorterThan(Use use) {
    if (use.value().isEmpty() || isFile(use.option())) {
      return List.of();
    }
    return Texts.shorterThan(use.value().get()).filter(it -> suits(use.option(), it)).toList();
  }

  private String value(Option option, RandomGenerator random) {
    List<String> values = knownFor(option);
    String value;
    if (values.isEmpty() || random.nextInt(4) == 0) {
      value = fresh(option, random);
    } else {
      value = Draw.from(values, random);
      value = random.nextBoolean() ? value : edit(option, value, random);
    }
    return isFile(option) || suits(option, value) ? value : FIRST_NUMBERS.getFirst();
  }

  private String fresh(Option option, RandomGenerator random) {
    return switch (option.type()) {
      case ValueType.Whole _ -> Texts.number(random);
      case ValueType.Real _ ->
          random.nextBoolean() ? Draw.from(REALS, random) : Texts.number(random);
      case ValueType.InputFile _ -> Draw.from(inputFiles, random);
      case ValueType.OutputFile _ -> OUTPUT;
      case ValueType.Text _, ValueType.Choice _, ValueType.None _ -> Texts.fresh(random);
    };
  }

  /** What is taken for a number may start a list or have a unit, so a few edits go further. */
  private String edit(Option option, String value, RandomGenerator random) {
    boolean numeric =
        option.type() instanceof ValueType.Whole || option.type() instanceof ValueType.Real;
    return numeric && random.nextInt(8) > 0
        ? Texts.withOtherNumber(value, random)
        : Texts.edit(value, knownFor(option), random);
  }

  /** At first, what the program compares the value with. */
  private List<String> knownFor(Option option) {
    return known.computeIfAbsent(
        option.name(),
        _ -> {
          Stream<String> values =
              switch (option.type()) {
                case ValueType.Whole(List<Long> bounds) ->
                    bounds.stream()
                        .flatMap(it -> Stream.of(it, it - 1, it + 1))
                        .map(String::valueOf);
                case ValueType.Choice(List<String> words) -> words.stream();
                default -> Stream.empty();
              };
          return new ArrayList<>(values.filter(it -> suits(option, it)).distinct().toList());
        });
  }

  private static boolean isFile(Option option) {
    return option.type() instanceof ValueType.InputFile
        || option.type() instanceof ValueType.OutputFile;
  }

  /** An empty value joined to its option is no value, and the next word would be taken for it. */
  private static boolean suits(Option option, String value) {
    return value.length() <= LONGEST
        && !UNFIT.matcher(value).find()
        && !(value.isEmpty() && option.spellings().getFirst().attachment() == Attachment.JOINED);
  }
}
