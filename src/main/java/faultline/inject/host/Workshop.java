package faultline.inject.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import faultline.benchmark.Build;
import faultline.model.Steps;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.store.Parallel;
import faultline.store.TemporaryFolder;
import faultline.toolchain.Clang;
import faultline.toolchain.Tools;
import faultline.toolchain.Unit;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds the host as anyone would who wants to check a bug: from source, with plain clang, {@code
 * -O1} and a sanitizer. The objects of unchanged units are cached. Thread-safe.
 */
public final class Workshop implements Closeable {
  private static final Pattern DEPENDENCY = Pattern.compile("(?:[^\\s\\\\]|\\\\[^\\n])++");
  private static final Pattern LEGAL =
      Pattern.compile("(?i)(copying|copyright|licen[cs]e|notice|authors).*");

  /** A unit as the user has it, and the project's files that it reads. */
  private record Part(Unit unit, Path object, Set<String> reads) {}

  private final Host host;
  private final Clang clang;
  private final List<String> checks;
  private final TemporaryFolder folder = new TemporaryFolder();
  private final List<String> common = new ArrayList<>();
  private List<Part> parts = List.of();
  private Build build;

  /** {@code sanitizer} is such as {@code address}. */
  public Workshop(Host host, String sanitizer, Cache cache, Steps steps) throws IOException {
    this.host = host;
    clang = host.program().clang();
    checks = List.of("-O1", "-gline-tables-only", "-fsanitize=" + sanitizer);
    build = host.build(common);
    try (Steps.Step step =
        steps.begin("Building the original with -fsanitize=" + sanitizer, host.units().size())) {
      for (Map.Entry<String, byte[]> input : host.linkInputs().entrySet()) {
        new Cache(folder.path())
            .file(input.getKey(), draft -> Files.write(draft, input.getValue()));
      }
      buildOriginal(cache, step);
    } catch (Tools.Failure e) {
      close();
      throw new UserError(
          "the program's source no longer builds with its recorded commands. Build it again with `faultline build`.%n%s"
              .formatted(e.ending()));
    }
  }

  private void buildOriginal(Cache cache, Steps.Step step) throws IOException {
    parts = Parallel.map(host.units(), step, unit -> part(unit, cache));
    try {
      link(parts.stream().map(Part::object).toList(), folder.path());
    } catch (Tools.Failure e) {
      // Only where it is needed, since the sanitizer does not guard common symbols.
      if (!common.isEmpty()
          || !String.valueOf(e.getMessage())
              .matches("(?s).*(multiple definition|duplicate symbol).*")) {
        throw e;
      }
      common.add("-fcommon");
      build = host.build(common);
      buildOriginal(cache, step);
    }
  }

  private Part part(Unit unit, Cache cache) throws IOException {
    String key =
        Cache.key(
            clang.version(),
            unit.hash(),
            Files.readString(unit.source(), ISO_8859_1),
            Host.flagsOf(unit) + "" + checks + common);
    Path object = cache.file("originals/" + key + ".o", draft -> compile(unit, List.of(), draft));
    Path rule =
        cache.file("originals/" + key + ".d", draft -> compile(unit, List.of("-M", "-w"), draft));
    Set<String> reads =
        DEPENDENCY
            .matcher(Files.readString(rule))
            .results()
            .skip(1)
            .map(word -> word.group().replaceAll("\\\\([ #])|\\$(\\$)", "$1$2"))
            .flatMap(path -> host.nameOf(Path.of(path)).stream())
            .collect(Collectors.toSet());
    for (String name : reads) {
      requireAsBuilt(host.root().resolve(name));
    }
    return new Part(unit, object, reads);
  }

  /** A patched unit would get a newer header than the cached ones, and could crash for that. */
  private void requireAsBuilt(Path file) throws IOException {
    FileTime built = Files.getLastModifiedTime(host.program().executable().file());
    if (Files.exists(file) && Files.getLastModifiedTime(file).compareTo(built) > 0) {
      throw new UserError(
          "%s is newer than the program. Build it again with `faultline build`.".formatted(file));
    }
  }

  /** The commands that a benchmark is to have. */
  public Build build() {
    return build;
  }

  public Path original() {
    return folder.path().resolve(build.program());
  }

  /** All that those commands read, and the project's licences. */
  public Map<String, byte[]> tree() throws IOException {
    Map<String, byte[]> tree = new TreeMap<>(host.linkInputs());
    List<String> names =
        new ArrayList<>(parts.stream().flatMap(part -> part.reads.stream()).distinct().toList());
    Path project = host.root().relativize(host.project());
    try (Stream<Path> top =
        Files.isDirectory(host.project()) ? Files.list(host.project()) : Stream.empty()) {
      top.map(file -> String.valueOf(file.getFileName()))
          .filter(LEGAL.asMatchPredicate())
          .forEach(name -> names.add(project.resolve(name).toString()));
    }
    names.add(project.resolve("debian/copyright").toString());
    for (String name : names) {
      if (Files.isRegularFile(host.root().resolve(name))) {
        tree.put(name, Files.readAllBytes(host.root().resolve(name)));
      }
    }
    for (Part part : parts) {
      tree.put(host.nameOf(part.unit), Files.readAllBytes(part.unit.source()));
    }
    return tree;
  }

  /** The executable with these texts for some files; empty if it does not build. */
  public Optional<Path> build(Map<String, String> changed, Path scratch) throws IOException {
    List<String> remapping = remapping(host, changed, scratch);
    try {
      Parallel.Step<Part, Path> object =
          part -> {
            if (changed.keySet().stream().noneMatch(part.reads::contains)) {
              return part.object;
            }
            Path made = Files.createTempFile(scratch, "unit", ".o");
            compile(part.unit, remapping, made);
            return made;
          };
      link(Parallel.map(parts, object), scratch);
      return Optional.of(scratch.resolve(build.program()));
    } catch (Tools.Failure _) {
      return Optional.empty();
    }
  }

  /** The flags with which clang reads these texts in place of the host's files. */
  static List<String> remapping(Host host, Map<String, String> changed, Path scratch)
      throws IOException {
    List<String> flags = new ArrayList<>();
    for (Map.Entry<String, String> file : changed.entrySet()) {
      Path edited =
          Files.writeString(
              Files.createTempFile(scratch, "source", ""), file.getValue(), ISO_8859_1);
      flags.addAll(
          List.of(
              "-Xclang",
              "-remap-file",
              "-Xclang",
              host.root().resolve(file.getKey()) + ";" + edited));
    }
    return flags;
  }

  private void compile(Unit unit, List<String> more, Path object) throws IOException {
    List<String> output = List.of(unit.source().toString(), "-c", "-o", object.toString());
    clang.run(
        Stream.of(checks, common, more, Host.flagsOf(unit), output).flatMap(List::stream).toList());
  }

  private void link(List<Path> objects, Path into) throws IOException {
    Iterator<Path> next = objects.iterator();
    for (Build.Image image : build.images()) {
      List<String> command =
          new ArrayList<>(List.of(clang.tool(image.cxx() ? "clang++" : "clang").toString()));
      image.units().forEach(_ -> command.add(next.next().toString()));
      command.addAll(List.of("-L" + into, "-Wl,-rpath,$ORIGIN", "-Xlinker", "-rpath-link=" + into));
      command.addAll(checks);
      command.addAll(image.flags());
      command.addAll(List.of("-o", into.resolve(image.name()).toString()));
      Tools.run(new ProcessBuilder(command).directory(folder.path().toFile()));
    }
  }

  @Override
  public void close() throws IOException {
    folder.close();
  }
}
