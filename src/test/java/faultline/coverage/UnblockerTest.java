package faultline.coverage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.confine.Sandbox;
import faultline.exec.Target;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.Limits;
import faultline.model.TestCase;
import faultline.store.Cache;
import faultline.testing.Programs;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnblockerTest {
  @Test
  void answersOpenEveryBranchThatTheInputDecides(@TempDir Path folder) throws IOException {
    Program program = Program.open(Programs.buildResource(folder, "coverage/gates.c", "-w"));
    Sandbox sandbox = Sandbox.confined(List.of(), Limits.DEFAULT);
    Target target = new Target(new Variants(program, Cache.ofUser()), sandbox, Arguments.of());
    byte[] seed = ("1-" + "\0".repeat(14)).getBytes(ISO_8859_1);
    List<TestCase> inputs = new ArrayList<>(List.of(new TestCase(Arguments.of(), seed)));

    try (Unblocker unblocker = new Unblocker(target)) {
      unblocker.add(inputs.getFirst());
      for (Optional<Unblocker.Attempt> attempt = unblocker.attempt();
          attempt.isPresent();
          attempt = unblocker.attempt()) {
        attempt.get().answers().forEach(unblocker::add);
        inputs.addAll(attempt.get().answers());
      }
    }

    SourceCoverage coverage = Census.of(target, inputs, 10);
    assertThat(coverage.blockers())
        .map(SourceCoverage.Blocker::needs)
        .as("an option, and a sum that the version rules out")
        .containsExactly("argc > 1", "sum == 7");
    assertThat(coverage.crashed())
        .as("the null pointer, and the abort behind the seal")
        .isEqualTo(2);
  }
}
