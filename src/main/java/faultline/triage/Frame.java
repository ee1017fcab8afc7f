package faultline.triage;

import faultline.model.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One line of a stack.
 *
 * @param code the executable or library and the position in it, as far as they are known
 */
record Frame(Place place, String code) {
  private static final Pattern SYSTEM_CODE =
      Pattern.compile(
          "/(ld-linux[^/]*|lib(c|m|dl|pthread|gcc_s|stdc\\+\\+|c\\+\\+(abi)?|[almt]san|ubsan))\\.so");
  private static final Pattern FOREIGN_FUNCTION =
      Pattern.compile(
          "^(_*(faultline|interceptor|[almt]san|ubsan|sanitizer|libc|GI)(_|::)|fuzzer::|_start$"
              + "|operator (new|delete))");

  static Frame of(@Nullable String function, @Nullable String file, int line, String code) {
    return new Frame(
        new Place(
            file == null ? null : Path.of(file).normalize().toString(),
            line > 0 ? line : null,
            function == null ? null : withoutParameters(function)),
        code);
  }

  /** The frames in the project's own source or, if it has no debug information, its own code. */
  static List<Frame> ofProject(List<Frame> stack) {
    List<Frame> own = stack.stream().filter(frame -> !frame.isForeign()).toList();
    List<Frame> inSource = own.stream().filter(frame -> frame.place.file() != null).toList();
    return inSource.isEmpty() ? own : inSource;
  }

  private boolean isForeign() {
    return matches(SYSTEM_CODE, code)
        || place.isInSystemSource()
        || matches(FOREIGN_FUNCTION, place.function());
  }

  private static boolean matches(Pattern pattern, @Nullable String text) {
    return text != null && pattern.matcher(text).find();
  }

  /** The function, or what stands for it; the same wherever the project was built. */
  String routine() {
    return place.function() != null ? place.function() : lastName(code);
  }

  /** The line, or what stands for it; the same wherever the project was built. */
  String position() {
    return place.file() != null ? lastName(place.file()) + ":" + place.line() : lastName(code);
  }

  /** As a sanitizer would print it. */
  String describe() {
    String where = place.file() == null ? "(" + code + ")" : place.file();
    return (place.function() == null ? "" : place.function() + " ")
        + (place.line() == null ? where : where + ":" + place.line());
  }

  private static String lastName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** {@code Reader::next(int (*)()) const} becomes {@code Reader::next}. */
  private static String withoutParameters(String function) {
    int end = function.lastIndexOf(')');
    if (end < 0 || function.indexOf("::", end) >= 0) {
      return function;
    }
    for (int i = end, depth = 0; i > 0; i--) {
      depth += function.charAt(i) == ')' ? 1 : function.charAt(i) == '(' ? -1 : 0;
      if (depth == 0) {
        return function.substring(0, i);
      }
    }
    return function;
  }
}
