package faultline.report;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** C and C++ source with its syntax coloured. One instance follows comments from line to line. */
final class Listing {
  private static final Set<String> KEYWORDS =
      Set.of(
          """
          auto bool break case catch char class const constexpr continue default delete do double
          else enum extern false float for goto if inline int long namespace new NULL nullptr
          operator private protected public register return short signed sizeof static struct
          switch template this throw true try typedef typename union unsigned using virtual void
          volatile while\
          """
              .split("\\s"));

  /** A string or comment that is not closed ends with the line. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<comment>//.*|/\\*.*?(?:\\*/|(?<open>$)))"
              + "|(?<string>\"(?:[^\"\\\\]++|\\\\.)*+\"?|'(?:[^'\\\\]++|\\\\.)++')"
              + "|(?<number>\\d[\\w.]*)"
              + "|(?<word>^\\s*#\\s*\\w+|\\w+)",
          Pattern.DOTALL);

  private boolean inComment;

  private Listing(boolean inComment) {
    this.inComment = inComment;
  }

  /** One line, taken out of its file. */
  static Html line(String text) {
    return startingWith(List.of(text)).next(text);
  }

  /**
   * Numbered lines.
   *
   * @param style gives each line's class
   * @param after gives what follows each line
   */
  static Html of(
      SortedMap<Integer, String> lines, IntFunction<String> style, IntFunction<Html> after) {
    Listing listing = startingWith(List.copyOf(lines.values()));
    StringBuilder rows = new StringBuilder();
    for (Map.Entry<Integer, String> line : lines.entrySet()) {
      int number = line.getKey();
      Html code = listing.next(line.getValue());
      rows.append(
          Html.of(
                  "<div class=\"{}\" data-n=\"{}\">{}</div>{}",
                  style.apply(number),
                  number,
                  code,
                  after.apply(number))
              .markup());
    }
    return Html.of(
        "<div class=\"listing\" tabindex=\"0\"><div>{}</div></div>", new Html(rows.toString()));
  }

  /** An excerpt starts inside a comment if one ends before any begins. */
  private static Listing startingWith(List<String> lines) {
    String text = String.join("\n", lines);
    int end = text.indexOf("*/");
    return new Listing(end >= 0 && !text.substring(0, end + 1).matches("(?s).*(/\\*|//|\").*"));
  }

  private Html next(String line) {
    StringBuilder out = new StringBuilder();
    int done = 0;
    if (inComment) {
      int end = line.indexOf("*/");
      inComment = end < 0;
      done = inComment ? line.length() : end + 2;
      out.append(span("c", line.substring(0, done)));
    }
    Matcher token = TOKEN.matcher(line).region(done, line.length());
    while (token.find()) {
      String style = styleOf(token);
      if (!style.isEmpty()) {
        out.append(Html.text(line.substring(done, token.start())).markup());
        out.append(span(style, token.group()));
        done = token.end();
        inComment = token.group("open") != null;
      }
    }
    return new Html(out.append(Html.text(line.substring(done)).markup()).toString());
  }

  private static String styleOf(Matcher token) {
    String word = token.group("word");
    if (word != null) {
      return KEYWORDS.contains(word) || word.contains("#") ? "k" : "";
    }
    return token.group("comment") != null ? "c" : token.group("string") != null ? "s" : "n";
  }

  private static String span(String style, String text) {
    return Html.of("<i class=\"{}\">{}</i>", style, text).markup();
  }
}
