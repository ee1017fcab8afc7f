package faultline.confine;

import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/** Finds what not everyone may read, to hide it from a program that keeps root's right to. */
final class Secrets extends SimpleFileVisitor<Path> {
  static final List<Path> IN_ETC = under(Path.of("/etc"));

  private final List<Path> found = new ArrayList<>();

  private Secrets() {}

  static List<Path> under(Path folder) {
    try {
      Secrets secrets = new Secrets();
      Files.walkFileTree(folder, secrets);
      return List.copyOf(secrets.found);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
      throws IOException {
    return visitFile(folder, attributes);
  }

  @Override
  public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) throws IOException {
    if (attributes.isSymbolicLink() || Files.getPosixFilePermissions(path).contains(OTHERS_READ)) {
      return FileVisitResult.CONTINUE;
    }
    found.add(path);
    return FileVisitResult.SKIP_SUBTREE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path path, IOException e) {
    return FileVisitResult.CONTINUE; // What faultline cannot read, the program cannot either.
  }
}
