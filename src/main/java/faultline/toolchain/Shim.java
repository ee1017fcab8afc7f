package faultline.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import faultline.model.UserError;
import faultline.store.AtomicFiles;
import faultline.store.Cache;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The compiler shim, unpacked into a folder of stand-ins for the usual compilers.
 *
 * <p>The folder's name depends only on which clang it wraps. Configure and CMake write the
 * compiler's path into the build tree, and a plain {@code make} must still find it there after
 * faultline has been upgraded.
 */
public final class Shim {
  /**
   * For a build of which only the IR is used. Its objects are quick to make, and its headers say
   * what they would to an optimising compiler, which some programs depend on.
   */
  public static final List<String> QUICK = List.of("-O0", "-Wp,-D__OPTIMIZE__");

  static final String HARNESS = "runtime/harness.c";

  private static final List<String> SCRIPTS =
      List.of("main.sh", "arguments.sh", "dialect.sh", "notes.sh", "compile.sh", "link.sh");
  private static final List<String> PREFIXES =
      List.of("", Clang.MACHINE + "-linux-gnu-", Clang.MACHINE + "-pc-linux-gnu-");
  private static final Map<String, List<String>> NAMES_BY_DRIVER =
      Map.of("clang", List.of("cc", "gcc", "clang"), "clang++", List.of("c++", "g++", "clang++"));

  private final Path bin;

  private Shim(Path bin) {
    this.bin = bin;
  }

  /** Unpacks the shim for {@code clang}, or brings it up to date. */
  public static Shim install(Clang clang, Cache cache) throws IOException {
    // Missing tools are better reported now than from the middle of a build.
    List.of("clang++", "llvm-ar", "llvm-nm", "llvm-objcopy", "llvm-objdump").forEach(clang::tool);
    Path folder = cache.root().resolve("shim").resolve(Cache.key(clang.bin().toString()));
    for (String script : SCRIPTS) {
      update(folder.resolve(script), resource("shim/" + script));
    }
    update(folder.resolve(HARNESS), resource("/" + HARNESS));
    Path bin = folder.resolve("bin");
    for (var driver : NAMES_BY_DRIVER.entrySet()) {
      String standIn = standIn(folder, clang, driver.getKey());
      for (String name : driver.getValue()) {
        for (String prefix : PREFIXES) {
          update(bin.resolve(prefix + name), standIn);
        }
      }
    }
    return new Shim(bin);
  }

  /**
   * Sets up {@code command} to run in {@code folder}, the source root, with the shim as compiler.
   */
  public ProcessBuilder around(List<String> command, Path folder) throws IOException {
    List<String> words = new ArrayList<>(command);
    // The JVM would look the command up on its own PATH, and find the real compiler.
    Path name = Path.of(command.getFirst());
    Path program = name.getParent() == null ? name : folder.resolve(name);
    if (name.getParent() == null && Files.isRegularFile(bin.resolve(name))) {
      words.set(0, bin.resolve(name).toString());
    } else if (Executables.find(program).isEmpty()) {
      throw new UserError(
          "There is no command "
              + name
              + ". For a line of shell, use: faultline build -- sh -c '...'");
    }
    ProcessBuilder build = new ProcessBuilder(words).directory(folder.toFile());
    Map<String, String> environment = build.environment();
    environment.merge("PATH", bin.toString(), (others, first) -> first + ":" + others);
    environment.put("CC", compiler("clang"));
    environment.put("CXX", compiler("clang++"));
    environment.put("FAULTLINE_SOURCE_ROOT", folder.toRealPath().toString());
    return build;
  }

  /** The same, with the flags for a {@link #QUICK} build in the usual variables. */
  public ProcessBuilder quickly(List<String> command, Path folder) throws IOException {
    ProcessBuilder build = around(command, folder);
    String flags = String.join(" ", QUICK);
    String cores = String.valueOf(Runtime.getRuntime().availableProcessors());
    build
        .environment()
        .putAll(Map.of("CFLAGS", flags, "CXXFLAGS", flags, "LDFLAGS", "", "JOBS", cores));
    build.environment().putIfAbsent("MAKEFLAGS", "-j" + cores);
    return build;
  }

  /** It leaves PATH so that clang, which hands Fortran and the like to gcc, finds the real one. */
  private static String standIn(Path folder, Clang clang, String driver) {
    return """
    #!/usr/bin/env bash
    folder=%s llvm=%s driver=%s
    harness=$folder/%s PATH=${PATH//"$folder/bin:"/}
    source "$folder/main.sh"
    """
        .formatted(quote(folder), quote(clang.bin()), driver, HARNESS);
  }

  /** Makefiles split CC at spaces, so a path with one has to give way to the name on PATH. */
  private String compiler(String name) {
    return bin.toString().contains(" ") ? name : bin.resolve(name).toString();
  }

  private static void update(Path file, String content) throws IOException {
    if (Files.isExecutable(file) && new String(Files.readAllBytes(file), UTF_8).equals(content)) {
      return;
    }
    Files.createDirectories(file.getParent());
    AtomicFiles.produce(
        file,
        draft -> {
          Files.writeString(draft, content);
          Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwxr-xr-x"));
        });
  }

  private static String resource(String name) throws IOException {
    try (InputStream content = requireNonNull(Shim.class.getResourceAsStream(name), name)) {
      return new String(content.readAllBytes(), UTF_8);
    }
  }

  private static String quote(Path path) {
    return "'" + path.toString().replace("'", "'\\''") + "'";
  }
}
