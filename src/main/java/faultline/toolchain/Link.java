package faultline.toolchain;

import static java.nio.file.StandardOpenOption.WRITE;

import faultline.model.UserError;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How an image was linked, less the objects that its units stand for. */
public final class Link {
  private final boolean cxx;
  private final List<String> words;
  private final List<Attachment> attachments;
  private final List<String> projectLibraries;

  /**
   * @param words the options and system libraries, spelt as {@link LinkOptions} expects
   * @param projectLibraries their sonames
   */
  Link(
      boolean cxx,
      List<String> words,
      List<Attachment> attachments,
      List<String> projectLibraries) {
    this.cxx = cxx;
    this.words = words;
    this.attachments = attachments;
    this.projectLibraries = projectLibraries;
  }

  boolean isShared() {
    return words.contains("-shared") || words.contains("--shared");
  }

  boolean hasCodeWithoutIr() {
    return attachments.stream().anyMatch(input -> !(input instanceof Attachment.Script))
        || words.stream().anyMatch(word -> word.endsWith(".a") || word.equals("-Wl,-Bstatic"));
  }

  void replay(Clang clang, String soname, List<Path> objects, List<String> flags, Path output)
      throws IOException {
    List<String> options = LinkOptions.forReplay(words);
    requireInputs(soname, options);
    try (Scratch scratch = new Scratch()) {
      List<String> arguments = new ArrayList<>();
      TentativeDefinitions.merge(clang, objects, scratch)
          .forEach(object -> arguments.add(object.toString()));
      arguments.addAll(unpackAttachments(scratch));
      projectLibraries.forEach(library -> arguments.add(output.resolveSibling(library).toString()));
      // This search path comes before the user's, which may lead to the original libraries.
      arguments.addAll(LinkOptions.toLinker("-rpath=$ORIGIN", "-rpath-link=" + output.getParent()));
      if (isShared()) {
        arguments.addAll(LinkOptions.toLinker("-soname=" + soname));
      }
      arguments.addAll(options);
      arguments.addAll(flags);
      arguments.addAll(List.of("-Qunused-arguments", "-o", output.toString()));
      Tools.run(clang.tool(cxx ? "clang++" : "clang"), arguments);
    }
  }

  private static void requireInputs(String soname, List<String> options) {
    String previous = "";
    for (String word : options) {
      if (word.startsWith("/") && !previous.equals("-Xlinker") && !Files.exists(Path.of(word))) {
        throw new UserError(
            "%s was linked with %s, which is gone. Restore it, or build the program again."
                .formatted(soname, word));
      }
      previous = word;
    }
  }

  /** Returns the arguments that name the attachments, in a group as they may need each other. */
  private List<String> unpackAttachments(Scratch scratch) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("--start-group"));
    for (Attachment attachment : attachments) {
      Path file = scratch.newFile();
      try (FileChannel channel = FileChannel.open(file, WRITE)) {
        for (ByteBuffer rest = attachment.content().duplicate(); rest.hasRemaining(); ) {
          channel.write(rest);
        }
      }
      arguments.addAll(
          switch (attachment) {
            case Attachment.Script(_, String option) -> List.of(option, file.toString());
            case Attachment.Archive(_, boolean whole) when whole ->
                List.of("--whole-archive", file.toString(), "--no-whole-archive");
            case Attachment.Archive _, Attachment.ObjectFile _ -> List.of(file.toString());
          });
    }
    arguments.add("--end-group");
    return LinkOptions.toLinker(arguments.toArray(String[]::new));
  }
}
