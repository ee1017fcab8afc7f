package faultline.cli;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import faultline.confine.Shell;
import faultline.harness.Api;
import faultline.harness.EntryPoint;
import faultline.harness.Starter;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.toolchain.Clang;
import faultline.toolchain.Library;
import faultline.toolchain.Shim;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@SuppressWarnings("NullAway.Init") // picocli sets the fields.
@Command(
    name = "harness",
    customSynopsis = "faultline harness [OPTIONS] LIBRARIES... [--function NAME]",
    description = {
      "Lists a library's functions that take input, or writes a harness for one.",
      "The harness is in libFuzzer's form, and is built at once."
    },
    footer = {
      "  faultline harness libparse.a",
      "  faultline harness libparse.a --function parse_buffer -lz"
    })
final class HarnessCommand implements Callable<Integer> {
  private static final int SHOWN = 25;

  @Spec private CommandSpec spec;
  @Mixin private final Json json = new Json();

  @Parameters(
      arity = "1..*",
      paramLabel = "LIBRARIES",
      description = "Archives, shared libraries or objects made by faultline build.")
  private List<Path> files = List.of();

  @Option(
      names = "--function",
      paramLabel = "NAME",
      description = "The one to write a harness for.")
  private @Nullable String function;

  @Option(
      names = "-o",
      paramLabel = "FILE",
      description = "The new source file (default: NAME_fuzzer.c, or .cc).")
  private @Nullable Path output;

  @Option(names = "-l", paramLabel = "NAME", description = "A system library to link as well.")
  private List<String> systemLibraries = new ArrayList<>();

  @Option(names = "--all", description = "Lists every function, not only the first " + SHOWN + ".")
  private boolean all;

  @Override
  public Integer call() throws IOException {
    if (function == null && output != null) {
      throw new UserError("-o names a harness. Say which function it is for, with --function.");
    }
    Clang clang = Clang.find();
    List<Library> libraries = new ArrayList<>();
    for (Path file : files) {
      libraries.add(Library.open(file, clang));
    }
    Api api = Api.of(libraries, clang);
    PrintWriter out = spec.commandLine().getOut();
    if (function == null) {
      list(out, api.entryPoints());
    } else {
      EntryPoint entry = choose(api.entryPoints(), function);
      write(out, entry, Starter.of(api, entry, clang), libraries, clang);
    }
    out.flush();
    return Main.DONE;
  }

  private void list(PrintWriter out, List<EntryPoint> entries) {
    if (json.wanted()) {
      Json.print(out, Map.of("functions", entries.stream().map(HarnessCommand::toJson).toList()));
    } else if (entries.isEmpty()) {
      out.println("No function that the library offers takes a buffer, a string or a file.");
    } else {
      out.printf("Reach  Takes       Function%n");
      for (EntryPoint entry : all ? entries : entries.stream().limit(SHOWN).toList()) {
        String where = FindingsText.printable(entry.place().brief());
        out.printf("%5d  %-10s  %s  %s%n", entry.reach(), entry.takes(), entry.signature(), where);
      }
      if (!all && entries.size() > SHOWN) {
        out.printf("... --all lists %d more%n", entries.size() - SHOWN);
      }
      List<String> typed = files.stream().map(Path::toString).toList();
      out.printf(
          "%nNext: faultline harness %s --function %s%n",
          Shell.join(typed), entries.getFirst().name());
    }
  }

  private static Map<String, @Nullable Object> toJson(EntryPoint entry) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("function", entry.name());
    fields.put("symbol", entry.symbol());
    fields.put("signature", entry.signature());
    fields.put("takes", entry.takes());
    fields.put("reach", entry.reach());
    fields.put("file", entry.place().file());
    fields.put("line", entry.place().line());
    return fields;
  }

  private EntryPoint choose(List<EntryPoint> entries, String name) {
    List<EntryPoint> named =
        entries.stream()
            .filter(it -> it.symbol().equals(name) || ("::" + it.name()).endsWith("::" + name))
            .toList();
    if (named.isEmpty()) {
      throw new UserError(
          "the library offers no function %s that takes a buffer, a string or a file. Leave out --function to list those that do."
              .formatted(name));
    }
    for (EntryPoint other : named.subList(1, named.size())) {
      spec.commandLine()
          .getErr()
          .printf("For %s, give --function %s%n", other.signature(), other.symbol());
    }
    return named.getFirst();
  }

  private void write(
      PrintWriter out, EntryPoint entry, Starter starter, List<Library> libraries, Clang clang)
      throws IOException {
    Path source = output != null ? output : Path.of(entry.harnessName());
    String stem = source.toString().replaceFirst(starter.cxx() ? "\\.(cc|cpp|cxx)$" : "\\.c$", "");
    if (stem.equals(source.toString())) {
      throw new UserError("-o needs a name that ends in " + (starter.cxx() ? ".cc." : ".c."));
    }
    Path program = Destination.newFile(Path.of(stem));
    Files.createDirectories(Destination.newFile(source).getParent());
    Files.writeString(source, starter.source(), CREATE_NEW);

    List<String> more = systemLibraries.stream().map(name -> "-l" + name).toList();
    List<String> command = starter.buildCommand(source, libraries, more, Path.of(stem));
    String build = "faultline build -- " + Shell.join(command);
    ProcessBuilder compiler =
        Shim.install(clang, Cache.ofUser()).around(command, Path.of("").toAbsolutePath());
    if (compiler.inheritIO().start().onExit().join().exitValue() != 0) {
      throw new UserError(
          "%s is written, but does not build; see above. Edit it or add the libraries that it lacks, and run:%n  %s"
              .formatted(source, build));
    }
    if (json.wanted()) {
      Map<String, @Nullable Object> document = toJson(entry);
      document.put("source", source.toAbsolutePath().normalize().toString());
      document.put("program", program.toString());
      document.put("build", build);
      document.put("guessed", starter.guesses());
      Json.print(out, document);
      return;
    }
    out.printf("Wrote and built %s, for %s%n", source, entry.signature());
    if (!starter.guesses().isEmpty()) {
      out.printf(
          "Check the arguments that it leaves empty: %s%n", String.join(", ", starter.guesses()));
    }
    out.printf("%nAfter an edit: %s%n", build);
    out.printf("Next: faultline fuzz -o out -- %s%n", Shell.quote(program.toString()));
  }
}
