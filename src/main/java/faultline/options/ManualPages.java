package faultline.options;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import faultline.toolchain.Program;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Finds a program's manual page in its source tree. */
final class ManualPages {
  /** A page, or the source that one is made from. */
  private static final String SUFFIX = "\\.([168]|man|pod|rst|adoc)(\\.(in|md|txt|prebuilt|gz))?";

  private static final int DEEPEST = 4;
  private static final int LONGEST_PAGE = 1 << 20;

  /** In roff: a change of font, or an escape that prints nothing. */
  private static final Pattern INVISIBLE = Pattern.compile("\\\\(f(\\(..|\\[\\w*]|.)|[&%^|/,:])");

  private ManualPages() {}

  /** The plain text of all that are named after the program; empty if there is none. */
  static String of(Program program) throws IOException {
    // Build systems add such endings to a name that installing takes off again.
    String name = program.executable().soname().replaceFirst("^lt-|-(new|static)$", "");
    Pattern page = Pattern.compile(Pattern.quote(name) + SUFFIX);
    SortedSet<Path> files = new TreeSet<>();
    Files.walkFileTree(
        program.sourceRoot(),
        Set.of(),
        DEEPEST,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && page.matcher("" + file.getFileName()).matches()) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            return FileVisitResult.CONTINUE;
          }
        });
    return String.join("\n", files.stream().map(ManualPages::read).toList());
  }

  private static String read(Path file) {
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
      String roff = new String(in.readNBytes(LONGEST_PAGE), ISO_8859_1);
      return INVISIBLE
          .matcher(roff)
          .replaceAll("")
          .replaceAll("\\\\(-|\\(hy|\\(mi)", "-")
          .replaceAll("\\bFl ", "-"); // As mdoc marks a flag.
    } catch (IOException _) {
      return ""; // A page that cannot be read documents nothing.
    }
  }
}
