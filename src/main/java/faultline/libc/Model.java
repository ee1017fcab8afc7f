package faultline.libc;

import faultline.libc.Quantity.Note;
import java.util.Comparator;
import java.util.List;

/**
 * What one call of a library function does.
 *
 * @param effects in order
 * @param notes in the order in which the trace has them
 */
public record Model(List<Effect> effects, List<Note> notes) {
  Model(List<Effect> effects) {
    this(
        effects,
        effects.stream()
            .flatMap(effect -> effect.quantities().stream())
            .flatMap(Quantity::leaves)
            .filter(Note.class::isInstance)
            .map(Note.class::cast)
            .distinct()
            .sorted(Comparator.comparing(Note::late))
            .toList());
  }

  public boolean has(Class<? extends Effect> kind) {
    return effects.stream().anyMatch(kind::isInstance);
  }

  /** Its effects of one kind. */
  public <T extends Effect> List<T> all(Class<T> kind) {
    return effects.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
