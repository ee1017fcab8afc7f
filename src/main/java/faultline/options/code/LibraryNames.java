package faultline.options.code;

import java.util.regex.Pattern;

/** Recognises library functions by their names. */
public final class LibraryNames {
  /** What glibc's headers and gnulib add to a function's name. */
  private static final Pattern DECORATION =
      Pattern.compile("^(\1|rpl_|__isoc\\d\\d_|_IO_)+|(_unlocked|(?<=open|creat)64)$");

  /** The mangled forms of std:: and __gnu_cxx::. */
  private static final Pattern STANDARD = Pattern.compile("_ZZ?N?K?(S[tabsiod]|9__gnu_cxx)");

  private LibraryNames() {}

  /** The name that the source calls it by. */
  public static String plain(String name) {
    return DECORATION.matcher(name).replaceAll("");
  }

  /** Whether it belongs to the C++ library, whose templates every program has a copy of. */
  public static boolean isStandardCxx(String name) {
    return name.startsWith("_Z") && STANDARD.matcher(name).lookingAt();
  }
}
