package faultline.cli;

import static faultline.testing.Programs.write;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorCommandTest {
  private static final String FORKING =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #include <unistd.h>
      int main(int argc, char **argv) {
        if (argc < 2) return 2;
        if (fgetc(fopen(argv[1], "r")) == '!') abort();
        return fork() < 0;
      }
      """;

  @TempDir Path folder;

  @Test
  void saysWhatHoldsAProgramBack() {
    Programs.build(folder, "forking.c", FORKING);
    write(folder, "seeds/good", "good");
    write(folder, "seeds/bad", "!");

    Map<String, String> found =
        checks(Cli.run(folder, "doctor --json -i seeds -- ./forking @@".split(" ")).expecting(0));
    assertThat(found.get("sandbox")).startsWith("ok");
    assertThat(found.get("sanitizers")).startsWith("ok");
    assertThat(found.get("input")).startsWith("warning 1 of 2 seeds crash");
    assertThat(found.get("speed")).startsWith("warning").contains("each in a new process");

    assertThat(Cli.run(folder, "doctor", "--", "./forking").expecting(2).out())
        .containsPattern("problem +input .*put @@");
  }

  @Test
  void namesEveryProblemOfTheMachineWithItsCure() {
    write(folder, "file", "");
    Path bwrap = write(folder, "bin/bwrap", "#!/bin/sh\necho 'bwrap: no namespaces here' >&2");
    assertThat(bwrap.toFile().setExecutable(true)).isTrue();
    ProcessBuilder doctor = Cli.command(folder, "doctor", "--json");
    doctor.environment().merge("PATH", bwrap.getParent() + ":", (path, first) -> first + path);
    doctor.environment().put("FAULTLINE_CLANG", folder + "/clang");
    doctor.environment().put("XDG_CACHE_HOME", folder + "/file");

    Map<String, String> found = checks(Cli.run(doctor).expecting(2));
    assertThat(found.get("cache")).startsWith("problem").contains("XDG_CACHE_HOME");
    assertThat(found.get("clang")).startsWith("problem").contains("Correct it or unset it");
    assertThat(found.get("sandbox")).startsWith("problem").contains("no namespaces here");
    assertThat(found).doesNotContainKey("build");
  }

  private static Map<String, String> checks(Cli.Result result) {
    return result
        .json()
        .get("checks")
        .valueStream()
        .collect(
            toMap(
                check -> check.get("topic").asString(),
                check -> check.get("level").asString() + " " + check.get("text").asString()));
  }
}
