package faultline.instrument;

import static java.util.Comparator.comparingInt;

import faultline.instrument.Survey.Fact;
import faultline.model.Steps;
import faultline.store.Cache;
import faultline.store.Parallel;
import faultline.toolchain.EditedUnit;
import faultline.toolchain.Image;
import faultline.toolchain.Program;
import faultline.toolchain.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A program's variants, each derived when first asked for and then cached. Thread-safe. */
public final class Variants {
  /** As GNU ld and gold say it, and as lld does. */
  private static final Pattern UNDEFINED =
      Pattern.compile("undefined (?:reference to [`']|symbol: )([\\w.$]+)");

  private static final List<Variant> NOT_FOR_SEARCH =
      List.of(Variant.TRACED, Variant.COUNTED, Variant.LITERAL);

  private final Program program;
  private final Cache cache;
  private final Steps steps;
  private final Object deriving = new Object();
  private final UnitCompiler compiler;
  private final RuntimeLibrary runtime;
  private final String folder;

  /** Where the executables and libraries go. */
  private final Cache linked;

  /** Objects that stand in for some units', by the unit's hash. */
  private final Map<String, Path> replaced;

  public Variants(Program program, Cache cache) throws IOException {
    this(program, cache, Steps.UNSEEN);
  }

  /** Tells {@code steps} of each variant that it has to derive. */
  public Variants(Program program, Cache cache, Steps steps) throws IOException {
    this(program, cache, steps, cache, Map.of());
  }

  private Variants(
      Program program, Cache cache, Steps steps, Cache linked, Map<String, Path> replaced)
      throws IOException {
    this.linked = linked;
    this.replaced = replaced;
    this.program = program;
    this.cache = cache;
    this.steps = steps;
    compiler = new UnitCompiler(program.clang(), cache);
    runtime = new RuntimeLibrary(program.clang(), cache);
    folder = "programs/" + Cache.key(program.id(), UnitCompiler.RECIPE, runtime.key()) + "/";
  }

  public Program program() {
    return program;
  }

  public Cache cache() {
    return cache;
  }

  /**
   * The program with one unit edited, made in {@code scratch}; empty if that does not compile. Only
   * its checked variant is of use.
   */
  public Optional<Variants> edited(EditedUnit edit, Path scratch) throws IOException {
    Path object = scratch.resolve("edited.o");
    List<String> flags = new ArrayList<>(Variant.CHECKED.sanitizerFlags());
    flags.addAll(List.of("-O0", "-fno-common"));
    if (!edit.compile(program.clang(), flags, object)) {
      return Optional.empty();
    }
    return Optional.of(
        new Variants(
            program, cache, Steps.UNSEEN, new Cache(scratch), Map.of(edit.unit().hash(), object)));
  }

  /**
   * Those of a program that shares most units with this one. They are linked in {@code scratch}.
   */
  public Variants ofRelative(Program relative, Path scratch) throws IOException {
    return new Variants(relative, cache, steps, new Cache(scratch), Map.of());
  }

  /** It loads the project's shared libraries from its own folder. */
  public Path executable(Variant variant) throws IOException {
    // A search must not wait while another thread derives the traced variant.
    if (!isDerived(variant)) {
      synchronized (deriving) {
        if (!isDerived(variant)) {
          derive(variant);
        }
      }
    }
    return linked.root().resolve(nameOf(program.executable(), variant));
  }

  private boolean isDerived(Variant variant) {
    return program.images().stream().allMatch(image -> linked.holds(nameOf(image, variant)));
  }

  private void derive(Variant variant) throws IOException {
    List<Unit> units = largestFirst();
    try (Steps.Step step =
        steps.begin("Deriving the " + variant.label() + " variant", units.size() + 1)) {
      Parallel.map(units, step, unit -> compiler.object(unit, variant));
      for (Image library : program.libraries()) {
        linked.file(
            nameOf(library, variant),
            file -> link(library, variant, runtime.forLibrary(), List.of(), file));
      }
      Image image = program.executable();
      List<String> wrap = List.of("-Wl,--wrap=main");
      linked.file(
          nameOf(image, variant),
          file -> link(image, variant, runtime.forExecutable(variant), wrap, file));
    }
  }

