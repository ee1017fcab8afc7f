package faultline.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Optional;

/** An operand, or a global's first content, that is known before the program runs. */
public sealed interface Constant extends Operand {
  @Override
  default Shape shape() {
    return switch (this) {
      case Int(_, int bits) -> new Shape(Shape.Sort.INTEGER, bits);
      case Address _, Zero _ -> Shape.POINTER;
      case Bytes _, Aggregate _, Opaque _ -> Shape.OTHER;
    };
  }

  /** An integer, widened with its sign; a truth value is 0 or 1. */
  record Int(long value, int bits) implements Constant {}

  /** A null pointer, or a structure or array of zeros. */
  record Zero() implements Constant {}

  /** A pointer to a procedure or into a global. */
  record Address(Symbol symbol, long offset) implements Constant {
    /** The C string that it points to, if that never changes. One character for each byte. */
    public Optional<String> text() {
      if (symbol instanceof Global global && global.isReadOnly()) {
        if (global.initialiser() instanceof Bytes(String bytes)
            && offset >= 0
            && offset < bytes.length()) {
          int end = bytes.indexOf(0, (int) offset);
          return Optional.of(bytes.substring((int) offset, end < 0 ? bytes.length() : end));
        }
        return global.initialiser() instanceof Zero ? Optional.of("") : Optional.empty();
      }
      return Optional.empty();
    }
  }

  /** An array of bytes, one character for each. */
  record Bytes(String bytes) implements Constant {
    Bytes(byte[] bytes) {
      this(new String(bytes, ISO_8859_1));
    }
  }

  /** A structure or an array. */
  record Aggregate(List<Element> elements) implements Constant {}

  /** One part of an aggregate, {@code offset} bytes from its start. */
  record Element(long offset, Constant value) {}

  /** Anything else: a floating-point number, inline assembly, an undefined value. */
  record Opaque() implements Constant {}
}
