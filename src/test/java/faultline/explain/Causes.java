package faultline.explain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import faultline.confine.Sandbox;
import faultline.exec.Target;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.Explanation;
import faultline.model.Limits;
import faultline.model.TestCase;
import faultline.store.Cache;
import faultline.testing.Programs;
import faultline.toolchain.Program;
import faultline.triage.Triage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A built test program that reads standard input, and whose comments mark its bugs' causes. */
record Causes(Path source, Target target) {
  static Causes build(Path folder, String name, String... flags) throws IOException {
    Path executable = Programs.buildResource(folder, "explain/" + name, flags);
    Variants variants = new Variants(Program.open(executable), Cache.ofUser());
    Sandbox sandbox = Sandbox.confined(List.of(), Limits.DEFAULT);
    return new Causes(folder.resolve(name), new Target(variants, sandbox, Arguments.of()));
  }

  static TestCase input(String bytes) {
    return new TestCase(Arguments.of(), bytes.getBytes(ISO_8859_1));
  }

  /** The one that is marked for the bug that this input shows. */
  int line(String input) throws IOException {
    List<String> lines = Files.readAllLines(source);
    return 1
        + IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).matches(".*/\\*.*cause " + input.charAt(0) + "\\b.*"))
            .findFirst()
            .orElseThrow();
  }

  /** With a small share of the usual work, which is plenty for so small a program. */
  Inquiry inquiry(Set<Method> methods, String... valid) {
    List<TestCase> inputs = List.of(valid).stream().map(Causes::input).toList();
    return new Inquiry(target, inputs, methods, 1, new Effort(0.05, Effort.USUAL.mostEvents()));
  }

  Explanation explain(String crash, String... valid) throws IOException {
    return explain(crash, inquiry(Inquiry.ALL_METHODS, valid));
  }

  Explanation explain(String crash, Inquiry inquiry) throws IOException {
    try (Triage triage = Triage.of(target.variants(), target.sandbox())) {
      return new Explainer(inquiry, _ -> {})
          .explain(input(crash), triage.confirm(input(crash)).orElseThrow());
    }
  }
}
