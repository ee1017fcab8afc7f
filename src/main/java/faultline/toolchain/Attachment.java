package faultline.toolchain;

import java.nio.ByteBuffer;

/** An input of a link that IR cannot replace, and that the linked file therefore carries whole. */
sealed interface Attachment {
  ByteBuffer content();

  /** An object without IR: assembly, or the work of another compiler. */
  record ObjectFile(ByteBuffer content) implements Attachment {}

  /** Those members of an archive that have no IR. */
  record Archive(ByteBuffer content, boolean whole) implements Attachment {}

  /** A version script or the like, and the linker option that takes it. */
  record Script(ByteBuffer content, String option) implements Attachment {}
}
