package faultline.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import faultline.model.UserError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the dictionaries of AFL++ and libFuzzer; docs/afl.md describes them. */
public final class DictionaryFile {
  static final int LONGEST_TOKEN = 4096;
  static final int MOST_TOKENS = 100_000;
  static final int LARGEST_FILE = 16 << 20;

  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
  private static final Pattern WITH_LEVEL = Pattern.compile("(.+)@(\\d{1,9})");
  private static final Pattern LABEL_LEVEL = Pattern.compile("@(\\d{1,9})[\\s=]*+$");
  private static final Pattern END_OF_LINE = Pattern.compile("$|\\s++#");

  private DictionaryFile() {}

  /** The tokens of what {@code -x} names: a file, {@code FILE@LEVEL} or a folder. */
  public static List<byte[]> named(String typed) throws IOException {
    Matcher withLevel = WITH_LEVEL.matcher(typed);
    return withLevel.matches() && !Files.exists(Path.of(typed))
        ? read(Path.of(withLevel.group(1)), Integer.parseInt(withLevel.group(2)))
        : read(Path.of(typed), 0);
  }

  /** The tokens up to {@code level} in a file, or in a folder each file's content. */
  public static List<byte[]> read(Path path, int level) throws IOException {
    if (!Files.exists(path)) {
      throw new UserError("the dictionary %s does not exist. Correct -x.".formatted(path));
    }
    return Files.isDirectory(path)
        ? inFolder(path)
        : parse(path.toString(), contentOf(path, LARGEST_FILE, "a dictionary"), level);
  }

  private static List<byte[]> inFolder(Path folder) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files =
          all.filter(it -> Files.isRegularFile(it) && !("" + it.getFileName()).startsWith("."))
              .limit(MOST_TOKENS + 1)
              .sorted()
              .toList();
    }
    requireFew(files.size(), folder.toString());
    List<byte[]> tokens = new ArrayList<>();
    for (Path file : files) {
      tokens.add(contentOf(file, LONGEST_TOKEN, "a token (in a folder, each file is one)"));
    }
    return tokens.stream().filter(token -> token.length > 0).toList();
  }

  /** It may be a pipe, which has no size to ask for. */
  private static byte[] contentOf(Path file, int most, String what) throws IOException {
    try (var stream = Files.newInputStream(file)) {
      byte[] content = stream.readNBytes(most + 1);
      if (content.length > most) {
        throw new UserError(
            "%s is over %d bytes, too long for %s. Correct -x.".formatted(file, most, what));
      }
      return content;
    }
  }

  static List<byte[]> parse(String name, byte[] content, int level) {
    // Tokens are bytes, so nothing is decoded: a character here is a byte of the file.
    List<String> lines = new String(content, ISO_8859_1).lines().toList();
    List<byte[]> tokens = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Line line = new Line(name, i + 1, withoutMark(lines.get(i)).strip());
      if (!line.text.isEmpty() && !line.text.startsWith("#")) {
        byte[] token = line.token();
        if (token.length > 0 && line.level() <= level) {
          tokens.add(token);
          requireFew(tokens.size(), name);
        }
      }
    }
    return tokens;
  }

  /** On any line, since dictionaries get joined with cat. */
  private static String withoutMark(String line) {
    return line.startsWith(BYTE_ORDER_MARK) ? line.substring(BYTE_ORDER_MARK.length()) : line;
  }

  private static void requireFew(int tokens, String name) {
    if (tokens > MOST_TOKENS) {
      throw new UserError(
          "the dictionary %s has over %d tokens. Keep the ones that matter."
              .formatted(name, MOST_TOKENS));
    }
  }

  private record Line(String file, int number, String text) {
    int level() {
      Matcher level = LABEL_LEVEL.matcher(text.substring(0, text.indexOf('"')));
      return level.find() ? Integer.parseInt(level.group(1)) : 0;
    }

    /** As in both fuzzers, a quote in the middle of a token needs no backslash. */
    byte[] token() {
      if (text.indexOf('\0') >= 0) {
        throw bad("it has a zero byte. Save the file as UTF-8, and write a zero as \\x00");
      }
      if (text.indexOf('"') < 0) {
        throw bad("it has no token in double quotes. Write \"token\" or name=\"token\"");
      }
      ByteArrayOutputStream token = new ByteArrayOutputStream();
      Matcher end = END_OF_LINE.matcher(text);
      int at = text.indexOf('"') + 1;
      while (at < text.length()) {
        char next = text.charAt(at++);
        if (next == '"' && end.region(at, text.length()).lookingAt()) {
          return token.toByteArray();
        } else if (next == '\\') {
          at = unescape(at, token);
        } else {
          token.write(next);
        }
        if (token.size() > LONGEST_TOKEN) {
          throw bad("the token is over %d bytes. Shorten it".formatted(LONGEST_TOKEN));
        }
      }
      throw bad("it does not end with the token's closing quote. Write one token to a line");
    }

    /** Reads what follows a backslash, and returns where that ends. */
    private int unescape(int at, ByteArrayOutputStream token) {
      if (text.startsWith("\\", at) || text.startsWith("\"", at)) {
        token.write(text.charAt(at));
        return at + 1;
      }
      if (text.startsWith("x", at)
          && at + 2 < text.length()
          && HexFormat.isHexDigit(text.charAt(at + 1))
          && HexFormat.isHexDigit(text.charAt(at + 2))) {
        token.write(HexFormat.fromHexDigits(text, at + 1, at + 3));
        return at + 3;
      }
      throw bad("it has an unknown escape. Use \\\\, \\\" or \\xNN, as in \\x0a for a new line");
    }

    private UserError bad(String reason) {
      return new UserError("%s, line %d: %s.".formatted(file, number, reason));
    }
  }
}
