package faultline.program;

import java.util.List;

/** A type as the source declares it, with typedefs and qualifiers looked through. */
public sealed interface SourceType {
  SourceType UNKNOWN = new Unknown();

  /** In bytes; 0 if unknown. */
  long size();

  /** Void, a function, or a type that the debug information leaves out. */
  record Unknown() implements SourceType {
    @Override
    public long size() {
      return 0;
    }
  }

  /** A number or an enumeration. */
  record Scalar(long size, boolean signed) implements SourceType {}

  /** An array. One of several dimensions is taken as flat. */
  record Array(SourceType element, long size) implements SourceType {}

  /** A structure, class or union. */
  record Struct(String name, long size, List<Field> fields, List<BitField> bitFields)
      implements SourceType {}

  /** A member, {@code offset} bytes in. A base class or an anonymous member has no name. */
  record Field(String name, long offset, SourceType type) {}

  /** A member that starts so many bits in. */
  record BitField(String name, long offset) {}

  /** Not a record, since a structure can point to itself. */
  final class Pointer implements SourceType {
    private final boolean reference;
    SourceType target = UNKNOWN;

    Pointer(boolean reference) {
      this.reference = reference;
    }

    public SourceType target() {
      return target;
    }

    /** Whether it is a C++ reference. */
    public boolean isReference() {
      return reference;
    }

    @Override
    public long size() {
      return Long.BYTES;
    }
  }
}
