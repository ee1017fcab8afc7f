package faultline.toolchain;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * One record that the shim left in a linked file; {@code docs/building.md} lists the kinds. It is
 * stored as an ELF note of NUL-terminated fields, followed by a second note if it carries a file.
 */
record Note(String kind, List<String> fields, ByteBuffer file) {
  private static final String SECTION = ".note.faultline";
  private static final int DESCRIPTION_SIZE = 4;
  private static final int TYPE = 8;
  private static final int HEADER_AND_NAME_BYTES = 24;
  private static final int TYPE_FIELDS = 1;
  private static final ByteBuffer NO_FILE = ByteBuffer.allocate(0);

  /** All records, in link order. */
  static List<Note> readAll(Elf elf) {
    ByteBuffer section = elf.section(SECTION);
    List<Note> notes = new ArrayList<>();
    int at = 0;
    while (at < section.limit()) {
      int size = section.getInt(at + DESCRIPTION_SIZE);
      ByteBuffer description = section.slice(at + HEADER_AND_NAME_BYTES, size);
      if (section.getInt(at + TYPE) == TYPE_FIELDS) {
        List<String> words = List.of(Elf.text(description.slice(0, size - 1)).split("\0", -1));
        notes.add(new Note(words.getFirst(), words.subList(1, words.size()), NO_FILE));
      } else {
        Note owner = notes.remove(notes.size() - 1);
        notes.add(new Note(owner.kind, owner.fields, description));
      }
      at += HEADER_AND_NAME_BYTES + ((size + 3) & ~3);
    }
    return notes;
  }

  String field(int index) {
    return fields.get(index);
  }

  List<String> fieldsFrom(int index) {
    return fields.subList(index, fields.size());
  }
}
