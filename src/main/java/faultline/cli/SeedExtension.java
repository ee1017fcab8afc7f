package faultline.cli;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import faultline.exec.UnreadInput;
import faultline.triage.InputFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Many programs open a file only if its name ends as they expect, and the seeds' names do. */
final class SeedExtension {
  private static final Pattern EXTENSION = Pattern.compile("(?<=[^./])\\.(\\p{Alnum}{1,12})$");

  /** Work that reads the options anew each time. */
  interface Job<T> {
    T run() throws IOException;
  }

  private SeedExtension() {}

  /** Runs the job. If the program passes over its input, runs it again with that extension. */
  static <T> T ifNeeded(TargetOptions target, @Nullable Path seeds, PrintWriter err, Job<T> job)
      throws IOException {
    try {
      return job.run();
    } catch (UnreadInput unread) {
      if (seeds == null || !target.leavesInputNameOpen()) {
        throw unread;
      }
      String extension = commonestIn(seeds).orElseThrow(() -> unread);
      err.printf("The program does not read a file named input. Trying input.%s.%n", extension);
      target.nameInputWith(extension);
      return job.run();
    }
  }

  private static Optional<String> commonestIn(Path seeds) throws IOException {
    return InputFiles.corpus(Stream.of(seeds).filter(Files::exists).toList()).stream()
        .flatMap(file -> EXTENSION.matcher(file.toString()).results())
        .collect(groupingBy(match -> match.group(1), TreeMap::new, counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }
}
