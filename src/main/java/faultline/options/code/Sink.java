package faultline.options.code;

import java.util.Optional;
import java.util.regex.Pattern;

/** A library function whose use of a string shows what the string is meant to be. */
public sealed interface Sink {
  /** Reads a number from its first argument. */
  record Converter(boolean real) implements Sink {}

  /**
   * Compares its first two arguments, or as many bytes of them as a third one says.
   *
   * @param raw whether it goes on past a zero byte
   */
  record Comparer(boolean bounded, boolean ignoresCase, boolean raw) implements Sink {}

  /**
   * Opens a file.
   *
   * @param path the number of the argument that names it; the next one is the mode
   */
  record Opener(int path, Mode mode, boolean takesCxxString) implements Sink {
    Opener(int path, Mode mode) {
      this(path, mode, false);
    }
  }

  /** How an opener is told whether to write. */
  enum Mode {
    /** As fopen is. */
    LETTERS,
    /** As open is. */
    FLAGS,
    /** By a std::ios_base::openmode. */
    STREAM,
    READING,
    WRITING;

    private static final int ACCESS_BITS = 3;
    private static final int OUT_OR_APPEND = 0x11;

    /** The mode argument is given both as a number and as the text that it may point to. */
    public boolean writes(long number, String text) {
      return switch (this) {
        case LETTERS -> text.startsWith("w") || text.startsWith("a");
        case FLAGS -> (number & ACCESS_BITS) != 0;
        case STREAM -> (number & OUT_OR_APPEND) != 0;
        case READING -> false;
        case WRITING -> true;
      };
    }
  }

  /** The constructor or open() of a C++ file stream that takes a path. */
  Pattern FILE_STREAM =
      Pattern.compile(
          "_ZNSt1\\dbasic_([io]?fstream|filebuf)Ic.*(C[12]|4open)E(PKc|RKNSt7__cxx11).*");

  static Optional<Sink> named(String name) {
    return Optional.ofNullable(
        switch (LibraryNames.plain(name)) {
          case "atoi",
              "atol",
              "atoll",
              "strtol",
              "strtoll",
              "strtoul",
              "strtoull",
              "strtoimax",
              "strtoumax",
              "strtonum" ->
              new Converter(false);
          case "atof", "strtod", "strtof", "strtold" -> new Converter(true);
          case "strcmp", "strcoll" -> new Comparer(false, false, false);
          case "strcasecmp" -> new Comparer(false, true, false);
          case "strncmp" -> new Comparer(true, false, false);
          case "memcmp", "bcmp" -> new Comparer(true, false, true);
          case "strncasecmp" -> new Comparer(true, true, false);
          case "fopen", "freopen", "gzopen" -> new Opener(0, Mode.LETTERS);
          case "open" -> new Opener(0, Mode.FLAGS);
          case "openat" -> new Opener(1, Mode.FLAGS);
          case "opendir" -> new Opener(0, Mode.READING);
          case "creat" -> new Opener(0, Mode.WRITING);
          default -> FILE_STREAM.matcher(name).matches() ? stream(name) : null;
        });
  }

  private static Opener stream(String name) {
    boolean in = name.contains("basic_ifstream");
    return new Opener(
        1,
        in ? Mode.READING : name.contains("basic_ofstream") ? Mode.WRITING : Mode.STREAM,
        !name.contains("EPKc"));
  }
}
