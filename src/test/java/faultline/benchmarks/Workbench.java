package faultline.benchmarks;

import faultline.store.Cache;
import faultline.testing.Cli;
import faultline.testing.DebianSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Builds and explains bugs through the launcher, as a user would. */
record Workbench(Path launcher) {
  private static final int PATIENCE_SECONDS = 300;

  /** One explanation, and what it cost. */
  record Answer(int rank, double seconds, long megabytes) {
    /** The rank where no cause is near the fix. */
    static final int MISSED = Integer.MAX_VALUE;
  }

  /** The buggy program, with its variants derived so that no figure includes compiling. */
  Path prepare(Bug bug) throws IOException {
    Bug.Facts facts = bug.facts();
    String key = Cache.key(facts.source(), facts.version(), facts.patch(), facts.build());
    Path folder = Cache.ofUser().root().resolve("benchmarks", key);
    Path built = folder.resolve("built");
    if (!Files.exists(built)) {
      build(facts, folder);
      Files.createFile(built);
    }
    Path program = folder.resolve(facts.source(), facts.program());
    require(new ProcessBuilder("" + launcher, "prepare", "" + program));
    return program;
  }

  private void build(Bug.Facts facts, Path folder) throws IOException {
    for (String need : facts.needs()) {
      if (Cli.run(new ProcessBuilder("dpkg", "--status", need)).status() != 0) {
        throw new IOException("first run: apt-get install " + String.join(" ", facts.needs()));
      }
    }
    require(new ProcessBuilder("rm", "-rf", "" + folder));
    Path tree = DebianSources.unpack(facts.source(), Files.createDirectories(folder));
    Path patch = tree.resolve("debian/patches", facts.patch());
    require(new ProcessBuilder("patch", "-Rfp1", "-d", "" + tree, "-i", "" + patch));
    for (Bug.Fix fix : facts.fix()) {
      if (!fix.isIntactIn(tree)) {
        throw new IOException(
            "%s:%d has changed since version %s"
                .formatted(fix.file(), fix.first(), facts.version()));
      }
    }
    ProcessBuilder build =
        new ProcessBuilder("" + launcher, "build", "--", "sh", "-c", facts.build());
    build.environment().put("CFLAGS", "-g -O2");
    build.environment().put("CXXFLAGS", "-g -O2");
    require(build.directory(tree.toFile()));
  }

  /** Runs {@code faultline explain} with these further options. */
  Answer explain(Bug bug, Path program, List<String> options) throws IOException {
    List<String> words = new ArrayList<>(List.of("time", "--quiet", "--format=\\n%e %M"));
    words.addAll(List.of("timeout", "" + PATIENCE_SECONDS, "" + launcher, "explain", "--json"));
    words.addAll(options);
    words.addAll(List.of("-i", "" + bug.seeds(), "" + bug.input(), "--", "" + program));
    words.addAll(bug.facts().arguments());
    Cli.Result result = Cli.run(new ProcessBuilder(words));
    if (result.status() > 1 || result.out().isBlank()) {
      throw failure("explain", result);
    }
    String[] cost = result.err().lines().toList().getLast().split(" ", 2);
    return new Answer(
        rank(bug, new JsonMapper().readTree(result.out()).required("causes")),
        Double.parseDouble(cost[0]),
        Long.parseLong(cost[1]) / 1024);
  }

  private static int rank(Bug bug, JsonNode causes) {
    for (int i = 0; i < causes.size(); i++) {
      JsonNode cause = causes.get(i);
      if (bug.isFixedNear(cause.path("file").asString(""), cause.path("line").asInt(0))) {
        return i + 1;
      }
    }
    return Answer.MISSED;
  }

  private static void require(ProcessBuilder command) throws IOException {
    Cli.Result result = Cli.run(command);
    if (result.status() != 0) {
      throw failure(String.join(" ", command.command()), result);
    }
  }

  private static IOException failure(String what, Cli.Result result) {
    String output = (result.out() + result.err()).strip();
    return new IOException(
        "%s ended with status %d:%n%s"
            .formatted(
                what, result.status(), output.substring(Math.max(0, output.length() - 600))));
  }
}
