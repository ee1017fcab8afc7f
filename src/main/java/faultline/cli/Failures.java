package faultline.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import faultline.confine.Sandbox;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.store.Disks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;

/** Turns what ended a command into one message with the cure, and an exit status. */
record Failures(CommandLine command) {
  /** Other programs write too, so two looks at one disk may differ by this. */
  private static final long DRIFT_BYTES = 1 << 20;

  int explain(Throwable failure) {
    if (Disks.areToBlame(failure)) {
      return refuse(fullDisk(failure));
    }
    String message = String.valueOf(failure.getMessage());
    Path cache = Cache.ofUser().root();
    return switch (failure) {
      case UncheckedIOException e -> explain(requireNonNull(e.getCause()));
      case UserError _ when message.startsWith(Sandbox.REFUSAL) && mayRunUnconfined() ->
          refuse(
              message + " Or pass --unconfined to let the program touch your files and network.");
      case UserError _ -> refuse(message);
      case FileSystemException e when concerns(e, cache) ->
          refuse(
              "cannot write to the cache, %s. Make it writable, delete it, or set XDG_CACHE_HOME to another folder.%n%s"
                  .formatted(cache, message));
      case AccessDeniedException _ ->
          refuse("no permission to use %s. Change that, or use another path.".formatted(message));
      case FileSystemLoopException _ ->
          refuse(message + " is a link to a folder that holds it. Remove it.");
      case FileSystemException _ when message.matches("(?s).*(Not a directory|Read-only file).*") ->
          refuse(message + ". Use another path.");
      case IOException _ -> fail(failure.toString(), Main.OWN_FAILURE);
      default -> {
        failure.printStackTrace(command.getErr());
        yield Main.OWN_FAILURE;
      }
    };
  }

  private boolean mayRunUnconfined() {
    return command.getCommandSpec().findOption("--unconfined") != null
        && !command.getParseResult().hasMatchedOption("--options");
  }

  /** A cache that cannot be made fails at a folder above it. */
  private static boolean concerns(FileSystemException failure, Path cache) {
    Path file = Path.of("" + failure.getFile());
    return file.startsWith(cache) || (cache.startsWith(file) && !Disks.nearest(cache).equals(file));
  }

  /** A write that fails does not say where, so this names the places that have least room. */
  private String fullDisk(Throwable failure) {
    Map<Path, String> places = new LinkedHashMap<>();
    places.put(output(), "the output");
    places.put(Cache.ofUser().root(), "the cache, which XDG_CACHE_HOME moves");
    places.put(temporaryBase(), "temporary files, which TMPDIR moves");
    long least = places.keySet().stream().mapToLong(Disks::roomAt).min().orElseThrow();
    boolean quota = failure.toString().contains("quota");
    return "%s%s at %s. What was saved is intact. Free some space and run the command again."
        .formatted(
            Disks.FULL,
            quota ? ", for your quota," : "",
            places.entrySet().stream()
                .filter(place -> quota || Disks.roomAt(place.getKey()) - least < DRIFT_BYTES)
                .map(place -> "%s (%s)".formatted(place.getKey(), place.getValue()))
                .collect(joining(quota ? " or " : " and ")));
  }

  /** The launcher's folder is gone by the time that anyone looks. */
  private static Path temporaryBase() {
    Path folder = Disks.temporary();
    return String.valueOf(folder.getFileName()).startsWith("faultline-")
        ? folder.resolveSibling("")
        : folder;
  }

  /** Without {@code -o}, a command writes to the folder that it is given, or to the current one. */
  private Path output() {
    CommandLine.ParseResult parsed = command.getParseResult();
    return Optional.<ArgSpec>ofNullable(parsed.matchedOption("-o"))
        .or(() -> Optional.ofNullable(parsed.matchedPositional(0)))
        .map(argument -> Path.of(argument.originalStringValues().getFirst()))
        .filter(path -> parsed.hasMatchedOption("-o") || path.toFile().isDirectory())
        .orElse(Path.of(""))
        .toAbsolutePath();
  }

  private int refuse(String message) {
    return fail(message, Main.WRONG_USE);
  }

  private int fail(String message, int status) {
    command.getErr().println("faultline: " + FindingsText.printable(message));
    return status;
  }
}
