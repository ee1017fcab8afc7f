package faultline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheTest {
  @TempDir Path folder;
  private int made;

  private Path file() throws IOException {
    return new Cache(folder).file("a/file", draft -> Files.writeString(draft, "made " + ++made));
  }

  private Path tree() throws IOException {
    return new Cache(folder)
        .tree("a", tree -> Programs.write(tree, "src/file", "made " + ++made))
        .resolve("src/file");
  }

  private void shell(String script) {
    Cli.run(new ProcessBuilder("sh", "-ec", script).directory(folder.resolve("a").toFile()))
        .expecting(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ": >file",
        "printf 'made 7' >file",
        "chmod +x file",
        "rm file; mkdir -p file/inner",
        "cp -p file old; truncate -s 2 file; touch -r old file"
      })
  void aDamagedFileIsMadeAgain(String damage) throws IOException {
    file();
    assertThat(file()).hasContent("made 1");
    shell(damage);
    assertThat(file()).hasContent("made 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rm -r tree", "rm tree/src/file", ": >tree/src/file", ": >built"})
  void aDamagedTreeIsBuiltAgain(String damage) throws IOException {
    tree();
    shell("touch tree/core");
    assertThat(tree()).hasContent("made 1");
    shell(damage);
    assertThat(tree()).hasContent("made 2");
  }

  @Test
  void anArchivedCacheStaysGood() throws IOException {
    file();
    tree();
    shell("tar cf ../all.tar .; rm -r ./*; tar xf ../all.tar");
    assertThat(file()).hasContent("made 1");
    assertThat(tree()).hasContent("made 2");
  }

  @Test
  void aDraftThatFailsIsRemovedEvenIfItIsAFolder() {
    AtomicFiles.Producer failing =
        draft -> {
          Programs.write(draft, "part", "");
          throw new IOException("the reason");
        };
    assertThatThrownBy(() -> AtomicFiles.produce(folder.resolve("whole"), failing))
        .hasMessage("the reason");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void onlyDraftsWithoutAWriterAreSwept() throws IOException {
    String own = "" + Drafts.beside(folder.resolve("file")).getFileName();
    String dead = own.replace("-" + ProcessHandle.current().pid() + "-", "-999999999-");
    List<Path> kept = new ArrayList<>();
    for (String name : List.of(own, ".draft-0123abcd-999999999-1", ".draft-of-my-letter")) {
      kept.add(Programs.write(folder, "a/" + name, ""));
    }
    Programs.write(folder, "a/" + dead + "/part", "");
    Programs.write(folder, "a/" + dead + ".bc", "");
    Files.setLastModifiedTime(
        Programs.write(folder, "a/.draft-0123abcd-7-1", ""), FileTime.fromMillis(0));
    kept.add(file());
    assertThat(Instance.list(folder.resolve("a"))).containsExactlyInAnyOrderElementsOf(kept);
  }
}
