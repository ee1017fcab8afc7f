package faultline.program;

/** A procedure or a global, as one unit defines or declares it. See {@link Code#definition}. */
public sealed interface Symbol permits Procedure, Global {
  /** As the linker knows it, so mangled in C++. */
  String name();

  boolean isDefined();

  /** Whether other units cannot see it, as with C's {@code static}. */
  boolean isLocal();
}
