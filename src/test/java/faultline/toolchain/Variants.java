package faultline.toolchain;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import faultline.testing.Cli;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The plainest use of a {@link Program}: compile its IR with AddressSanitizer and link again. */
final class Variants {
  private static final String SANITIZE = "-fsanitize=address";

  private Variants() {}

  /** Returns the new executable, in {@code folder}. */
  static Path sanitized(Program program, Path folder) throws IOException {
    Files.createDirectories(folder);
    for (Image image : program.images()) {
      List<Path> objects = new ArrayList<>();
      for (Unit unit : image.units()) {
        Path object = folder.resolve(unit.hash() + ".o");
        List<String> arguments = new ArrayList<>(unit.codegenFlags());
        arguments.addAll(
            List.of(SANITIZE, "-c", bitcode(unit, folder).toString(), "-o", object.toString()));
        program.clang().run(arguments);
        objects.add(object);
      }
      image.relink(program.clang(), objects, List.of(SANITIZE), folder.resolve(image.soname()));
    }
    return folder.resolve(program.executable().soname());
  }

  /** The unit's IR as text. */
  static String ir(Program program, Unit unit, Path folder) throws IOException {
    return Tools.run(
        program.clang().tool("llvm-dis"), List.of(bitcode(unit, folder).toString(), "-o", "-"));
  }

  /** Runs one of the tests' own small programs. */
  static Cli.Result run(Path executable, String... args) {
    List<String> command = new ArrayList<>(List.of(executable.toString()));
    command.addAll(List.of(args));
    return Cli.run(new ProcessBuilder(command));
  }

  private static Path bitcode(Unit unit, Path folder) throws IOException {
    Path file = folder.resolve(unit.hash() + ".bc");
    try (FileChannel channel = FileChannel.open(file, CREATE, WRITE)) {
      channel.write(unit.bitcode().duplicate());
    }
    return file;
  }
}
