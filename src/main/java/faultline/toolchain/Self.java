package faultline.toolchain;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** This faultline, for starting another like it and for saying which one gave a result. */
public final class Self {
  private Self() {}

  public static String version() {
    String ofJar = Self.class.getPackage().getImplementationVersion();
    return "faultline " + (ofJar == null ? "(not packaged)" : ofJar);
  }

  /** With the time of its jar, which a checkout replaces after each edit. */
  public static String build() throws IOException {
    Path jar = Path.of(System.getProperty("java.class.path").split(":", 2)[0]);
    return version()
        + ", built "
        + Files.getLastModifiedTime(jar).toInstant().truncatedTo(ChronoUnit.SECONDS);
  }

  /** The JVM with the launcher's flags. Its paths hold in any working folder. */
  public static List<String> command() {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    words.removeIf(flag -> flag.startsWith("-XX:ArchiveClassesAtExit=")); // This JVM's job alone.
    String classes =
        Stream.of(System.getProperty("java.class.path").split(":"))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(joining(":"));
    words.addAll(
        List.of("--enable-native-access=ALL-UNNAMED", "-cp", classes, "faultline.cli.Main"));
    return words;
  }
}
