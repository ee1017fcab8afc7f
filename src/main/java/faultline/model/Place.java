package faultline.model;

import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A position in the source, each part null where unknown. The file is an absolute path. */
public record Place(@Nullable String file, @Nullable Integer line, @Nullable String function) {
  public static final Place UNKNOWN = new Place(null, null, null);

  private static final Pattern SYSTEM_SOURCE =
      Pattern.compile(
          "^/usr/(local/)?(include|lib)/|/include/c\\+\\+/|/lib/clang/|(^|/)(compiler-rt|libsanitizer"
              + "|faultline-runtime|sysdeps|libstdc\\+\\+-v3)/");

  /** Whether its file is a system header, or part of a compiler's or faultline's runtime. */
  public boolean isInSystemSource() {
    return file != null && SYSTEM_SOURCE.matcher(file).find();
  }

  /** Whether it is a line that the program's maintainer can change. */
  public boolean isOwnLine() {
    return file != null && line != null && !isInSystemSource();
  }

  public boolean sameLine(Place other) {
    return line != null && line.equals(other.line) && Objects.equals(file, other.file);
  }

  /** Such as {@code decode.c:59}. */
  public String brief() {
    return file == null
        ? Objects.requireNonNullElse(function, "an unknown place")
        : file.substring(file.lastIndexOf('/') + 1) + (line == null ? "" : ":" + line);
  }
}
