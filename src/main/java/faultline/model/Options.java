package faultline.model;

import java.util.List;

/**
 * A program's options, and which of them act together.
 *
 * @param options empty if it has none, or its parser was not recognised
 * @param groups the one that guards most code first; none holds an option that only exits
 */
public record Options(List<Option> options, List<Group> groups) {
  /**
   * Two or more options whose impacts meet.
   *
   * @param names the {@link Option#name} of each
   * @param weight how much code depends on all of them, in branches and statements
   */
  public record Group(List<String> names, int weight) {
    public Group {
      names = List.copyOf(names);
    }
  }

  public Options {
    options = List.copyOf(options);
    groups = List.copyOf(groups);
  }
}
