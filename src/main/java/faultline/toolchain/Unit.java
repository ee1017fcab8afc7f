package faultline.toolchain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One compiled source file and its IR: the front end's output for AddressSanitizer, with debug
 * information, before any pass.
 *
 * @param folder where the compiler ran
 * @param command compiles this source alone, from {@code folder}
 * @param hash of the bitcode
 * @param bitcode direct and read-only, a slice of the mapped file
 */
public record Unit(
    Path source, Path folder, List<String> command, boolean cxx, String hash, ByteBuffer bitcode) {
  private static final Pattern CODEGEN_FLAG =
      Pattern.compile(
          "-f(no-)?(pic|PIC|pie|PIE|function-sections|data-sections|integrated-as|emulated-tls)"
              + "|-m.*|-Wa,.*|--target=.*");

  static Unit of(Note note) {
    return new Unit(
        Path.of(note.field(3)).normalize(),
        Path.of(note.field(2)),
        note.fieldsFrom(5),
        note.field(4).startsWith("c++"),
        note.field(0),
        note.file());
  }

  /** The flags of the command that still matter when the IR is compiled. */
  public List<String> codegenFlags() {
    List<String> flags = new ArrayList<>();
    for (var words = command.iterator(); words.hasNext(); ) {
      String word = words.next();
      switch (word) {
        case "-Xassembler", "-target" -> flags.addAll(List.of(word, words.next()));
        case "-Xclang", "-Xlinker", "-Xpreprocessor", "-mllvm" -> words.next();
        default -> {
          if (CODEGEN_FLAG.matcher(word).matches()) {
            flags.add(word);
          }
        }
      }
    }
    return flags;
  }

  /** Whether it defines or uses a symbol of this name, or holds such a text by chance. */
  public boolean mentions(String symbol) {
    return ISO_8859_1.decode(bitcode.duplicate()).toString().contains(symbol);
  }

  /** Whether this is the {@code main} that the shim gives a libFuzzer harness. */
  public boolean isHarnessMain() {
    return source.endsWith(Shim.HARNESS);
  }
}
