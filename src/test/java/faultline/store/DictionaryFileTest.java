package faultline.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.model.UserError;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DictionaryFileTest {
  @TempDir Path folder;

  @Test
  void readsWhatEitherFuzzerReads() {
    String text =
        """
        # A comment with a "quote
        plain="if"
        "no name"
          spaced  =  " a b "\t
        odd-name.1="\\x00\\xFf\\\\\\""
        "say "hi""
        "#" # a comment, "quoted"
        ""
        "é"
        """;
    assertThat(texts(DictionaryFile.parse("d", text.getBytes(UTF_8), 0)))
        .containsExactly("if", "no name", " a b ", "\0ÿ\\\"", "say \"hi\"", "#", "Ã©");
  }

  @Test
  void aLevelAdmitsTheTokensUpToIt() throws IOException {
    Path file = Programs.write(folder, "my wörds", "a=\"0\"\nb@1=\"1\"\nc@2 = \"@9=\"\n");
    assertThat(texts(DictionaryFile.named("" + file))).containsExactly("0");
    assertThat(texts(DictionaryFile.named(file + "@1"))).containsExactly("0", "1");
    assertThat(texts(DictionaryFile.named(file + "@2"))).containsExactly("0", "1", "@9=");
  }

  @Test
  void aFileMayBeNamedLikeALevel() throws IOException {
    assertThat(texts(DictionaryFile.named("" + Programs.write(folder, "d@2", "\"x\""))))
        .containsExactly("x");
  }

  @Test
  void inAFolderEachFileIsATokenAsItStands() throws IOException {
    Programs.write(folder, "a", "\"raw\"\r\n");
    Programs.write(folder, "b", "#");
    Programs.write(folder, "empty", "");
    Programs.write(folder, ".hidden", "no");
    Programs.write(folder, "deeper/c", "no");
    assertThat(texts(DictionaryFile.named("" + folder))).containsExactly("\"raw\"\r\n", "#");
  }

  @ParameterizedTest
  @CsvSource({
    "word, no token in double quotes",
    "a=\"open, closing quote",
    "a=\"x\\\", closing quote",
    "a=\"x\";, closing quote",
    "a=\"\\n\", \\x0a",
    "a=\"\\x4\", unknown escape",
    "a=\"\\, unknown escape",
    "a@9=\"\\q\", unknown escape",
  })
  void aBadLineIsNamed(String line, String reason) {
    assertRefused(("# first\r\n\r\n" + line).getBytes(UTF_8), "d, line 3: ", reason);
  }

  @Test
  void utf16IsRefusedWithTheCure() {
    assertRefused("\"a\"".getBytes(UTF_16), "line 1", "UTF-8");
  }

  @Test
  void hasLimits() {
    String longest = "x".repeat(DictionaryFile.LONGEST_TOKEN);
    assertThat(DictionaryFile.parse("d", ('"' + longest + '"').getBytes(UTF_8), 0)).hasSize(1);
    assertRefused(('"' + longest + "x\"").getBytes(UTF_8), "line 1", "over 4096 bytes");
    assertRefused(
        "\"x\"\n".repeat(DictionaryFile.MOST_TOKENS + 1).getBytes(UTF_8), "over 100000 tokens");
    Programs.write(folder, "long", longest + "x");
    assertThatThrownBy(() -> DictionaryFile.named("" + folder))
        .hasMessageContaining("long is over 4096 bytes");
    assertThatThrownBy(() -> DictionaryFile.named("/dev/zero"))
        .hasMessageContaining("too long for a dictionary");
  }

  private static void assertRefused(byte[] content, String... parts) {
    assertThatThrownBy(() -> DictionaryFile.parse("d", content, 0))
        .isInstanceOf(UserError.class)
        .hasMessageContainingAll(parts);
  }

  private static List<String> texts(List<byte[]> tokens) {
    return tokens.stream().map(token -> new String(token, ISO_8859_1)).toList();
  }
}
