package faultline.inject.host;

import static java.util.stream.Collectors.groupingBy;

import faultline.exec.Target;
import faultline.inject.change.Weaving;
import faultline.inject.change.Weaving.Strand;
import faultline.instrument.Variant;
import faultline.instrument.Variants;
import faultline.model.Steps;
import faultline.store.Cache;
import faultline.store.Parallel;
import faultline.store.Resources;
import faultline.syntax.Parse;
import faultline.syntax.Text;
import faultline.toolchain.Image;
import faultline.toolchain.Library;
import faultline.toolchain.Program;
import faultline.toolchain.Shim;
import faultline.toolchain.Tools;
import faultline.toolchain.Unit;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The one build with every candidate behind its switch, and every probe. */
public final class SwitchedBuild {
  public static final String REFUSED = "does not compile behind a switch";

  private static final List<String> HEADERS = List.of("canary.h", "probe.h");
  private static final List<String> SOURCES = List.of("canary.c", "probe.c");
  private static final int MOST_REPAIRS = 12;

  private final Host host;
  private final Path scratch;
  private final Cache cache;
  private final Shim shim;
  private final Path runtime;
  private final Set<Integer> refused = ConcurrentHashMap.newKeySet();
  private final Variants variants;

  /** Only the files that have strands are compiled again. */
  public SwitchedBuild(
      Host host, Variants original, List<Strand> strands, Path scratch, Steps steps)
      throws IOException {
    this.host = host;
    this.scratch = scratch;
    cache = original.cache();
    shim = Shim.install(host.program().clang(), cache);
    runtime = unpackRuntime();
    Map<String, List<Strand>> byFile = strands.stream().collect(groupingBy(it -> it.wrap().file()));
    List<Unit> changed =
        host.units().stream().filter(unit -> byFile.containsKey(host.nameOf(unit))).toList();
    Map<String, Unit> switched = new ConcurrentHashMap<>();
    try (Steps.Step step =
        steps.begin("Compiling the candidates behind their switches", changed.size())) {
      Parallel.map(
          changed,
          step,
          unit ->
              switched.put(
                  unit.hash(), weave(unit, byFile.getOrDefault(host.nameOf(unit), List.of()))));
    }
    variants = original.ofRelative(programWith(switched), scratch);
  }

  /**
   * It runs as the original does. Its checked variant is derived now, and not on a search's time.
   */
  public Target inPlaceOf(Target original) throws IOException {
    variants.executable(Variant.CHECKED);
    return new Target(variants, original.sandbox(), original.arguments());
  }

  /** Whether the strands with this number compile, and so are in it. */
  public boolean has(int owner) {
    return !refused.contains(owner);
  }

  /** In a place that stays the same, since the IR names it and objects are cached by their IR. */
  private Path unpackRuntime() throws IOException {
    List<String> names = Stream.concat(HEADERS.stream(), SOURCES.stream()).toList();
    StringBuilder key = new StringBuilder();
    for (String name : names) {
      key.append(Cache.key(ByteBuffer.wrap(Resources.read("runtime/canary/" + name))));
    }
    String folder = "runtime/" + Cache.key(key.toString()) + "/faultline-runtime/";
    for (String name : names) {
      cache.file(folder + name, draft -> Resources.copy("runtime/canary/" + name, draft));
    }
    return cache.root().resolve(folder);
  }

  /** Leaves out what the compiler objects to, until it is content. */
  private Unit weave(Unit unit, List<Strand> strands) throws IOException {
    String file = host.nameOf(unit);
    List<String> flags = new ArrayList<>(Shim.QUICK);
    HEADERS.forEach(
        header -> flags.addAll(List.of("-include", runtime.resolve(header).toString())));
    flags.addAll(Host.flagsOf(unit));
    for (int round = 0; round < MOST_REPAIRS; round++) {
      Weaving woven =
          new Weaving(
              host.text(file).content(), strands.stream().filter(it -> has(it.owner())).toList());
      try {
        List<String> remapping = Workshop.remapping(host, Map.of(file, woven.text()), scratch);
        return compile(unit.source(), Stream.concat(remapping.stream(), flags.stream()).toList());
      } catch (Tools.Failure _) {
        try (Parse parse =
            new Parse(host.program().clang(), unit.source(), flags, new Text(woven.text()))) {
          if (!refused.addAll(culprits(woven, parse.errors()))) {
            break;
          }
        }
      }
    }
    strands.forEach(strand -> refused.add(strand.owner()));
    return unit;
  }

  private static List<Integer> culprits(Weaving woven, List<Integer> errors) {
    List<Integer> certain = errors.stream().map(woven::ownerAt).flatMap(Optional::stream).toList();
    return certain.isEmpty()
        ? errors.stream().map(woven::ownerBefore).flatMap(Optional::stream).toList()
        : certain;
  }

  private Unit compile(Path source, List<String> flags) throws IOException {
    Path object = Files.createTempFile(scratch, "unit", ".o");
    List<String> command = new ArrayList<>(List.of("clang"));
    command.addAll(flags);
    command.addAll(List.of(source.toString(), "-c", "-o", object.toString()));
    Tools.run(shim.around(command, host.root()));
    return Library.open(object, host.program().clang()).units().getFirst();
  }

  private Program programWith(Map<String, Unit> switched) throws IOException {
    Program program = host.program();
    List<Unit> own =
        Parallel.map(SOURCES, name -> compile(runtime.resolve(name), List.of("-fPIC")));
    return new Program(
        imageWith(program.executable(), switched, own),
        program.libraries().stream()
            .map(library -> imageWith(library, switched, List.of()))
            .toList(),
        program.sourceRoot(),
        program.clang(),
        program.id() + "-switched");
  }

  private static Image imageWith(Image image, Map<String, Unit> switched, List<Unit> more) {
    Stream<Unit> units =
        image.units().stream().map(unit -> switched.getOrDefault(unit.hash(), unit));
    return new Image(
        image.file(),
        image.soname(),
        Stream.concat(units, more.stream()).toList(),
        image.needed(),
        image.link());
  }
}
