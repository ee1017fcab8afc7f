package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The search has to stall for most of a million runs first. */
@Tag("slow")
class FuzzSolverTest {
  @Test
  void passesABranchThatNoOtherStageHas(@TempDir Path folder) throws IOException {
    Programs.buildResource(folder, "coverage/gates.c", "-w");
    Fuzzing fuzzing = new Fuzzing(folder);
    fuzzing.seed("1s" + "\0".repeat(14));

    fuzzing.run(Main.MET_A_BUG, "-i seeds -o out -s 1 -E 1500000 -- ./gates");

    assertThat(fuzzing.inputs("out/default/crashes").keySet())
        .filteredOn(name -> name.contains("sig:06"))
        .first()
        .asString()
        .contains("op:solver");
  }
}
