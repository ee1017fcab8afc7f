package faultline.store;

import faultline.model.Arguments;
import faultline.model.TestCase;
import faultline.model.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One instance's output, in AFL++'s layout; docs/fuzzing.md describes it. While it is open, no
 * other faultline can open it. Thread-safe.
 */
public final class CampaignFolder implements AutoCloseable {
  private static final String COMMAND_LINE = "cmdline";

  /** AFL++'s secondary instances read only the queue that has this file beside it. */
  private static final String MAIN_MARK = "is_main_node";

  /** The folders of numbered inputs. */
  public enum Shelf {
    QUEUE,
    CRASHES,
    HANGS,
    LEAKS,
    MEMORY
  }

  private final Path instance;
  private final Manifest manifest;
  private final @Nullable Closeable lock;
  private final Map<Shelf, Integer> nextIds = new EnumMap<>(Shelf.class);

  private CampaignFolder(Path instance, Manifest manifest, @Nullable Closeable lock) {
    this.manifest = manifest;
    this.instance = instance;
    this.lock = lock;
  }

  /**
   * Makes a new campaign, or opens the one that this command line left there.
   *
   * @param varied whether inputs may have other arguments than these
   */
  public static CampaignFolder open(
      Instance instance, Path program, Arguments arguments, boolean varied) throws IOException {
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(arguments.words());
    Manifest manifest = new Manifest(command, varied);
    instance.requireOwnOrFree();
    Path home = Files.createDirectories(instance.home());
    Closeable lock =
        Locks.tryTo(home.resolve(".lock"))
            .orElseThrow(() ->
                new UserError(
                    "%s is in use by another faultline. Stop that one, join it with -S and a new name, or name another folder with -o."
                        .formatted(home)));
    try {
      boolean resumed = instance.isFaultlines() && !holdsNoResults(instance.folder());
      // Format 1 is format 2 with no input that has its own arguments, so only the manifest
      // changes.
      if (!resumed || !requireResumable(instance, manifest).equals(manifest)) {
        manifest.writeIn(home);
      }
      CampaignFolder folder =
          new CampaignFolder(instance.root().toRealPath().resolve(instance.name()), manifest, lock);
      folder.furnish(command, instance.main());
      return folder;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /**
   * A campaign that has been or is being run. It takes no lock, and is not for adding inputs.
   *
   * @param typed an output folder, or an instance's folder in one
   */
  public static CampaignFolder visit(Path typed) throws IOException {
    List<Instance> found = Instance.allAt(typed);
    if (found.isEmpty()) {
      throw new UserError(
          "%s is no faultline campaign. Name the folder that was given to fuzz with -o."
              .formatted(typed));
    }
    if (found.size() > 1) {
      throw new UserError(
          "%s holds several instances. Name one, such as %s."
              .formatted(typed, typed.resolve(found.getFirst().name())));
    }
    return visit(found.getFirst());
  }

  public static CampaignFolder visit(Instance instance) throws IOException {
    return new CampaignFolder(
        instance.root().toRealPath().resolve(instance.name()), Manifest.in(instance.home()), null);
  }

  /** Where its page goes unless the user says otherwise. */
  public Path page() {
    return Instance.at(instance).home().resolve("report.html");
  }

  /** The program and its arguments, as the campaign was started. */
  public List<String> command() {
    return manifest.command();
  }

  /** Whether inputs may have other arguments than those. */
  public boolean isVaried() {
    return manifest.varied();
  }

  /** The folder that holds the shelves. */
  public Path instance() {
    return instance;
  }

  /** The inputs of all shelves but the queue. */
  public List<SavedInput> faulty() throws IOException {
    List<SavedInput> saved = new ArrayList<>();
    for (Shelf shelf : List.of(Shelf.CRASHES, Shelf.LEAKS, Shelf.HANGS, Shelf.MEMORY)) {
      saved.addAll(saved(shelf));
    }
    return saved;
  }

  /** After a start that was refused, the folder is free for the corrected command line. */
  private static boolean holdsNoResults(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return true;
    }
    Set<String> furniture = Set.of(Manifest.NAME, COMMAND_LINE, MAIN_MARK, Terms.NAME);
    try (Stream<Path> tree = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return tree.allMatch(it ->
          Files.isDirectory(it)
              || Instance.isTransient(it)
              || furniture.contains(String.valueOf(it.getFileName())));
    }
  }

  private static Manifest requireResumable(Instance instance, Manifest wanted) throws IOException {
    Path root = instance.home();
    Manifest stored = Manifest.in(root);
    if (!stored.command().equals(wanted.command())) {
      throw new UserError(
          "%s belongs to `%s`. Name another folder with -o; to start it from this corpus, add -i %s."
              .formatted(root, String.join(" ", stored.command()), instance.queue()));
    }
    if (stored.varied() && !wanted.varied()) {
      throw new UserError(
          "the inputs in %s have command lines of their own. Add --options to resume it, or name another folder with -o."
              .formatted(root));
    }
    return stored;
  }

  private void furnish(List<String> command, boolean main) throws IOException {
    Drafts.sweep(Files.createDirectories(instance.resolve("findings")));
    for (Shelf shelf : Shelf.values()) {
      Drafts.sweep(Files.createDirectories(pathOf(shelf)));
      List<SavedInput> saved = saved(shelf);
      nextIds.put(shelf, saved.isEmpty() ? 0 : saved.getLast().id() + 1);
    }
    write(COMMAND_LINE, String.join("\n", command) + "\n");
    if (main) {
      write(MAIN_MARK, "");
    } else {
      Files.deleteIfExists(instance.resolve(MAIN_MARK));
    }
  }

  /** In the order they were saved. */
  public List<SavedInput> saved(Shelf shelf) throws IOException {
    return Instance.list(pathOf(shelf)).stream()
        .flatMap(file -> SavedInput.at(file).stream())
        .sorted()
        .toList();
  }

  /** Saves an input under the shelf's next number, with {@code details} as the rest of its name. */
  public synchronized SavedInput save(Shelf shelf, String details, TestCase input)
      throws IOException {
    int id = nextIds.merge(shelf, 1, Integer::sum) - 1;
    Path file = pathOf(shelf).resolve("id:" + SavedInput.number(id) + "," + details);
    store(file, input);
    return SavedInput.at(file).orElseThrow();
  }

  /** Saves the smallest input of a finding, in place of any earlier one. */
  public Path saveMinimised(String name, TestCase input) throws IOException {
    Path file = Files.createDirectories(instance.resolve("findings")).resolve(name);
    store(file, input);
    return file;
  }

  /** The arguments first, so that no input is ever there without them. */
  private void store(Path file, TestCase input) throws IOException {
    if (!input.arguments().equals(manifest.arguments())) {
      OwnArguments.write(file, input.arguments());
    } else if (manifest.varied()) {
      OwnArguments.delete(file);
    }
    AtomicFiles.write(file, input.bytes());
  }

  public Arguments argumentsOf(SavedInput saved) throws IOException {
    return OwnArguments.of(saved.file()).orElse(manifest.arguments());
  }

  public TestCase load(SavedInput saved) throws IOException {
    return new TestCase(argumentsOf(saved), Files.readAllBytes(saved.file()));
  }

  /** The lines of a file beside the shelves; none if it is missing. */
  public List<String> read(String name) throws IOException {
    return has(name) ? Files.readAllLines(instance.resolve(name)) : List.of();
  }

  public boolean has(String name) {
    return Files.exists(instance.resolve(name));
  }

  public void write(String name, String content) throws IOException {
    AtomicFiles.write(instance.resolve(name), content);
  }

  public void append(String name, String line) throws IOException {
    AtomicFiles.appendLine(instance.resolve(name), line);
  }

  private Path pathOf(Shelf shelf) {
    return instance.resolve(shelf.name().toLowerCase(Locale.ROOT));
  }

  @Override
  public void close() throws IOException {
    if (lock != null) {
      try (lock) {
        Files.deleteIfExists(instance.resolve(MAIN_MARK));
      }
    }
  }
}
