package faultline.commandline;

import faultline.model.Option;
import java.util.List;
import java.util.Optional;

/** Words of a command line that belong together. */
public sealed interface Part {
  List<String> words();

  /** An operand, or an option that the search must leave as the user typed it. */
  record Fixed(List<String> words) implements Part {}

  /** An option that the search may change or remove, with its value if it was given one. */
  record Use(Option option, Optional<String> value, List<String> words) implements Part {
    public static Use of(Option option, Optional<String> value) {
      return new Use(option, value, value.map(option::with).orElse(List.of(option.name())));
    }

    public static Use of(Option option, String value) {
      return of(option, Optional.of(value));
    }

    public String name() {
      return option.name();
    }
  }
}
