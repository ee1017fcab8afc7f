package faultline.toolchain;

import faultline.model.UserError;
import faultline.store.Cache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;

/** Puts a {@link Program} together from the notes in its executable and libraries. */
final class ProgramReader {
  static final String UNIT = "unit";
  private static final String LINK = "link";
  static final String REBUILD =
      "Clean its build tree, then configure and build it with: faultline build -- BUILD-COMMAND";

  private final Path executable;
  private final Set<String> sonames = new HashSet<>();
  private final List<Image> libraries = new ArrayList<>();
  private final List<String> identity = new ArrayList<>();
  private final SequencedSet<String> buildFolders = new LinkedHashSet<>();

  ProgramReader(Path executable) {
    this.executable = executable;
  }

  static boolean carriesIr(Path file) throws IOException {
    try {
      List<Note> notes = Elf.map(file).map(Note::readAll).orElse(List.of());
      return last(LINK, notes).isPresent() && last(UNIT, notes).isPresent();
    } catch (IndexOutOfBoundsException _) {
      return false;
    }
  }

  Program read() throws IOException {
    try {
      Elf elf = map(executable);
      List<Note> notes = Note.readAll(elf);
      if (last(UNIT, notes).isEmpty()) {
        throw new UserError(executable + " was not built by faultline. " + REBUILD);
      }
      Note link = linkOf(executable, notes);
      buildFolders.add(link.field(0));
      Image image = image(executable, executable.getFileName().toString(), elf, notes);
      if (image.link().isShared()) {
        throw new UserError(executable + " is a shared library. Name a program that uses it.");
      }
      return new Program(
          image,
          List.copyOf(libraries),
          SourceRoot.choose(buildFolders, image, libraries),
          Clang.recorded(Path.of(link.field(1)), link.field(2)),
          Cache.key(identity.toArray(String[]::new)));
    } catch (IndexOutOfBoundsException _) {
      throw new UserError(executable + " or one of its libraries is damaged. " + REBUILD);
    } catch (InvalidPathException e) {
      throw new UserError(
          "This locale cannot spell " + e.getInput() + ". Run faultline with LC_ALL=C.UTF-8.");
    }
  }

  private Image image(Path file, String soname, Elf elf, List<Note> notes) throws IOException {
    List<Unit> units = new ArrayList<>();
    List<Attachment> attachments = new ArrayList<>();
    List<String> projectLibraries = new ArrayList<>();
    for (Note note : notes) {
      switch (note.kind()) {
        case UNIT -> units.add(unit(note));
        case "object" -> attachments.add(new Attachment.ObjectFile(note.file()));
        case "archive" ->
            attachments.add(new Attachment.Archive(note.file(), !note.field(1).isEmpty()));
        case "script" -> attachments.add(new Attachment.Script(note.file(), note.field(1)));
        case "library" -> projectLibraries.add(library(Path.of(note.field(0)), file));
        case LINK -> {}
        default -> throw new UserError(file + " was built by a newer faultline. " + REBUILD);
      }
      identity.add(note.kind());
      identity.addAll(note.fields());
    }
    identity.add(soname);
    Note link = linkOf(file, notes);
    return new Image(
        file,
        soname,
        List.copyOf(units),
        elf.dynamic(Elf.DT_NEEDED),
        new Link(
            link.field(3).equals("clang++"), link.fieldsFrom(4), attachments, projectLibraries));
  }

  private Unit unit(Note note) {
    buildFolders.add(note.field(1));
    return Unit.of(note);
  }

  /** Reads a library, unless that was done before, and returns its soname. */
  private String library(Path recorded, Path user) throws IOException {
    Path file = locate(recorded, user);
    Elf elf = map(file);
    String soname =
        elf.dynamic(Elf.DT_SONAME).stream()
            .map(Path::of)
            .findFirst()
            .orElse(recorded)
            .getFileName()
            .toString();
    if (sonames.add(soname)) {
      libraries.add(image(file, soname, elf, Note.readAll(elf)));
    }
    return soname;
  }

  /** Looks where the link found the library, then where it is if the program was moved. */
  private Path locate(Path recorded, Path user) throws IOException {
    Path name = recorded.getFileName();
    for (Path place :
        List.of(
            recorded,
            executable.resolveSibling(name),
            executable.resolveSibling("../lib").resolve(name))) {
      if (Files.exists(place)) {
        return place.toRealPath();
      }
    }
    throw new UserError(
        "%s needs the project's library %s, which is gone. Build it again, or copy it beside %s."
            .formatted(user, recorded.normalize(), executable.getFileName()));
  }

  private static Elf map(Path file) throws IOException {
    return Elf.map(file)
        .orElseThrow(() ->
            new UserError(
                file
                    + " is not a 64-bit ELF file. If it is a script, name the program that it"
                    + " starts."));
  }

  private static Note linkOf(Path file, List<Note> notes) {
    return last(LINK, notes)
        .orElseThrow(() ->
            new UserError(
                file
                    + " was not linked by faultline. Have the build link it with $CC or $CXX,"
                    + " under: faultline build -- BUILD-COMMAND"));
  }

  private static Optional<Note> last(String kind, List<Note> notes) {
    return notes.reversed().stream().filter(note -> note.kind().equals(kind)).findFirst();
  }
}
