package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.store.Trees;
import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeedExtensionTest {
  @TempDir Path folder;

  @Test
  void aProgramThatGoesByTheExtensionNeedsNoFlag() {
    Programs.build(
        folder,
        "picky.c",
        """
        #include <stdio.h>
        #include <string.h>
        int main(int count, char **words) {
          if (!strstr(words[1], ".tide")) return 1;
          return fgetc(fopen(words[1], "r")) == 'a';
        }
        """);
    List.of("a.tide", "b.tide", "notes.txt")
        .forEach(name -> Programs.write(folder, "seeds/" + name, name));

    Cli.Result fuzzed = run("fuzz -E 50 --no-explain -i seeds -o out -- ./picky @@");

    assertThat(fuzzed.expecting(0).err()).contains("Trying input.tide");
    assertThat(run("coverage --json out").expecting(0).json().at("/lines/reached").asInt())
        .as("the campaign keeps its program and the name, so fgetc is reached")
        .isGreaterThanOrEqualTo(4);
    assertThat(run("fuzz -E 50 --no-explain -o out -- ./picky @@").expecting(0).err())
        .contains("Resuming")
        .doesNotContain("Trying");
    assertThat(run("fuzz -E 50 -e txt -i seeds -o other -- ./picky @@").expecting(2).err())
        .contains("without reading its input");
  }

  @Test
  @Tag("slow")
  void aBenchmarkKeepsTheNameForEveryFuzzer() throws IOException {
    Programs.build(
        folder,
        "picky.c",
        """
        #include <stdio.h>
        #include <string.h>
        int main(int count, char **words) {
          if (!strstr(words[1], ".tide")) return 1;
          int parts = fgetc(fopen(words[1], "r")) & 3;
          if (parts == 0) return 2;
          return 12 / parts == 5;
        }
        """);
    Programs.write(folder, "seeds/a.tide", "a");
    Programs.write(
        folder,
        "both.toml",
        """
        duration = "4s"
        trials = 1
        explain = 0
        fuzzer = [{ name = "faultline" }, { name = "afl", tool = "afl++", cmplog = false }]
        project = [{ name = "picky", benchmark = "bench" }]
        """);

    run("inject --technique guard -E 1000 -i seeds -o bench -- ./picky @@").expecting(0);
    run("compare both.toml -o results").expecting(0);

    assertThat(folder.resolve("bench/README.txt")).content().contains("named input.tide");
    assertThat(Trees.list(folder.resolve("results/trials")))
        .filteredOn(file -> file.endsWith("trial.json"))
        .hasSize(2)
        .allSatisfy(file -> assertThat(file).content().contains("input.tide"));
  }

  private Cli.Result run(String line) {
    return Cli.run(Cli.command(folder, line.split(" ")));
  }
}
