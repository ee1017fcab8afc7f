package faultline.options.machine;

import faultline.options.code.LibraryNames;
import faultline.options.code.Sink;
import faultline.program.Procedure;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides for each procedure whether it is interpreted, and if not, what stands in for it. */
final class Routines {
  /** For every library function that has no model of its own. */
  static final Model NOTHING = _ -> Value.UNKNOWN;

  private final Symbols symbols;
  private final Map<Procedure, Routine> known = new HashMap<>();

  Routines(Symbols symbols) {
    this.symbols = symbols;
  }

  Symbols symbols() {
    return symbols;
  }

  Routine of(Procedure procedure) {
    return known.computeIfAbsent(procedure, _ -> new Routine(procedure, modelOf(procedure)));
  }

  private @Nullable Model modelOf(Procedure procedure) {
    String name = LibraryNames.plain(procedure.name());
    Sink sink = Sink.named(name).orElse(null);
    // A program's own copy of a standard parser is replaced too, since its tables say it all.
    Model replacement =
        procedure.isLocal()
            ? null
            : first(Getopt.model(procedure, symbols), Argp.model(name), Popt.model(name));
    if (replacement != null) {
      return replacement;
    }
    // Streams are inline in part, but their insides lean on the compiled library.
    if (procedure.isDefined() && !LibraryNames.isStandardCxx(name)) {
      return null;
    }
    Model model =
        switch (sink) {
          case Sink.Converter converter -> call -> Scanning.convert(call, name, converter);
          case Sink.Comparer comparer -> call -> CStrings.compare(call, comparer);
          case Sink.Opener opener -> call -> Surroundings.open(call, opener);
          case null ->
              first(
                  Intrinsics.model(name),
                  CStrings.model(name),
                  Scanning.model(name),
                  Printing.model(name),
                  Heap.model(name),
                  Surroundings.model(name),
                  CxxStrings.model(name),
                  CxxContainers.model(name));
        };
    return model == null && !procedure.isDefined() ? NOTHING : model;
  }

  private static @Nullable Model first(@Nullable Model... models) {
    for (Model model : models) {
      if (model != null) {
        return model;
      }
    }
    return null;
  }
}
