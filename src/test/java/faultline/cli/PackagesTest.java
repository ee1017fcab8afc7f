package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Each way to install, into a temporary folder. An ordinary user then does the main job with it, in
 * the C locale, and with a space and an accent in every path.
 */
@Tag("slow")
class PackagesTest {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static final int NOBODY = 65534;

  private static final String SOURCE =
      """
      #include <stdio.h>
      #include <stdlib.h>
      int main(int argc, char **argv) {
        unsigned char head[4] = {0};
        fread(head, 1, sizeof head, fopen(argv[1], "rb"));
        char *table = calloc(8, 1);
        if (head[0] == 'T') table[head[1] % 16] = 1;
        free(table);
      }
      """;

  @TempDir static Path temporary;
  private static Path base;

  @BeforeAll
  static void makePackages() throws IOException {
    base = Files.createDirectory(temporary.resolve("paquets d'été"));
    here("chmod 755 \"$1\" \"$1/..\"; scripts/package \"$1\"");
  }

  @Test
  void theTarballWorksWhereverItIsUnpacked() throws IOException {
    here("cd \"$1\"; mkdir -m 755 tar; tar -xf *.tar.gz -C tar --strip-components=1");

    doTheMainJob(base.resolve("tar"), "site-functions");
  }

  @Test
  void theDebianPackageInstallsWorksAndLeavesNothing() throws IOException {
    // The temporary root starts with a copy of the system's list, to check the dependencies
    // against.
    String dpkg = "PATH=$PATH:/usr/sbin:/sbin dpkg --root=root --log=/dev/null --force-not-root ";
    here(
        """
        cd "$1"; mkdir -p -m 755 root root/var/lib/dpkg/info root/var/lib/dpkg/updates
        cp /var/lib/dpkg/status root/var/lib/dpkg
        echo 1 >root/var/lib/dpkg/info/format
        %s --install *.deb
        """
            .formatted(dpkg));

    doTheMainJob(base.resolve("root/usr"), "vendor-completions");

    here("cd \"$1\"; %s --purge faultline".formatted(dpkg));
    assertThat(base.resolve("root/usr")).doesNotExist();
  }

  @Test
  void anInstallFromGitOutlivesItsCloneAndRemovesOnlyItself() throws IOException {
    Path others = Programs.write(base, "git/bin/other", "kept");
    here(
        """
        git init --quiet --bare "$1/origin.git"
        git ls-files -z --cached --others --exclude-standard |
          git --git-dir="$1/origin.git" --work-tree=. update-index -z --add --remove --stdin
        git --git-dir="$1/origin.git" --work-tree=. -c user.name=test -c user.email=test@localhost \\
          commit --quiet --message 'The files under test'
        chmod 755 "$1/git" "$1/git/bin"
        scripts/install --prefix "$1/git" "file://$1/origin.git"
        rm -rf "$1/origin.git"
        """);

    doTheMainJob(base.resolve("git"), "site-functions");

    here("\"$1/git/lib/faultline/scripts/install\" --remove");
    assertThat(here("find \"$1/git\" ! -type d").out().strip()).isEqualTo(others.toString());
  }

  @Test
  void theInstallerOverwritesNobodyElsesFile() {
    Path others = Programs.write(base, "taken/bin/faultline", "kept");

    Cli.Result result = Cli.run(new ProcessBuilder("scripts/install", "--prefix", base + "/taken"));
    assertThat(result.expecting(Main.WRONG_USE).err()).contains("is in the way");
    assertThat(others).hasContent("kept");
  }

  private static void doTheMainJob(Path prefix, String zshFolder) throws IOException {
    Path home = Files.createTempDirectory(base, "chez moi ");
    Path project = Programs.write(home, "mon été/données.c", SOURCE).getParent();
    Programs.write(project, "empty.cc", "#include <new>\nint main() { delete new int; }");
    Programs.write(project, "mes entrées/première", "hello");
    if (ROOT) {
      here("chown -R %d \"$1/%s\"".formatted(NOBODY, home.getFileName()));
    }
    User user = new User(prefix, home, project);

    assertThat(user.runs(0, "faultline --help").out()).contains("Usage: faultline", "minimize");
    user.runs(0, "faultline-c++ empty.cc -o empty && ./empty && faultline-cc -c données.c");
    user.runs(0, "faultline build -- cc données.c -o 'le prög'");
    String program = " -- './le prög' @@";
    JsonNode finding =
        user.runs(
                1, "faultline fuzz --json -E 20000 -s 1 -i 'mes entrées' -o 'résultat 1'" + program)
            .json()
            .at("/findings/0");
    assertThat(finding.get("file").asString()).isEqualTo(project + "/données.c");
    assertThat(finding.at("/causes/0/line").asInt()).isEqualTo(7);
    user.runs(1, finding.get("replay").asString());
    assertThat(user.runs(1, "faultline triage 'résultat 1'" + program).out())
        .contains("données.c:7");
    user.runs(0, "faultline minimize 'résultat 1' -o 'très petit'" + program);
    assertThat(project.resolve("très petit")).isNotEmptyDirectory();

    assertThat(prefix.resolve("share/bash-completion/completions/faultline"))
        .content()
        .contains("minimize");
    assertThat(prefix.resolve("share/zsh/" + zshFolder + "/_faultline"))
        .content()
        .startsWith("#compdef");
  }

  private record User(Path prefix, Path home, Path folder) {
    Cli.Result runs(int status, String script) {
      List<String> words = new ArrayList<>();
      if (ROOT) {
        words.addAll(
            List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
      }
      words.addAll(List.of("sh", "-c", script));
      ProcessBuilder command = new ProcessBuilder(words).directory(folder.toFile());
      command.environment().clear();
      command.environment().put("HOME", home.toString());
      command.environment().put("PATH", prefix + "/bin:/usr/bin:/bin");
      return Cli.run(command).expecting(status);
    }
  }

  /** Runs a script in the checkout, with the temporary folder as $1. */
  private static Cli.Result here(String script) {
    return Cli.run(new ProcessBuilder("sh", "-ec", script, "sh", base.toString())).expecting(0);
  }
}
