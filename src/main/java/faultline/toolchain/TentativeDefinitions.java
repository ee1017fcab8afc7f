package faultline.toolchain;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Merges the variables that old C defines in several files, by {@code int count;} in a header.
 *
 * <p>{@code -fcommon} has the linker do that, but AddressSanitizer does not guard common symbols.
 * So the IR has ordinary definitions, and when they collide all but one are made weak. The one that
 * stays is the linker's choice too: the initialised one, else the largest.
 */
final class TentativeDefinitions {
  /** A line of {@code llvm-nm --portability --print-file-name}, for a variable. */
  private static final Pattern VARIABLE =
      Pattern.compile("(?m)^(.+): (\\S+) ([BDR]) \\p{XDigit}+ (\\p{XDigit}+)$");

  /** Sharing this marker would have the sanitizer report a breach of the one-definition rule. */
  private static final String ODR_MARKER = "__odr_asan";

  private record Definition(Path object, String symbol, boolean initialised, long size) {}

  private TentativeDefinitions() {}

  /** Returns {@code objects}, with an altered copy in place of each one that has to give way. */
  static List<Path> merge(Clang clang, List<Path> objects, Scratch scratch) throws IOException {
    if (objects.size() < 2) {
      return objects;
    }
    Map<Path, List<String>> edits = new HashMap<>();
    for (List<Definition> rivals : definitions(clang, objects).values()) {
      Definition winner =
          Collections.max(
              rivals, comparing(Definition::initialised).thenComparingLong(Definition::size));
      for (Definition rival : rivals) {
        if (!rival.equals(winner)) {
          String edit = rival.symbol.startsWith(ODR_MARKER) ? "localize" : "weaken";
          edits
              .computeIfAbsent(rival.object, _ -> new ArrayList<>())
              .add("--" + edit + "-symbol=" + rival.symbol);
        }
      }
    }
    List<Path> merged = new ArrayList<>(objects);
    for (var edit : edits.entrySet()) {
      Path copy = scratch.newFile();
      List<String> arguments = new ArrayList<>(edit.getValue());
      // The sanitizer puts each variable in a group, of which the linker would keep the first.
      arguments.add("--remove-section=.group");
      arguments.addAll(List.of(edit.getKey().toString(), copy.toString()));
      Tools.run(clang.tool("llvm-objcopy"), arguments);
      Collections.replaceAll(merged, edit.getKey(), copy);
    }
    return merged;
  }

  private static Map<String, List<Definition>> definitions(Clang clang, List<Path> objects)
      throws IOException {
    List<String> arguments = new ArrayList<>(List.of("--portability", "--print-file-name"));
    objects.forEach(object -> arguments.add(object.toString()));
    return VARIABLE
        .matcher(Tools.run(clang.tool("llvm-nm"), arguments))
        .results()
        .map(line ->
            new Definition(
                Path.of(line.group(1)),
                line.group(2),
                line.group(3).equals("D"),
                Long.parseLong(line.group(4), 16)))
        .collect(groupingBy(Definition::symbol));
  }
}
