package faultline.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import faultline.model.Place;
import faultline.toolchain.Clang;
import faultline.toolchain.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The project's headers that one source file includes, and the flags that they were read with. */
final class Headers {
  private static final Pattern FOLDER_FLAG = Pattern.compile("(-I|-isystem|-iquote|-include)(.*)");
  private static final Pattern MACRO_FLAG = Pattern.compile("(-D|-U|-std=|-stdlib=)(.*)");

  /** How {@code clang -H} lists a header: a dot for each level of nesting. */
  private static final Pattern LISTED = Pattern.compile("(\\.+) (.*)");

  private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/|//[^\\n]*");

  private record Header(Path file, boolean direct) {}

  private final List<Header> headers = new ArrayList<>();

  /** Finds none if the source is gone. */
  Headers(Unit unit, Clang clang) throws IOException {
    List<String> command = new ArrayList<>(List.of(clang.tool("clang").toString(), "-E", "-H"));
    command.addAll(flags(unit));
    command.addAll(List.of("-x", unit.cxx() ? "c++" : "c", unit.source().toString()));
    Process listing =
        new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    for (String line : listing.errorReader().lines().toList()) {
      Matcher listed = LISTED.matcher(line);
      if (listed.matches()) {
        Path file = Path.of(listed.group(2)).normalize();
        if (!new Place(file.toString(), null, null).isInSystemSource() && Files.exists(file)) {
          headers.add(new Header(file, listed.group(1).length() == 1));
        }
      }
    }
  }

  /** Those of the unit's flags that decide what a header says, with absolute paths. */
  static List<String> flags(Unit unit) {
    List<String> flags = new ArrayList<>();
    for (Iterator<String> words = unit.command().iterator(); words.hasNext(); ) {
      String word = words.next();
      Matcher folder = FOLDER_FLAG.matcher(word);
      Matcher macro = MACRO_FLAG.matcher(word);
      if (folder.matches() && !word.startsWith("-include-")) {
        Path path =
            unit.folder().resolve(folder.group(2).isEmpty() ? words.next() : folder.group(2));
        flags.add(folder.group(1) + path.normalize());
      } else if (macro.matches()) {
        flags.add(macro.group(2).isEmpty() ? word + words.next() : word);
      }
    }
    return flags;
  }

  /** The first that names the function before a bracket, outside comments. */
  Optional<Path> declaring(Function function) throws IOException {
    // Old headers wrap the parameters in a macro, as in: int inflate OF((z_streamp strm));
    Pattern declaration =
        Pattern.compile(
            "\\b" + Pattern.quote(function.shortName()) + "\\b[\\s)]*(\\w+\\s*\\()?\\(");
    for (Header header : headers) {
      String text = COMMENT.matcher(Files.readString(header.file, ISO_8859_1)).replaceAll(" ");
      if (declaration.matcher(text).find()) {
        return Optional.of(header.file);
      }
    }
    return Optional.empty();
  }

  /** Those that the source names itself, in its order. */
  List<Path> direct() {
    return headers.stream().filter(Header::direct).map(Header::file).distinct().toList();
  }
}
