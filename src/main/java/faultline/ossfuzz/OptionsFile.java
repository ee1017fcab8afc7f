package faultline.ossfuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import faultline.model.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code NAME.options}: an INI file with a section for libFuzzer and one for each sanitizer. */
final class OptionsFile {
  private static final Pattern SECTION = Pattern.compile("\\[\\s*(\\w+)\\s*]");
  private static final Pattern SETTING = Pattern.compile("([\\w-]+)\\s*[=:]\\s*([\"']?)(.*)\\2");
  private static final Pattern COMMENT = Pattern.compile("(^|\\s)[#;].*");
  private static final int LARGEST = 1 << 16;

  private record Setting(String section, String key, String value, int line) {}

  private final Path file;
  private final List<Setting> unused = new ArrayList<>();

  /** One that does not exist has no settings. */
  OptionsFile(Path file) throws IOException {
    this.file = file;
    if (!Files.isRegularFile(file)) {
      return;
    }
    if (Files.size(file) > LARGEST) {
      throw new UserError(file + " is over 64 KB, too large for a harness's options. Move it.");
    }
    String text =
        new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "").replaceAll("\\h", " ");
    String section = "";
    int number = 0;
    for (String typed : text.lines().toList()) {
      number++;
      String line = COMMENT.matcher(typed).replaceFirst("").strip();
      Matcher heading = SECTION.matcher(line);
      Matcher setting = SETTING.matcher(line);
      if (heading.matches()) {
        section = heading.group(1).toLowerCase(Locale.ROOT);
      } else if (setting.matches() && !section.isEmpty()) {
        String key = setting.group(1).toLowerCase(Locale.ROOT);
        unused.add(new Setting(section, key, setting.group(3), number));
      } else if (!line.isEmpty()) {
        throw error(number, "expected a heading such as [libfuzzer], and below it KEY = VALUE");
      }
    }
  }

  /** A file beside this one. */
  Optional<Path> path(String key) {
    return take(key)
        .map(setting -> {
          Path path = file.resolveSibling(setting.value.replaceAll("\\p{Cntrl}", "?"));
          if (!Files.isRegularFile(path)) {
            throw error(setting.line, "there is no file " + path);
          }
          return path;
        });
  }

  /** Empty for 0 too, by which libFuzzer means no limit. */
  OptionalInt limit(String key) {
    return take(key).stream()
        .mapToInt(setting -> {
          if (!setting.value.matches("\\d{1,9}")) {
            throw error(setting.line, key + " takes a whole number");
          }
          return Integer.parseInt(setting.value);
        })
        .filter(value -> value > 0)
        .findFirst();
  }

  /** The settings that nobody has asked for, which shows a misspelt one. */
  List<String> unused() {
    return unused.stream().map(it -> "%s (line %d)".formatted(it.key, it.line)).toList();
  }

  private Optional<Setting> take(String key) {
    List<Setting> found =
        unused.stream().filter(it -> it.section.equals("libfuzzer") && it.key.equals(key)).toList();
    unused.removeAll(found);
    return found.reversed().stream().findFirst();
  }

  private UserError error(int line, String what) {
    return new UserError("%s, line %d: %s.".formatted(file, line, what));
  }
}
