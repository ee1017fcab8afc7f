package faultline.options.parser;

import faultline.model.Option.Argument;
import faultline.model.Option.Attachment;
import faultline.model.Option.Spelling;
import faultline.options.machine.Run;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The names that a parser has been found to accept, in one place on the command line. */
final class Names {
  /** Without its dash, as in {@code -xP0}. */
  private static final int LONGEST_SHORT_NAME = 3;

  private final Map<String, Syntax> found = new LinkedHashMap<>();
  private final Set<String> dashesApart = new HashSet<>();

  Collection<Syntax> all() {
    return found.values();
  }

  /** Whether a table that was handed to a library's parser has this name. */
  boolean isDeclared(String name) {
    Syntax syntax = found.get(name);
    return syntax != null && syntax.isDeclared();
  }

  /** Adds those of the tables that were handed to a library's parser during the run. */
  void addDeclared(Run run) {
    for (Run.Declared option : run.declared()) {
      Spelling spelling = new Spelling(option.name(), option.attachment());
      int values = option.argument() == Argument.NONE ? 0 : 1;
      found.put(
          option.name(),
          new Syntax(
              spelling, option.argument(), values, option.at(), option.key(), option.listed()));
    }
  }

  void add(Candidate candidate, Syntax syntax) {
    found.merge(candidate.name, syntax, Names::both);
    if (candidate.dashesApart) {
      dashesApart.add(candidate.name);
    }
  }

  /** Some parsers do not mind how many dashes a name has. Only the usual form is kept. */
  void dropSpareDashes(Collection<String> documented) {
    Comparator<String> usual =
        Comparator.<String, Boolean>comparing(documented::contains)
            .thenComparingInt(name ->
                withoutDashes(name).length() <= LONGEST_SHORT_NAME
                    ? -name.length()
                    : name.length());
    for (List<String> forms :
        dashesApart.stream().collect(Collectors.groupingBy(this::meaning)).values()) {
      String kept = Collections.max(forms, usual);
      forms.stream().filter(name -> !name.equals(kept)).forEach(found::remove);
    }
  }

  /** {@code -indent} and {@code --indent VALUE} are two options. */
  private List<Object> meaning(String name) {
    return List.of(withoutDashes(name), found.containsKey(name) && found.get(name).takesValue());
  }

  private static String withoutDashes(String name) {
    return name.replace("-", "");
  }

  /** Of two comparisons for one name, such as with {@code --color} and with {@code --color=}. */
  private static Syntax both(Syntax a, Syntax b) {
    if (a.takesValue() == b.takesValue()) {
      return a;
    }
    Syntax valued = a.takesValue() ? a : b;
    Attachment attachment = valued.spelling().attachment();
    return attachment == Attachment.NEXT_WORD
        ? valued
        : new Syntax(a.name(), Argument.OPTIONAL, attachment, 1, a.at());
  }
}
