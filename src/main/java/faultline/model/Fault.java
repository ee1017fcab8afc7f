package faultline.model;

import java.util.List;

/**
 * What a fresh process showed on one input.
 *
 * @param group equal for faults that are taken for the same bug, on any machine; a finding's id
 * @param place the first frame in the project's own source; for a leak, the allocation
 * @param stack the project's frames, innermost first
 * @param detail one line, such as "write of 4 bytes, 0 bytes after a 16-byte block"; may be empty
 * @param report the sanitizer's or debugger's whole report, with source positions
 */
public record Fault(
    String group,
    Kind kind,
    Access access,
    Place place,
    List<Place> stack,
    String detail,
    String report) {
  /** A member of a null structure, or an element of a null array: Linux maps nothing this low. */
  public static final long NULL_AREA = 64 << 10;

  /** What the faulting instruction did to memory. */
  public enum Access {
    READ,
    WRITE,
    UNKNOWN
  }

  public Fault {
    stack = List.copyOf(stack);
  }

  public int cwe() {
    return kind.cwe(access);
  }

  public boolean isCrash() {
    return kind.category() == Kind.Category.CRASH;
  }
}