  /** What the variant reads besides system folders: its libraries, clang's, and the project. */
  public List<Path> readable(Variant variant) throws IOException {
    return List.of(
        executable(variant).resolveSibling(""),
        program.clang().bin().resolveSibling("lib"),
        program.sourceRoot());
  }

  /** Derives all that the program offers. */
  public void prepare() throws IOException {
    prepareSearch();
    for (Variant variant : NOT_FOR_SEARCH) {
      executable(variant);
    }
  }

  /** Derives what fuzzing needs. The rest is for crashes and stalls, and there may be none. */
  public void prepareSearch() throws IOException {
    for (Variant variant : Variant.values()) {
      if (!NOT_FOR_SEARCH.contains(variant) && offers(variant)) {
        executable(variant);
      }
    }
    dictionary();
  }

  public boolean offers(Variant variant) throws IOException {
    return variant != Variant.INITIALISED || obstacleToMemorySanitizer().isEmpty();
  }

  /** Why uninitialised values cannot be looked for without false reports, if they cannot. */
  public synchronized Optional<String> obstacleToMemorySanitizer() throws IOException {
    Path verdict =
        cache.file(
            folder + "obstacle",
            draft -> {
              Optional<String> obstacle = MemorySanitizerFit.obstacleInLink(program);
              if (obstacle.isEmpty()) {
                obstacle = MemorySanitizerFit.obstacleInCode(survey(), program.clang());
              }
              Files.write(draft, obstacle.stream().toList());
            });
    return Files.readAllLines(verdict).stream().findFirst();
  }

  /** The constants that the program compares something with. */
  public synchronized List<byte[]> dictionary() throws IOException {
    Path tokens =
        cache.file(folder + "tokens", draft -> Files.write(draft, survey().subjects(Fact.TOKEN)));
    return Files.readAllLines(tokens).stream().map(HexFormat.of()::parseHex).toList();
  }

  private Survey survey() throws IOException {
    return Survey.of(
        Parallel.map(largestFirst(), compiler::survey).stream().flatMap(List::stream).toList());
  }

  /** So that no core is left alone with a large unit at the end. */
  private List<Unit> largestFirst() {
    return program.images().stream()
        .flatMap(image -> image.units().stream())
        .sorted(comparingInt(unit -> -unit.bitcode().remaining()))
        .toList();
  }

  private String nameOf(Image image, Variant variant) {
    return folder + variant.label() + "/" + image.soname();
  }

  private void link(Image image, Variant variant, List<Path> last, List<String> extra, Path output)
      throws IOException {
    List<Path> objects = new ArrayList<>();
    for (Unit unit : image.units()) {
      objects.add(
          replaced.containsKey(unit.hash())
              ? replaced.get(unit.hash())
              : compiler.object(unit, variant));
    }
    objects.addAll(last);
    List<String> flags = new ArrayList<>(variant.sanitizerFlags());
    flags.addAll(extra);
    flags.add("-Wl,--no-demangle");
    try {
      image.relink(program.clang(), objects, flags, output);
    } catch (IOException e) {
      // Unoptimised code keeps calls that can never happen. The user's build dropped them, and so
      // never linked what they call.
      List<String> stubs =
          UNDEFINED
              .matcher(String.valueOf(e.getMessage()))
              .results()
              .map(symbol -> "-Wl,--defsym=" + symbol.group(1) + "=__faultline_unlinked")
              .distinct()
              .toList();
      if (stubs.isEmpty()) {
        throw e;
      }
      flags.addAll(stubs);
      image.relink(program.clang(), objects, flags, output);
    }
  }
}
