package faultline.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import faultline.model.UserError;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sections of a 64-bit little-endian ELF file, mapped rather than read. */
final class Elf {
  static final long DT_NEEDED = 1;
  static final long DT_SONAME = 14;

  private static final int MAGIC = 0x464c457f;
  private static final short CLASS64_LITTLE_ENDIAN = 0x0102;
  private static final int HEADER_BYTES = 64;
  private static final int E_CLASS = 4;
  private static final int E_SHOFF = 0x28;
  private static final int E_SHNUM = 0x3c;
  private static final int E_SHSTRNDX = 0x3e;
  private static final int SECTION_HEADER_BYTES = 64;
  private static final int SH_OFFSET = 0x18;
  private static final int SH_SIZE = 0x20;
  private static final int DYNAMIC_ENTRY_BYTES = 16;

  private final ByteBuffer content;
  private final Map<String, Integer> sectionHeaders = new HashMap<>();

  private Elf(ByteBuffer content) {
    this.content = content;
    int table = (int) content.getLong(E_SHOFF);
    int count = content.getChar(E_SHNUM);
    if (count > 0) {
      ByteBuffer names = sectionAt(table + content.getChar(E_SHSTRNDX) * SECTION_HEADER_BYTES);
      for (int i = 0; i < count; i++) {
        int header = table + i * SECTION_HEADER_BYTES;
        sectionHeaders.put(string(names, content.getInt(header)), header);
      }
    }
  }

  /**
   * Maps {@code file}, or returns nothing if it is of another kind. Reading a damaged file throws
   * {@link IndexOutOfBoundsException}.
   */
  static Optional<Elf> map(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.size() > Integer.MAX_VALUE) {
        throw new UserError(file + " is over 2 GB. Shrink it with: strip --strip-debug " + file);
      }
      ByteBuffer content =
          channel
              .map(FileChannel.MapMode.READ_ONLY, 0, channel.size())
              .order(ByteOrder.LITTLE_ENDIAN);
      return content.limit() >= HEADER_BYTES
              && content.getInt(0) == MAGIC
              && content.getShort(E_CLASS) == CLASS64_LITTLE_ENDIAN
          ? Optional.of(new Elf(content))
          : Optional.empty();
    }
  }

  /** The section's content; empty if there is no such section. */
  ByteBuffer section(String name) {
    Integer header = sectionHeaders.get(name);
    return header == null ? ByteBuffer.allocate(0) : sectionAt(header);
  }

  /** The strings that the dynamic section gives for {@code tag}. */
  List<String> dynamic(long tag) {
    ByteBuffer entries = section(".dynamic");
    List<String> values = new ArrayList<>();
    for (int at = 0; at < entries.limit(); at += DYNAMIC_ENTRY_BYTES) {
      if (entries.getLong(at) == tag) {
        values.add(string(section(".dynstr"), (int) entries.getLong(at + Long.BYTES)));
      }
    }
    return values;
  }

  private ByteBuffer sectionAt(int header) {
    return content
        .slice((int) content.getLong(header + SH_OFFSET), (int) content.getLong(header + SH_SIZE))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private static String string(ByteBuffer table, int start) {
    int end = start;
    while (table.get(end) != 0) {
      end++;
    }
    return text(table.slice(start, end - start));
  }

  static String text(ByteBuffer bytes) {
    byte[] copy = new byte[bytes.limit()];
    bytes.get(0, copy);
    return new String(copy, UTF_8);
  }
}
