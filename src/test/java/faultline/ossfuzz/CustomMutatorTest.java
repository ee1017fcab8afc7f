package faultline.ossfuzz;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class CustomMutatorTest {
  @ParameterizedTest
  @ValueSource(strings = {"-DMUTATOR", "-DCROSSOVER"})
  void findsWhatOnlyTheHarnessesOwnFunctionCanMake(String kind, @TempDir Path folder)
      throws IOException {
    Programs.buildResource(folder, "ossfuzz/sealed.c", "-fsanitize=fuzzer", kind);
    Programs.write(folder, "seeds/text", "A text with a B in it");

    String fuzz = "fuzz --json --no-explain -E 20000 -s 1 -i seeds -o out -- ./sealed";
    Cli.Result result = Cli.run(folder, fuzz.split(" ")).expecting(1);

    JsonNode findings = result.json().get("findings");
    assertThat(findings).hasSize(1);
    assertThat(findings.at("/0/function").asString()).isEqualTo("LLVMFuzzerTestOneInput");
    assertThat(findings.at("/0/inputs/0").asString()).contains("op:custom");
    assertThat(result.err().contains("custom mutator crashed")).isEqualTo(kind.equals("-DMUTATOR"));
  }
}
