package faultline.source;

import static faultline.source.Expression.POSTFIX;
import static faultline.source.Expression.PREFIX;

import faultline.program.SourceType;
import faultline.program.SourceType.Array;
import faultline.program.SourceType.Field;
import faultline.program.SourceType.Pointer;
import faultline.program.SourceType.Struct;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An address in the source's terms: so many bytes into something with a name. The IR knows only
 * offsets, so members and elements are found by walking down the source's types.
 *
 * @param pointer what {@code object} is reached through, if it is just that dereferenced
 */
record Location(Expression object, @Nullable Expression pointer, long offset) {
  static Location of(String name, SourceType type) {
    return new Location(new Expression(name, POSTFIX, type, true), null, 0);
  }

  /** What a pointer or a reference points to. */
  static Location at(Expression pointer) {
    if (pointer.type() instanceof Pointer type && type.isReference()) {
      return new Location(retyped(pointer, type.target()), null, 0);
    }
    SourceType target = pointer.type() instanceof Pointer type ? type.target() : SourceType.UNKNOWN;
    return new Location(
        new Expression("*" + pointer.within(PREFIX), PREFIX, target, pointer.exact()), pointer, 0);
  }

  Location plus(long bytes) {
    return new Location(object, pointer, offset + bytes);
  }

  /** As the structure that the code takes it for. The source has a cast if it is no such thing. */
  Location as(Struct struct) {
    return descend(type -> type.size() == struct.size() && type instanceof Struct)
        .orElseGet(() -> {
          Expression cast = inexact(retyped(object, struct));
          return new Location(cast, pointer == null ? null : inexact(pointer), offset);
        });
  }

  /** The element that a variable index picks, of an array whose elements have this size. */
  Location element(Expression index, long size) {
    Optional<Location> array =
        descend(type -> type instanceof Array it && it.element().size() == size);
    if (array.isPresent() && array.get().object.type() instanceof Array(SourceType element, _)) {
      return subscript(array.get().object, index, element, 0);
    }
    Expression base = pointer != null ? pointer : object;
    SourceType element = object.type() instanceof Array it ? it.element() : object.type();
    boolean exact = element.size() == size;
    return subscript(exact ? base : inexact(base), index, element, offset);
  }

  /** The variable, member or element of this size that lies here. */
  Expression read(long size) {
    return descend(
            type -> type.size() == size && !(type instanceof Struct || type instanceof Array))
        .or(() -> descend(type -> type.size() == size))
        .map(Location::object)
        .orElseGet(() -> inexact(retyped(innermost().object, SourceType.UNKNOWN)));
  }

  /** The one that starts so many bits into the word which lies here. */
  Optional<Expression> bitField(long bits) {
    Location at = innermost();
    return at.object.type() instanceof Struct struct
        ? struct.bitFields().stream()
            .filter(field -> field.offset() == at.offset * Byte.SIZE + bits)
            .map(field -> at.member(new Field(field.name(), at.offset, SourceType.UNKNOWN)).object)
            .findFirst()
        : Optional.empty();
  }

  /** A pointer to here. */
  Expression address() {
    if (offset == 0 && pointer != null) {
      return pointer;
    }
    Location named = descend(_ -> true).orElse(this);
    Expression it = named.object;
    boolean exact = it.exact() && named.offset == 0;
    return it.type() instanceof Array
        ? new Expression(it.text(), it.binding(), SourceType.UNKNOWN, exact)
        : new Expression("&" + it.within(PREFIX), PREFIX, SourceType.UNKNOWN, exact);
  }

  /** The outermost thing that starts exactly here and passes the test. */
  Optional<Location> descend(Predicate<SourceType> test) {
    Location at = this;
    while (at != null && !(at.offset == 0 && test.test(at.object.type()))) {
      at = at.inner();
    }
    return Optional.ofNullable(at);
  }

  private Location innermost() {
    Location inner = inner();
    return inner == null ? this : inner.innermost();
  }

  private @Nullable Location inner() {
    SourceType type = object.type();
    long size = type.size();
    if (pointer != null && size > 0 && (offset < 0 || offset >= size) && !endsOpen(type)) {
      return subscript(
          pointer, number(Math.floorDiv(offset, size)), type, Math.floorMod(offset, size));
    }
    if (type instanceof Array(SourceType element, _) && element.size() > 0) {
      return subscript(object, number(offset / element.size()), element, offset % element.size());
    }
    if (!(type instanceof Struct struct)) {
      return null;
    }
    return struct.fields().stream()
        .filter(field -> field.offset() <= offset)
        .filter(
            field -> offset < field.offset() + field.type().size() || field.type() instanceof Array)
        .max(Comparator.comparingLong(Field::offset))
        .map(this::member)
        .orElse(null);
  }

  private static boolean endsOpen(SourceType type) {
    return type instanceof Struct it
        && !it.fields().isEmpty()
        && it.fields().getLast().type() instanceof Array(_, long size)
        && size == 0;
  }

  private Location member(Field field) {
    long rest = offset - field.offset();
    if (field.name().isEmpty()) {
      return new Location(retyped(object, field.type()), pointer, rest);
    }
    String owner =
        pointer == null
            ? object.within(POSTFIX) + "."
            : pointer.text().equals("this") ? "" : pointer.within(POSTFIX) + "->";
    return new Location(
        new Expression(owner + field.name(), POSTFIX, field.type(), object.exact()), null, rest);
  }

  private static Location subscript(Expression base, Expression index, SourceType type, long rest) {
    String text = base.within(POSTFIX) + "[" + index + "]";
    return new Location(
        new Expression(text, POSTFIX, type, base.exact() && index.exact()), null, rest);
  }

  private static Expression number(long value) {
    return Expression.literal(Long.toString(value));
  }

  private static Expression retyped(Expression it, SourceType type) {
    return new Expression(it.text(), it.binding(), type, it.exact());
  }

  private static Expression inexact(Expression it) {
    return new Expression(it.text(), it.binding(), it.type(), false);
  }
}
