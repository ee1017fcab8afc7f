package faultline.commandline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;

import faultline.model.Arguments;
import faultline.model.Option;
import faultline.model.Option.Argument;
import faultline.model.Option.Attachment;
import faultline.model.Option.Spelling;
import faultline.model.Options;
import faultline.model.Place;
import faultline.model.UserError;
import faultline.model.ValueType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads options that a user has listed, one to a line; docs/fuzzing.md gives the form. */
public final class OptionList {
  private static final int LARGEST = 1 << 20;
  private static final int FAULTS_SHOWN = 10;
  private static final String NAME = "[!-~&&[^,;<>\\[\\]=\"']]+";
  private static final Pattern LINE =
      Pattern.compile(
          "(?<names>%1$s(?: ?, ?%1$s)*+)(?:(?<space> )?(?<open>\\[)?(?<equals>=)?<(?<type>[^<>]*)>(?<close>])?)?"
              .formatted(NAME));
  private static final Pattern RANGE = Pattern.compile("(-?\\d{1,18}) ?\\.\\. ?(-?\\d{1,18})");

  private OptionList() {}

  /** Throws a {@link UserError} that names every bad line. */
  public static Options read(Path file) throws IOException {
    List<String> lines = textOf(file).lines().toList();
    List<Option> options = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    Map<String, Integer> lineOfName = new HashMap<>();
    for (int number = 1; number <= lines.size(); number++) {
      String line =
          lines.get(number - 1).replaceAll("\\h+", " ").replaceFirst("(?s)(^| )#.*", "").strip();
      try {
        if (!line.isEmpty()) {
          options.add(option(line));
          requireNew(options.getLast(), number, lineOfName);
        }
      } catch (UserError e) {
        faults.add(
            "line %d, `%.60s`: %s"
                .formatted(number, line.replaceAll("\\p{C}", "?"), e.getMessage()));
      }
    }
    if (!faults.isEmpty()) {
      throw new UserError(complaint(file, faults));
    }
    if (options.isEmpty()) {
      throw new UserError(
          "%s lists no options. Put one on each line, such as -v or --level=<int>."
              .formatted(file));
    }
    return new Options(options, List.of());
  }

  private static String textOf(Path file) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) > LARGEST) {
      throw new UserError(
          "%s is no option list. Name a text file with one option on each line.".formatted(file));
    }
    String text = new String(Files.readAllBytes(file), UTF_8);
    if (text.contains("\0")) {
      throw new UserError(
          "%s has zero bytes, as UTF-16 does. Save it as UTF-8 text.".formatted(file));
    }
    return text.replace("\uFEFF", "");
  }

  private static String complaint(Path file, List<String> faults) {
    List<String> shown = new ArrayList<>(faults.subList(0, Math.min(faults.size(), FAULTS_SHOWN)));
    if (shown.size() < faults.size()) {
      shown.add("and %d more".formatted(faults.size() - shown.size()));
    }
    return "cannot use the option list %s:\n  %s".formatted(file, String.join("\n  ", shown));
  }

  private static void requireNew(Option option, int number, Map<String, Integer> lineOfName) {
    for (String name : option.names()) {
      Integer earlier = lineOfName.putIfAbsent(name, number);
      if (earlier != null) {
        throw new UserError("%s is on line %d already. List it once.".formatted(name, earlier));
      }
    }
  }

  private static Option option(String line) {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()
        || (parts.group("open") == null) != (parts.group("close") == null)
        || line.contains(Arguments.INPUT)) {
      throw new UserError(
          "write one option in ASCII, as in -v, --level=<int> or -o <output>, and any remark after #.");
    }
    String type = parts.group("type");
    Attachment attachment =
        parts.group("equals") != null
            ? Attachment.EQUALS
            : parts.group("space") != null ? Attachment.NEXT_WORD : Attachment.JOINED;
    Argument argument =
        type == null
            ? Argument.NONE
            : parts.group("open") == null ? Argument.REQUIRED : Argument.OPTIONAL;
    List<Spelling> spellings =
        Stream.of(parts.group("names").split(" ?, ?"))
            .sorted(comparingInt(String::length))
            .map(name -> new Spelling(name, attachmentOf(name, attachment, argument)))
            .toList();
    return new Option(
        spellings,
        argument,
        type == null ? 0 : 1,
        type == null ? new ValueType.None() : typeOf(type.strip()),
        /* documented= */ true,
        /* onlyExits= */ false,
        Place.UNKNOWN,
        List.of());
  }

  /** Help texts write {@code -l, --level=N} for {@code -l N}, as getopt takes it. */
  private static Attachment attachmentOf(String name, Attachment written, Argument argument) {
    if (written != Attachment.EQUALS || !name.matches("-[^-]")) {
      return written;
    }
    return argument == Argument.OPTIONAL ? Attachment.JOINED : Attachment.NEXT_WORD;
  }

  private static ValueType typeOf(String text) {
    Matcher range = RANGE.matcher(text);
    if (range.matches()) {
      return new ValueType.Whole(
          Stream.of(range.group(1), range.group(2)).map(Long::valueOf).sorted().toList());
    }
    if (text.contains("|")) {
      return new ValueType.Choice(List.of(text.split(" ?\\| ?")));
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "int" -> new ValueType.Whole(List.of());
      case "float" -> new ValueType.Real();
      case "text" -> new ValueType.Text();
      case "input" -> new ValueType.InputFile();
      case "output" -> new ValueType.OutputFile();
      default ->
          throw new UserError(
              "a value is <int>, <1..9>, <float>, <text>, <one|two>, <input> or <output>.");
    };
  }
}
