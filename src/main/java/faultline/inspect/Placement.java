package faultline.inspect;

import faultline.benchmark.Benchmark;
import faultline.benchmark.Bug;
import faultline.benchmark.Form;
import faultline.confine.Sandbox;
import faultline.coverage.Remoteness;
import faultline.exec.Target;
import faultline.instrument.Variants;
import faultline.model.Limits;
import faultline.model.Place;
import faultline.model.Steps;
import faultline.model.TestCase;
import faultline.oracle.ConfinedBuild;
import faultline.store.Cache;
import faultline.triage.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Where in its program a bug lies. */
public record Placement(Bug bug, Place place, Remoteness remoteness) {
  /** Builds the faulty form, unless the cache has it, and runs the seeds on it, both confined. */
  public static List<Placement> measured(Benchmark benchmark, Cache cache, Steps steps)
      throws IOException {
    Variants variants =
        new Variants(ConfinedBuild.of(benchmark, Form.FAULTY, cache, steps), cache, steps);
    Sandbox sandbox =
        Sandbox.confined(List.of(), Limits.DEFAULT)
            .withInputAt(benchmark.description().inputPlace());
    List<TestCase> seeds = new ArrayList<>();
    for (Path seed : InputFiles.under(List.of(benchmark.seeds()))) {
      seeds.add(new TestCase(benchmark.arguments(), Files.readAllBytes(seed)));
    }
    List<Place> causes = benchmark.bugs().stream().map(benchmark::cause).toList();
    List<Remoteness> found =
        Remoteness.of(new Target(variants, sandbox, benchmark.arguments()), seeds, causes);
    return IntStream.range(0, causes.size())
        .mapToObj(i -> new Placement(benchmark.bugs().get(i), causes.get(i), found.get(i)))
        .toList();
  }

  /** With only what the benchmark says of itself. */
  public static List<Placement> unmeasured(Benchmark benchmark) {
    return benchmark.bugs().stream()
        .map(it -> new Placement(it, benchmark.cause(it), new Remoteness(null, null)))
        .toList();
  }
}
