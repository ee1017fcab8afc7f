package faultline.options.code;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options that a help text or a manual page names. */
public final class Mentions {
  private static final Pattern NAME =
      Pattern.compile(
          "(?<![\\w-])(--?|\\+)(\\[no-?])?(\\w[\\w.-]*\\w|[\\w?#@$%^/:+*])(\\[[\\w-]+])?");

  /** As in {@code usage: ls [-alF]}. */
  private static final Pattern CLUSTER = Pattern.compile("\\[ ?-([\\w#?]{2,}) ?]");

  private static final Pattern WORD = Pattern.compile("\\w[\\w-]*");

  private final Set<String> names = new LinkedHashSet<>();
  private final Set<String> implied = new LinkedHashSet<>();

  public Mentions(String text) {
    for (Matcher name = NAME.matcher(text); name.find(); ) {
      String dashes = name.group(1);
      names.add(dashes + name.group(3));
      if (name.group(2) != null) {
        names.add(dashes + unbracketed(name.group(2)) + name.group(3));
      }
      if (name.group(4) != null) { // -q[uality]
        implied.add(dashes + name.group(3) + unbracketed(name.group(4)));
      }
      if (dashes.equals("-") && name.group(3).matches(".[A-Z]+")) { // -oFILE
        implied.add(dashes + name.group(3).charAt(0));
      }
    }
    for (Matcher cluster = CLUSTER.matcher(text); cluster.find(); ) {
      cluster.group(1).chars().forEach(letter -> implied.add("-" + (char) letter));
    }
    WORD.matcher(text).results().forEach(word -> implied.add(word.group()));
  }

  /** Those that are written out, with their dashes. */
  public Set<String> names() {
    return names;
  }

  public boolean include(String name) {
    return names.contains(name) || implied.contains(name);
  }

  private static String unbracketed(String text) {
    return text.substring(1, text.length() - 1);
  }
}
