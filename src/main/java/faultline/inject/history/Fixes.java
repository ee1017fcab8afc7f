package faultline.inject.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import faultline.model.UserError;
import faultline.store.TemporaryFolder;
import faultline.toolchain.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where real fixes come from. With neither, they are the project's {@code debian/patches}, or else
 * its latest commits that speak of a fix.
 *
 * @param patches files, and folders with or without a {@code series}
 * @param commits a range as {@code git log} takes it
 */
public record Fixes(List<Path> patches, Optional<String> commits) {
  public static final Fixes PROJECTS_OWN = new Fixes(List.of(), Optional.empty());

  private static final List<String> LATEST_FIXES =
      List.of("-n200", "-i", "-E", "--grep=fix|CVE-|overflow|crash|out.of.bounds");

  /** Whether {@link #read} has anywhere to look. */
  public boolean exist(Path root) {
    return !equals(PROJECTS_OWN)
        || Stream.of("debian/patches", ".git").map(root::resolve).anyMatch(Files::exists);
  }

  /** Those that change C or C++. */
  public List<Fix> read(Path root) throws IOException {
    if (!exist(root)) {
      throw new UserError(
          "%s has no debian/patches and is no git checkout. Name fixes with --fixes or --commits."
              .formatted(root));
    }
    List<Fix> fixes = new ArrayList<>();
    for (Path path : patches) {
      fixes.addAll(at(path));
    }
    if (commits.isPresent()) {
      fixes.addAll(log(root, List.of("--end-of-options", commits.get())));
    } else if (patches.isEmpty()) {
      Path debian = root.resolve("debian/patches");
      fixes.addAll(Files.exists(debian) ? at(debian) : log(root, LATEST_FIXES));
    }
    fixes.removeIf(fix -> fix.hunks().isEmpty());
    if (fixes.isEmpty() && !equals(PROJECTS_OWN)) {
      throw new UserError(
          "none of those fixes changes C or C++. Name unified diffs, as `diff -u` and git write them.");
    }
    return List.copyOf(fixes);
  }

  private static List<Fix> at(Path path) throws IOException {
    if (!Files.exists(path)) {
      throw new UserError(
          "there is no patch %s. Correct --fixes, or the series that names it.".formatted(path));
    }
    if (!Files.isDirectory(path)) {
      return List.of(
          Fix.of(String.valueOf(path.getFileName()), Files.readString(path, ISO_8859_1)));
    }
    List<Fix> fixes = new ArrayList<>();
    for (Path file : filesIn(path)) {
      fixes.addAll(Files.isDirectory(file) ? List.of() : at(file));
    }
    return List.copyOf(fixes);
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    Path series = folder.resolve("series");
    if (Files.isRegularFile(series)) {
      return Files.readString(series, ISO_8859_1)
          .lines()
          .map(line -> line.strip().replaceFirst("(^#|\\s).*", ""))
          .filter(name -> !name.isEmpty())
          .map(folder::resolve)
          .toList();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private static List<Fix> log(Path root, List<String> selection) throws IOException {
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      Path log = scratch.path().resolve("log");
      List<String> arguments =
          new ArrayList<>(
              List.of("-C", root.toString(), "-c", "core.quotePath=false", "log", "--patch"));
      arguments.addAll(
          List.of("--no-merges", "--no-color", "--no-ext-diff", "--no-textconv", "--relative"));
      arguments.addAll(List.of("--format=%x00%h %s", "--output=" + log));
      arguments.addAll(selection);
      arguments.add("--");
      Tools.run(Path.of("git"), arguments);
      return Stream.of(Files.readString(log, ISO_8859_1).split("\0"))
          .filter(commit -> !commit.isBlank())
          .map(commit -> Fix.of(commit.lines().findFirst().orElseThrow(), commit))
          .toList();
    } catch (Tools.Failure e) {
      throw new UserError(
          "git cannot list the commits in %s. Correct --commits.%n%s".formatted(root, e.ending()));
    }
  }
}
