package faultline.options.parser;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import faultline.model.Option.Spelling;
import faultline.options.machine.Run.Target;
import faultline.options.machine.Run.Write;
import faultline.program.Instruction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sets the parser's own notes apart from what options do, and joins the names that do the same. */
final class Synonyms {
  /** One instruction that writes one variable for more names than this serves the parser. */
  private static final int MOST_NAMES = 6;

  private static final double MOST_OF_ALL = 0.9;

  private final List<Behaviour> behaviours;
  private final Map<Target, Long> namesByTarget;
  private final Map<Target, Long> namesByVariable;
  private final long working;

  private Synonyms(List<Behaviour> behaviours) {
    this.behaviours = behaviours;
    namesByTarget = count(target -> target);
    namesByVariable = count(Synonyms::variable);
    working = behaviours.stream().filter(it -> !it.onlyExits()).count();
  }

  static List<Parsed> join(List<Behaviour> behaviours) {
    return new Synonyms(behaviours).options();
  }

  private List<Parsed> options() {
    Map<List<Object>, List<Behaviour>> same = new LinkedHashMap<>();
    for (Behaviour behaviour : behaviours) {
      Syntax syntax = behaviour.syntax();
      same.computeIfAbsent(
              List.of(identity(behaviour), syntax.argument(), syntax.values()),
              _ -> new ArrayList<>())
          .add(behaviour);
    }
    // A table may have all options set bits of one variable, by one instruction.
    boolean shared =
        2 * behaviours.stream().filter(it -> !it.onlyExits() && own(it).isEmpty()).count()
            > working;
    return same.values().stream().map(names -> option(names, shared)).toList();
  }

  /** Equal for two names just if they have the same effect. */
  private Object identity(Behaviour behaviour) {
    Set<Object> effects = new HashSet<>(behaviour.outputs().keySet());
    own(behaviour).forEach((target, write) -> effects.add(List.of(target, write.value())));
    Long key = behaviour.syntax().key();
    return !effects.isEmpty() ? effects : key != null ? key : behaviour.syntax().name();
  }

  private Parsed option(List<Behaviour> names, boolean shared) {
    List<Spelling> spellings =
        names.stream()
            .map(it -> it.syntax().spelling())
            .sorted(Comparator.comparingInt(it -> it.name().length()))
            .toList();
    Behaviour first = names.getFirst();
    Map<Target, Write> own = own(first);
    Instruction at =
        Stream.concat(own.values().stream().map(Write::at), first.outputs().values().stream())
            .filter(instruction -> instruction.line() > 0)
            .findFirst()
            .orElse(first.syntax().at());
    return new Parsed(
        spellings,
        first.syntax().argument(),
        first.syntax().values(),
        names.stream().anyMatch(it -> it.syntax().listed()),
        first.onlyExits(),
        at,
        shared && own.isEmpty() ? first.writes() : own,
        first.clues());
  }

  private Map<Target, Write> own(Behaviour behaviour) {
    Map<Target, Write> writes = new LinkedHashMap<>(behaviour.writes());
    writes.keySet().removeIf(this::servesParser);
    return writes;
  }

  private boolean servesParser(Target target) {
    long names = namesByTarget.getOrDefault(target, 0L);
    return (names > MOST_NAMES && 4 * names > working)
        || (working > MOST_NAMES
            && namesByVariable.getOrDefault(variable(target), 0L) >= MOST_OF_ALL * working);
  }

  /** On the heap, only the site tells variables apart. */
  private static Target variable(Target target) {
    return target.owner() == null ? target : new Target(0, target.owner(), target.offset());
  }

  private Map<Target, Long> count(Function<Target, Target> by) {
    return behaviours.stream()
        .flatMap(behaviour -> behaviour.writes().keySet().stream().map(by).distinct())
        .collect(groupingBy(Function.identity(), counting()));
  }
}
