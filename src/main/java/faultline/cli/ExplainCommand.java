package faultline.cli;

import faultline.confine.Sandbox;
import faultline.exec.Target;
import faultline.explain.Effort;
import faultline.explain.Explainer;
import faultline.explain.Inquiry;
import faultline.explain.Method;
import faultline.instrument.Variants;
import faultline.model.Explanation;
import faultline.model.Fault;
import faultline.model.Finding;
import faultline.model.Kind;
import faultline.model.Steps;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.store.Invocation;
import faultline.toolchain.Program;
import faultline.triage.InputFiles;
import faultline.triage.Triage;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "explain",
    customSynopsis = "faultline explain [OPTIONS] CRASH -- PROGRAM ARGS...",
    description = "Finds the faulty line behind a crash, its condition, and a guard that it tests.",
    footer = {
      "  faultline explain -i seeds crash -- ./program @@",
      "  faultline explain --method slice --json crash -- ./program @@"
    })
final class ExplainCommand implements Callable<Integer> {
  /** For an input that crashes only sometimes. */
  private static final int ATTEMPTS = 10;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @Mixin private final TargetOptions options = new TargetOptions();
  @Mixin private final Json json = new Json();
  @Mixin private final SarifOption sarif = new SarifOption();

  @Option(
      names = "-i",
      paramLabel = "VALID",
      description = "A file or folder of valid inputs, which guards must let through.")
  private List<Path> valid = new ArrayList<>();

  @Option(names = "-s", paramLabel = "SEED", description = "The random seed (default: 0).")
  private long seed;

  @Option(
      names = "--method",
      completionCandidates = MethodNames.class,
      paramLabel = "NAME",
      description =
          "Uses one technique alone: slice, mutation, statistics, symbolic, or stack as a baseline.")
  private @Nullable String method;

  static final class MethodNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Method.values()).map(Method::name).iterator();
    }
  }

  @Override
  public Integer call() throws IOException {
    if (options.operands().size() != 1) {
      throw new UserError(
          "name one crashing input before --, as in: faultline explain crash -- ./program @@");
    }
    Set<Method> methods = methods();
    sarif.check();
    options.adoptInputName(options.operands());
    Path crash = InputFiles.single(options.operands().getFirst());
    options.requireSafeToRun(List.of(crash));
    Invocation invocation = Invocation.of(crash, options.arguments());
    TestCase input = new TestCase(invocation.arguments(), Files.readAllBytes(crash));
    List<TestCase> others = new ArrayList<>();
    for (Path file : valid.isEmpty() ? List.<Path>of() : InputFiles.under(valid)) {
      if (others.size() < Inquiry.MOST_VALID) {
        others.add(input.withBytes(Files.readAllBytes(file)));
      }
    }
    Explanation explanation;
    try (ProgressDisplay progress = ProgressDisplay.on(spec.commandLine().getErr())) {
      Variants variants =
          new Variants(Program.open(options.executable()), Cache.ofUser(), progress);
      Sandbox sandbox = options.sandbox().showingPathsOf(invocation.usersOwn());
      Target target = new Target(variants, sandbox, input.arguments());
      Inquiry inquiry = new Inquiry(target, others, methods, seed, Effort.USUAL);
      Fault fault = confirm(input, variants, sandbox);
      try (Steps.Step step = progress.beginBrief("Explaining", Explainer.PHASES + 1)) {
        Consumer<String> nextPhase =
            phase -> {
              step.advance();
              step.doing(phase);
            };
        explanation = new Explainer(inquiry, nextPhase).explain(input, fault);
      }
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json.wanted()) {
      Json.print(out, ExplanationJson.of(explanation));
    } else {
      ExplanationText.print(out, explanation);
    }
    String replay = options.replayCommand(crash, input.arguments());
    Finding finding =
        new Finding(explanation.fault(), crash, input.arguments(), List.of(crash), null, replay);
    sarif.write(List.of(finding.explainedBy(explanation)), options.executable());
    return Main.DONE;
  }

  private Set<Method> methods() {
    if (method == null) {
      return Inquiry.ALL_METHODS;
    }
    List<String> labels = Stream.of(Method.values()).map(Method::label).toList();
    if (!labels.contains(method)) {
      throw new UserError(
          "there is no method %s. Choose from: %s.".formatted(method, String.join(", ", labels)));
    }
    return Set.of(Method.valueOf(method.toUpperCase(Locale.ROOT)));
  }

  private static Fault confirm(TestCase input, Variants variants, Sandbox sandbox) {
    try (Triage triage = Triage.of(variants, sandbox)) {
      Fault fault =
          Stream.generate(() -> triage.confirm(input))
              .limit(ATTEMPTS)
              .flatMap(Optional::stream)
              .findFirst()
              .orElseThrow(() ->
                  new UserError(
                      "nothing went wrong in %d runs of this input. Check the program's arguments; `faultline replay` shows what it prints."
                          .formatted(ATTEMPTS)));
      if (!Explainer.explains(fault)) {
        throw new UserError(
            "this input does not crash: it is a %s (%s) at %s. If it only needs more, raise %s."
                .formatted(
                    fault.kind().label(),
                    fault.detail(),
                    fault.place().brief(),
                    fault.kind() == Kind.HANG ? "-t" : "-m"));
      }
      return fault;
    }
  }
}
