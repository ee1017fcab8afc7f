package faultline.options.parser;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import faultline.model.Option.Spelling;
import faultline.options.code.Cell;
import faultline.options.machine.Run.Target;
import faultline.options.machine.Run.Trail;
import faultline.program.Instruction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Joins the names that do the same into options. On the way it sets the parser's own notes apart
 * from what an option does: those are what many names have in common.
 */
final class Synonyms {
  /** An option has no more names than this. */
  private static final int FEW = 6;

  private static final double NEARLY_ALL = 0.9;

  private final List<Behaviour> behaviours;
  private final long working;
  private final Map<Target, Long> namesByTarget;
  private final Map<Cell, Long> namesByCell;
  private final Map<Cell, Long> valuesByCell;
  private final Map<Instruction, Long> namesByInstruction;

  private Synonyms(List<Behaviour> behaviours) {
    this.behaviours = behaviours;
    working = behaviours.stream().filter(it -> !it.onlyExits()).count();
    namesByTarget = count(it -> it.settings().stream().map(Setting::target));
    namesByCell = count(it -> it.settings().stream().map(Setting::cell));
    valuesByCell =
        count(it -> it.settings().stream().filter(Setting::holdsValue).map(Setting::cell));
    namesByInstruction =
        count(it -> trails(it, it.settings()).flatMap(trail -> trail.calls().stream()));
  }

  static List<Parsed> join(List<Behaviour> behaviours) {
    return new Synonyms(behaviours).options();
  }

  private List<Parsed> options() {
    Map<List<Object>, List<Behaviour>> same = new LinkedHashMap<>();
    for (Behaviour behaviour : behaviours) {
      Syntax syntax = behaviour.syntax();
      List<Object> key = List.of(identity(behaviour), syntax.argument(), syntax.values());
      same.computeIfAbsent(key, _ -> new ArrayList<>()).add(behaviour);
    }
    // A table may have all options set bits of one variable, by one instruction.
    long idle = behaviours.stream().filter(it -> !it.onlyExits() && own(it).isEmpty()).count();
    return same.values().stream()
        .map(names -> option(names, 2 * idle > working))
        .sorted(
            Comparator.comparing(
                (Parsed it) -> it.spellings().getFirst().name().replaceFirst("^-+", ""),
                String.CASE_INSENSITIVE_ORDER))
        .toList();
  }

  /** Equal for two names just if they have the same effect. */
  private Object identity(Behaviour behaviour) {
    if (!behaviour.farewell().isEmpty()) {
      return behaviour.farewell();
    }
    Set<Object> effects = new HashSet<>(behaviour.outputs().keySet());
    own(behaviour).forEach(setting -> effects.add(setting.effect()));
    if (effects.isEmpty()) {
      return Objects.requireNonNullElse(behaviour.syntax().key(), behaviour.syntax().name());
    }
    // Options that share a reader of values may differ only in the row of a table that they fill.
    return List.of(effects, behaviour.unnamed());
  }

  private Parsed option(List<Behaviour> names, boolean allShare) {
    List<Spelling> spellings =
        names.stream()
            .map(it -> it.syntax().spelling())
            .sorted(Comparator.comparingInt(it -> it.name().length()))
            .toList();
    Behaviour first = names.getFirst();
    List<Setting> own = own(first);
    return new Parsed(
        spellings,
        first.syntax().argument(),
        first.syntax().values(),
        names.stream().anyMatch(it -> it.syntax().listed()),
        first.onlyExits(),
        place(first, own),
        allShare && own.isEmpty() ? first.settings() : own,
        first.clues());
  }

  /** Where the way to its first effect parts from that of the other options. */
  private Instruction place(Behaviour behaviour, List<Setting> own) {
    return trails(behaviour, own)
        .flatMap(trail ->
            Stream.concat(trail.calls().stream().filter(this::isRare), Stream.of(trail.at())))
        .filter(instruction -> instruction.line() > 0)
        .findFirst()
        .orElse(behaviour.syntax().at());
  }

  private boolean isRare(Instruction instruction) {
    long names = namesByInstruction.getOrDefault(instruction, 0L);
    return names <= FEW && (working <= 2 || names < NEARLY_ALL * working);
  }

  /** Ten digits may share the one instruction that sets a level, and then have no other. */
  private List<Setting> own(Behaviour behaviour) {
    List<Setting> rare = sharedByAtMost(FEW, behaviour);
    return rare.isEmpty() ? sharedByAtMost(working / 2, behaviour) : rare;
  }

  private List<Setting> sharedByAtMost(long names, Behaviour behaviour) {
    return behaviour.settings().stream()
        .filter(setting -> namesByTarget.getOrDefault(setting.target(), 0L) <= names)
        .filter(setting -> valuesByCell.getOrDefault(setting.cell(), 0L) <= 2 * FEW)
        .filter(setting ->
            working < 2 || namesByCell.getOrDefault(setting.cell(), 0L) < NEARLY_ALL * working)
        .toList();
  }

  private static Stream<Trail> trails(Behaviour behaviour, List<Setting> settings) {
    return Stream.concat(
        settings.stream().map(setting -> setting.write().trail()),
        behaviour.outputs().values().stream());
  }

  private <T> Map<T, Long> count(Function<Behaviour, Stream<T>> parts) {
    return behaviours.stream()
        .flatMap(behaviour -> parts.apply(behaviour).distinct())
        .collect(groupingBy(Function.identity(), counting()));
  }
}
