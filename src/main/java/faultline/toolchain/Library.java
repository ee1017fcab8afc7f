package faultline.toolchain;

import static java.util.stream.Collectors.toUnmodifiableSet;

import faultline.model.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An archive, shared library or object that {@code faultline build} made.
 *
 * @param functions the linker's names of those that it offers; none that is inline or a template
 */
public record Library(Path file, boolean shared, List<Unit> units, Set<String> functions) {
  public static Library open(Path path, Clang clang) throws IOException {
    Path file = behindLibtool(path);
    if (!Files.isRegularFile(file)) {
      throw new UserError("There is no library %s. Name a .a, .so or .o file.".formatted(path));
    }
    try (Scratch scratch = new Scratch()) {
      Elf elf = Elf.map(file).isPresent() ? map(file) : map(joined(file, clang, scratch));
      if (elf.section(".interp").hasRemaining()) {
        throw new UserError(
            "%s is a program, which needs no harness. Run: faultline fuzz -o out -- %1$s @@"
                .formatted(path));
      }
      List<Unit> units =
          Note.readAll(elf).stream()
              .filter(note -> note.kind().equals(ProgramReader.UNIT))
              .map(Unit::of)
              .toList();
      if (units.isEmpty()) {
        throw new UserError(path + " was not built by faultline. " + ProgramReader.REBUILD);
      }
      boolean shared = elf.section(".dynamic").hasRemaining();
      return new Library(file, shared, units, functions(file, shared, clang));
    } catch (IndexOutOfBoundsException _) {
      throw new UserError(path + " is damaged. " + ProgramReader.REBUILD);
    }
  }

  /** Libtool's {@code libx.la} is a text that stands for the files in {@code .libs}. */
  private static Path behindLibtool(Path path) {
    String name = String.valueOf(path.getFileName());
    return Stream.of(".a", ".so")
        .filter(_ -> name.endsWith(".la"))
        .map(ending -> path.resolveSibling(".libs").resolve(name.replaceFirst("\\.la$", ending)))
        .filter(Files::exists)
        .findFirst()
        .orElse(path);
  }

  private static Elf map(Path file) throws IOException {
    return Elf.map(file).orElseThrow();
  }

  /** An archive's members as one object, whose notes are all of theirs. */
  private static Path joined(Path archive, Clang clang, Scratch scratch) throws IOException {
    Path object = scratch.newFile();
    try {
      clang.run(
          List.of(
              "-r",
              "-nostdlib",
              "-Wl,--whole-archive,--allow-multiple-definition",
              archive.toAbsolutePath().toString(),
              "-o",
              object.toString()));
    } catch (Tools.Failure _) {
      throw new UserError(archive + " is not a library. Name a .a, .so or .o file.");
    }
    return object;
  }

  private static Set<String> functions(Path file, boolean shared, Clang clang) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("--defined-only", "--extern-only", "-P"));
    if (shared) {
      arguments.add("--dynamic");
    }
    arguments.add(file.toAbsolutePath().toString());
    return Tools.run(clang.tool("llvm-nm"), arguments)
        .lines()
        .map(line -> line.split(" ", 3))
        .filter(fields -> fields.length == 3 && fields[1].equals("T"))
        .map(fields -> fields[0].replaceFirst("@.*", "")) // A symbol's version.
        .collect(toUnmodifiableSet());
  }
}
