package faultline.toolchain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Decides which of a recorded link's options a variant keeps. The shim has put them in one
 * spelling: each word for the linker is {@code -Wl,WORD}, and the driver's options are joined to
 * their values.
 */
final class LinkOptions {
  private static final String FOR_LINKER = "-Wl,";

  /** Most of the driver's options are about compiling, so those that count are listed. */
  private static final Pattern KEPT_FOR_DRIVER =
      Pattern.compile(
          "/.*|-[lLBu].+|--?shared|-pthreads?|-rdynamic|-(no-)?pie|-m(32|64)|-fopenmp.*"
              + "|--?(fuse-ld|ld-path|stdlib|rtlib|unwindlib|sysroot|target|gcc-toolchain)=.*");

  /** With {@code -nostdlib}, libtool names these itself. The driver adds them again. */
  private static final Pattern START_FILE = Pattern.compile(".*/S?crt\\w+\\.o|-lc");

  /**
   * Most of the linker's options count, so those that do harm are listed: they strip or merge what
   * reports need, hide or forbid the sanitizer's symbols, or write into the build tree.
   */
  private static final Pattern DROPPED_FOR_LINKER =
      Pattern.compile(
          "-[sSxtM]|-z(defs|text)|--?(strip-all|strip-debug|discard-all|no-undefined|static"
              + "|no-allow-shlib-undefined|fatal-warnings|warn-common|print-.*|trace|verbose|cref)");

  private static final Pattern DROPPED_WITH_VALUE =
      Pattern.compile(
          "-h|--?(soname|Map|dependency-file|out-implib|exclude-libs|retain-symbols-file|icf"
              + "|unresolved-symbols|plugin|plugin-opt)");

  private static final Set<String> STATIC = Set.of("-static", "--static");

  private LinkOptions() {}

  static List<String> forReplay(List<String> words) {
    List<String> kept = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (word.startsWith(FOR_LINKER)) {
        kept.addAll(linkerOption(word.substring(FOR_LINKER.length()), rest));
      } else if (STATIC.contains(word)) {
        kept.add("-no-pie"); // Sanitizers need a dynamic link, and the code may not be movable.
      } else if (KEPT_FOR_DRIVER.matcher(word).matches() && !START_FILE.matcher(word).matches()) {
        kept.add(word);
      }
    }
    return kept;
  }

  private static List<String> linkerOption(String word, Iterator<String> rest) {
    String option = word.equals("-z") ? word + value(rest) : word;
    String name = option.split("=", 2)[0];
    if (DROPPED_WITH_VALUE.matcher(name).matches()) {
      if (name.equals(option)) {
        value(rest);
      }
      return List.of();
    }
    return DROPPED_FOR_LINKER.matcher(option).matches() ? List.of() : toLinker(option);
  }

  private static String value(Iterator<String> rest) {
    return rest.hasNext() ? rest.next().replaceFirst(FOR_LINKER, "") : "";
  }

  /** Passes words through the driver. Unlike {@code -Wl,} this keeps a comma in a path. */
  static List<String> toLinker(String... words) {
    return Arrays.stream(words).flatMap(word -> Stream.of("-Xlinker", word)).toList();
  }
}
