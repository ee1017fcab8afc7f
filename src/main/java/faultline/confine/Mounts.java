package faultline.confine;

import faultline.model.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The file system that a confined program sees, as options for bubblewrap. */
final class Mounts {
  private static final List<Path> SYSTEM =
      paths("/usr", "/etc", "/opt", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store");
  private static final List<Path> KERNEL = paths("/dev", "/proc", "/sys");

  /** Showing one of these whole would show what belongs to no project. */
  private static final List<Path> TOO_WIDE =
      paths("/tmp", "/run", "/var/tmp", Sandbox.SCRATCH, System.getProperty("user.home"));

  /** Above the descriptors that bash and {@link Bubblewrap} use. */
  private static final int FIRST_DESCRIPTOR = 20;

  private final List<String> options = new ArrayList<>();
  private final List<String> redirections = new ArrayList<>();
  private final List<Path> shown = new ArrayList<>(SYSTEM);

  Mounts(List<Path> readable, Launch launch, NamedPaths named, Limits limits) throws IOException {
    for (Path folder : SYSTEM) {
      if (Files.isSymbolicLink(folder)) {
        add("--symlink", Files.readSymbolicLink(folder), folder);
      } else if (Files.exists(folder)) {
        add("--ro-bind", folder, folder);
      }
    }
    add("--dev", "/dev", "--proc", "/proc");
    for (String folder : List.of("/tmp", Sandbox.SCRATCH)) {
      add("--perms", "0777", "--size", limits.diskBytes(), "--tmpfs", folder);
    }
    Stream.of(readable, launch.readable(), List.of(launch.executable()))
        .flatMap(List::stream)
        .map(path -> path.toAbsolutePath().normalize())
        .filter(path -> mayShow(path) && Files.exists(path))
        .sorted()
        .forEach(path -> show(path, path));
    for (NamedPaths.Entry entry : named.entries()) {
      place(entry);
    }
    for (Path path : launch.writable()) {
      add("--bind", path.toAbsolutePath(), path.toAbsolutePath());
    }
  }

  static boolean mayShow(Path path) {
    return KERNEL.stream().noneMatch(kernel -> path.startsWith(kernel) && !isSharedMemory(path))
        && TOO_WIDE.stream().noneMatch(wide -> wide.startsWith(path));
  }

  private static boolean isSharedMemory(Path path) {
    return path.startsWith("/dev/shm") && path.getNameCount() > 2;
  }

  /** Makes files unreadable and folders empty. */
  void hide(List<Path> secrets) {
    for (Path secret : secrets) {
      if (Files.isDirectory(secret)) {
        add("--tmpfs", secret, "--remount-ro", secret);
      } else if (Files.exists(secret)) {
        add("--ro-bind", "/dev/null", secret);
      }
    }
  }

  List<String> options() {
    Stream<String> seal =
        Stream.of("/dev", "/proc", "/").flatMap(p -> Stream.of("--remount-ro", p));
    return Stream.concat(options.stream(), seal).toList();
  }

  /** The bash redirections that open the descriptors which the options name. */
  String redirections() {
    return String.join(" ", redirections);
  }

  private void place(NamedPaths.Entry entry) throws IOException {
    Path inside = entry.inside();
    // Nothing can be mounted on a link, and where a link leads may not be shown yet.
    if (isShown(inside) && Files.exists(entry.outside())) {
      Path real = entry.outside().toRealPath();
      if (!real.equals(entry.outside())) {
        if (mayShow(real)) {
          show(real, real);
        }
        return;
      }
    }
    switch (entry.access()) {
      case READ_ONLY -> show(entry.outside(), inside);
      case EMPTY_FOLDER -> add("--perms", "0777", "--dir", inside);
      case PRIVATE_COPY -> {
        int descriptor = FIRST_DESCRIPTOR + redirections.size();
        redirections.add(descriptor + "<" + Shell.quote(entry.outside().toString()));
        boolean ownFolder =
            !isShown(inside) && (inside.startsWith(Sandbox.SCRATCH) || inside.startsWith("/tmp"));
        add("--perms", Files.isExecutable(entry.outside()) ? "0777" : "0666");
        add(ownFolder ? "--file" : "--bind-data", descriptor, inside);
      }
    }
  }

  private void show(Path outside, Path inside) {
    if (!isShown(inside)) {
      shown.add(inside);
      add("--ro-bind", outside, inside);
    }
  }

  private boolean isShown(Path inside) {
    return shown.stream().anyMatch(inside::startsWith);
  }

  private void add(Object... words) {
    Stream.of(words).map(String::valueOf).forEach(options::add);
  }

  private static List<Path> paths(String... names) {
    return Stream.of(names).map(Path::of).toList();
  }
}
