package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.nio.file.Path;
import java.util.List;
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
    assertThat(run("fuzz -E 50 -e txt -i seeds -o other -- ./picky @@").expecting(2).err())
        .contains("without reading its input");
  }

  private Cli.Result run(String line) {
    return Cli.run(Cli.command(folder, line.split(" ")));
  }
}
