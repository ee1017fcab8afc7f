package faultline.triage;

import faultline.confine.Launch;
import faultline.instrument.Variant;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A program that faultline built, and so can check in each of its variants. */
record BuiltSubject(Variants variants) implements Subject {
  @Override
  public List<Check> checks() throws IOException {
    return variants.offers(Variant.INITIALISED)
        ? List.of(Check.SANITIZED, Check.INITIALISED, Check.PLAIN)
        : List.of(Check.SANITIZED, Check.PLAIN);
  }

  @Override
  public Launch launch(Check check, Arguments arguments, Map<String, String> environment)
      throws IOException {
    Variant variant =
        switch (check) {
          case SANITIZED -> Variant.CHECKED;
          case INITIALISED -> Variant.INITIALISED;
          case PLAIN, DEBUGGED -> Variant.FAST;
        };
    return new Launch(
        variants.executable(variant),
        variants.program().executable().file().toString(),
        arguments,
        environment,
        variants.readable(variant),
        List.of());
  }

  @Override
  public Path symbolizer() {
    return variants.program().clang().tool("llvm-symbolizer");
  }
}
