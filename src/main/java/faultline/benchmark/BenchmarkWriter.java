package faultline.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import faultline.confine.InputPlace;
import faultline.confine.Shell;
import faultline.model.UserError;
import faultline.store.AtomicFiles;
import faultline.store.Instance;
import faultline.store.Resources;
import faultline.store.Trees;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes a benchmark. Until {@link #finish}, all goes into a hidden draft and an earlier benchmark
 * in the folder stays whole. The description comes last, so no reader sees half of one.
 */
public final class BenchmarkWriter implements Closeable {
  private static final String WARNING =
      """
      This program has bugs that were put there on purpose, to measure tools that find bugs.
      Never install it, ship it, or copy code from it.
      """;

  private static final String DRAFT = ".draft";

  /**
   * Where in the draft an earlier benchmark's parts go, since renaming is quicker than deleting.
   */
  private static final String REPLACED = ".replaced";

  private final Path folder;
  private final Path draft;

  public BenchmarkWriter(Path folder) throws IOException {
    this.folder = claim(folder);
    draft = this.folder.resolve(DRAFT);
    recover(this.folder);
    close(); // A run that was killed may have left one.
    for (String part : List.of(Benchmark.SEEDS, Benchmark.PATCHES, Benchmark.WITNESSES)) {
      Files.createDirectories(draft.resolve(part));
    }
  }

  /** Marks a folder as a benchmark's, unless it holds something else. Returns its real path. */
  public static Path claim(Path folder) throws IOException {
    if (!Benchmark.isAt(folder)) {
      if (!Instance.isUnused(folder)) {
        throw new UserError(folder + " exists and is not a benchmark. Name a new folder.");
      }
      Files.createDirectories(folder);
      AtomicFiles.write(folder.resolve(Benchmark.MARK), WARNING);
    }
    return folder.toRealPath();
  }

  /**
   * Puts a draft that is complete in place. That takes only renames, and may be repeated if a kill
   * has cut it short. For the folder's one writer.
   */
  public static void recover(Path folder) throws IOException {
    Path draft = folder.resolve(DRAFT);
    if (!Benchmark.isFinishedAt(draft)) {
      return;
    }
    Path replaced = Files.createDirectories(draft.resolve(REPLACED));
    Path description = draft.resolve(Benchmark.DESCRIPTION);
    Files.deleteIfExists(folder.resolve(Benchmark.DESCRIPTION));
    try (Stream<Path> parts = Files.list(draft)) {
      for (Path part :
          parts.filter(it -> !it.equals(replaced) && !it.equals(description)).toList()) {
        Path place = folder.resolve(part.getFileName());
        if (Files.exists(place, NOFOLLOW_LINKS)) {
          Files.move(place, replaced.resolve(part.getFileName()));
        }
        Files.move(part, place);
      }
    }
    Files.move(description, folder.resolve(Benchmark.DESCRIPTION));
  }

  /** A file that is the same in every form. */
  public void source(String file, byte[] content) throws IOException {
    for (Form form : Form.values()) {
      source(form, file, content);
    }
  }

  /** One form's version of a file. It replaces any that was given before. */
  public void source(Form form, String file, byte[] content) throws IOException {
    write(form.label(), file, content);
  }

  public void seed(String name, byte[] content) throws IOException {
    write(Benchmark.SEEDS, name, content);
  }

  /** The files of the bug with this id. {@link Diffs} makes patches. */
  public void proof(String id, String patch, byte[] witness) throws IOException {
    write(Benchmark.PATCHES, id + ".patch", patch.getBytes(ISO_8859_1));
    write(Benchmark.WITNESSES, id, witness);
  }

  private void write(String part, String name, byte[] content) throws IOException {
    Path file = draft.resolve(part).resolve(Inside.require(name)).normalize();
    Files.createDirectories(file.getParent());
    Files.write(file, content);
  }

  /** Puts the draft in place. Each bug must have had its {@link #proof}. */
  public Benchmark finish(Description description) throws IOException {
    Benchmark drafted = new Benchmark(draft, description);
    for (Bug bug : description.bugs()) {
      if (!Files.exists(drafted.witness(bug))) {
        throw new IllegalStateException(bug.id() + " has no witness");
      }
    }
    addOwnFiles(description);
    ObjectNode document = Benchmark.JSON.createObjectNode().put("format", Benchmark.FORMAT);
    document.setAll(Benchmark.JSON.<ObjectNode>valueToTree(description));
    AtomicFiles.write(draft.resolve(Benchmark.DESCRIPTION), document.toPrettyString() + "\n");
    recover(folder);
    return Benchmark.open(folder);
  }

  private void addOwnFiles(Description description) throws IOException {
    for (String name : List.of("canary.h", "canary.c")) {
      source(Form.MEASURING, "faultline/" + name, Resources.read("runtime/canary/" + name));
    }
    for (Form form : List.of(Form.FAULTY, Form.MEASURING)) {
      source(form, Benchmark.MARK, WARNING.getBytes(ISO_8859_1));
    }
    Path script = Files.writeString(draft.resolve(Benchmark.SCRIPT), description.build().script());
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x"));
    Files.writeString(draft.resolve("README.txt"), readMe(description));
  }

  private static String readMe(Description description) {
    return """
    %s: a benchmark from `faultline %s`, with %d known bugs

    %s
      ./build.sh faulty out     builds it with CC, CXX, CFLAGS and LDFLAGS
      out/%s %s

    faulty/          the source with every bug
    fixed/           its twin without them
    measuring/       with a switch and a canary for each bug; see faultline/canary.c there
    seeds/           valid inputs to start from
    benchmark.json   each bug's cause, CWE and crash; keep it from the tool under test, and these:
    patches/         each bug alone, for patch -p1 in fixed/
    witnesses/       for each bug, an input on which it fails under a sanitizer
    """
        .formatted(
            description.name(),
            description.maker(),
            description.bugs().size(),
            WARNING,
            description.build().program(),
            Shell.join(description.arguments())
                + (description.inputPlace().equals(InputPlace.USUAL)
                    ? ""
                    : "     with the input in a file named " + description.inputPlace().path()));
  }

  @Override
  public void close() throws IOException {
    if (!Benchmark.isFinishedAt(draft)) {
      Trees.delete(draft);
    }
  }
}
