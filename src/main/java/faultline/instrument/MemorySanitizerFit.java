package faultline.instrument;

import faultline.instrument.Survey.Fact;
import faultline.toolchain.Clang;
import faultline.toolchain.Image;
import faultline.toolchain.Program;
import faultline.toolchain.Unit;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides whether MemorySanitizer can judge a program without false reports. It takes any memory
 * for uninitialised that it did not see written, so every write must come from code with IR or from
 * a libc function that it intercepts.
 */
final class MemorySanitizerFit {
  private static final Pattern LIBC =
      Pattern.compile("(libc|libm|libdl|librt|libpthread|libgcc_s|ld-linux[\\w-]*)\\.so.*");

  /** Functions that it does not intercept, and that write to none of the caller's memory. */
  private static final Pattern ONLY_READS =
      Pattern.compile(
          """
          llvm\\..*|_*(sig)?(set|long)jmp|__assert_fail|atexit|error(_at_line)?|perror|v?(err|warn)x?\
          |(fgetc|getc|fputc|putc|fputs|fwrite|fflush|feof|ferror|clearerr|fileno)(_unlocked)?\
          |ungetc|rewind|f(seek|tell)o?(64)?|setv?buf|setlinebuf|__overflow|__uflow|__fpending\
          |(open|openat|creat|fcntl)(64)?|access|unlink|remove|rename|mkdir|rmdir|chmod|l?chown|chdir|fnmatch|dirname|__xpg_basename|basename|dlsym|futimens|utimensat\
          |utimes?|symlink|link|closedir|system|exec[lv]p?e?|getopt|ato(i|l|ll|f)|strcoll\
          |(d?c?n?gettext)|bindtextdomain|textdomain|setlocale|nl_langinfo|unsetenv|LLVMFuzzer\\w+\
          """);

  private MemorySanitizerFit() {}

  /** What stands in the way, if anything does, judging by how the program was linked. */
  static Optional<String> obstacleInLink(Program program) {
    List<String> own = program.libraries().stream().map(Image::soname).toList();
    for (Image image : program.images()) {
      if (image.hasCodeWithoutIr()) {
        return Optional.of(image.soname() + " has code without IR");
      }
      if (image.units().stream().anyMatch(Unit::cxx)) {
        return Optional.of("the C++ library has no IR");
      }
      for (String library : image.needed()) {
        if (!own.contains(library) && !LIBC.matcher(library).matches()) {
          return Optional.of(library + " has no IR");
        }
      }
    }
    return Optional.empty();
  }

  /** The same, judging by its code. */
  static Optional<String> obstacleInCode(Survey survey, Clang clang) throws IOException {
    if (!survey.subjects(Fact.ASSEMBLY).isEmpty()) {
      return Optional.of("it has inline assembly");
    }
    Set<String> seen = new HashSet<>(survey.subjects(Fact.DEFINES));
    seen.addAll(StandIns.EVERYWHERE);
    seen.addAll(clang.runtimeSymbols("msan"));
    return survey.subjects(Fact.IMPORTS).stream()
        .filter(name -> !seen.contains(name) && !ONLY_READS.matcher(name).matches())
        .filter(name -> !StandIns.isSanitizerInterface(name))
        .findFirst()
        .map(name -> "MemorySanitizer cannot see what " + name + " writes");
  }
}
