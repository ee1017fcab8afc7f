package faultline.commandline;

import faultline.model.Option;
import java.util.List;

/**
 * The user's say in which options are fuzzed. Options are named by any of their spellings.
 *
 * @param pinned on every command line, unchanged
 * @param excluded on none
 */
public record Selection(List<String> pinned, List<String> excluded, Scope scope) {
  public static final Selection EVERYTHING = new Selection(List.of(), List.of(), Scope.ALL);

  /** Options by whether the program's help or manual mentions them. */
  public enum Scope {
    ALL,
    DOCUMENTED,
    UNDOCUMENTED;

    boolean holds(Option option) {
      return this == ALL || option.documented() == (this == DOCUMENTED);
    }
  }

  public Selection {
    pinned = List.copyOf(pinned);
    excluded = List.copyOf(excluded);
  }
}
