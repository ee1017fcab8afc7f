package faultline.commandline;

import faultline.commandline.Part.Fixed;
import faultline.commandline.Part.Use;
import faultline.model.Arguments;
import faultline.model.Option;
import faultline.model.Option.Argument;
import faultline.model.Option.Attachment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a program's options among arguments. Any other word is fixed. */
final class Parser {
  private record Known(Option option, Attachment attachment) {}

  private final Map<String, Known> byName = new HashMap<>();
  private final Arguments typed;

  Parser(List<Option> options, Arguments typed) {
    this.typed = typed;
    for (Option option : options) {
      for (Option.Spelling spelling : option.spellings()) {
        byName.putIfAbsent(spelling.name(), new Known(option, spelling.attachment()));
      }
    }
  }

  Optional<Option> named(String name) {
    return Optional.ofNullable(byName.get(name)).map(Known::option);
  }

  CommandLine parse(Arguments arguments) {
    List<String> words = arguments.words();
    int mark = words.indexOf(CommandLine.END_OF_OPTIONS);
    int end = mark < 0 ? words.size() : mark;
    List<Part> parts = new ArrayList<>();
    for (int at = 0; at < words.size(); ) {
      List<Use> uses = at < end ? clusterAtStartOf(words.subList(at, end)) : List.of();
      parts.addAll(uses.isEmpty() ? List.of(new Fixed(List.of(words.get(at)))) : uses);
      at += parts.getLast().words().size();
    }
    return new CommandLine(parts);
  }

  /** One use, or several for a word such as {@code -xvf}. None unless all of the word is known. */
  private List<Use> clusterAtStartOf(List<String> words) {
    Optional<Use> whole = useAtStartOf(words);
    String word = words.getFirst();
    if (whole.isPresent() || !word.matches("-[^-]{2,}")) {
      return whole.stream().toList();
    }
    Optional<Use> first = useAtStartOf(List.of(word.substring(0, 2)));
    Stream<String> rest = Stream.concat(Stream.of("-" + word.substring(2)), words.stream().skip(1));
    List<Use> others = first.isEmpty() ? List.of() : clusterAtStartOf(rest.toList());
    return others.isEmpty() ? others : Stream.concat(first.stream(), others.stream()).toList();
  }

  private Optional<Use> useAtStartOf(List<String> words) {
    Known known = byName.get(words.getFirst());
    if (known == null) {
      return withValueAttached(words.getFirst());
    }
    int count = takesNextWord(known, words) ? known.option.valueCount() : 0;
    if (count >= words.size()) {
      return Optional.empty();
    }
    Optional<String> value = count == 0 ? Optional.empty() : Optional.of(words.get(1));
    return Optional.of(new Use(known.option, value, List.copyOf(words.subList(0, count + 1))));
  }

  /** After an optional value's place, a word of the user's is an operand. */
  private boolean takesNextWord(Known known, List<String> words) {
    return switch (known.option.argument()) {
      case NONE -> false;
      case REQUIRED -> true;
      case OPTIONAL ->
          known.attachment == Attachment.NEXT_WORD
              && words.size() > 1
              && !typed.words().contains(words.get(1))
              && useAtStartOf(words.subList(1, words.size())).isEmpty();
    };
  }

  /** The longest name decides. getopt takes {@code -oX} and {@code --out=X} for a next word too. */
  private Optional<Use> withValueAttached(String word) {
    for (int length = word.length() - 1; length > 0; length--) {
      Known known = byName.get(word.substring(0, length));
      if (known != null && known.option.argument() != Argument.NONE) {
        boolean joined = known.attachment == Attachment.JOINED;
        boolean equals = !joined && word.charAt(length) == '=';
        if (joined || equals || (length == 2 && word.startsWith("-"))) {
          String value = word.substring(equals ? length + 1 : length);
          return Optional.of(new Use(known.option, Optional.of(value), List.of(word)));
        }
      }
    }
    return Optional.empty();
  }
}
