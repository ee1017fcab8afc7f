package faultline.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.model.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class DictionaryPropertiesTest {
  @Property(seed = "1", tries = 300)
  void tokensComeBackHoweverTheFileIsSaved(
      @ForAll("tokens") List<byte[]> tokens, @ForAll Random random) {
    assertThat(DictionaryFile.parse("d", saved(linesOf(tokens, random), random), 0))
        .containsExactlyElementsOf(tokens);
  }

  @Property(seed = "2", tries = 300)
  void aBadLineIsFoundWhereverItStands(
      @ForAll("tokens") List<byte[]> tokens, @ForAll Random random) {
    List<String> lines = linesOf(tokens, random);
    int at = random.nextInt(lines.size() + 1);
    lines.add(at, oneOf(random, "word", "\"open", "\"\\t\"", "\"a\" b"));
    assertThatThrownBy(() -> DictionaryFile.parse("d", saved(lines, random), 0))
        .isInstanceOf(UserError.class)
        .hasMessageStartingWith("d, line " + (at + 1) + ": ");
  }

  @Property(seed = "3", tries = 2000)
  void anythingGivesTokensOrOneMessage(@ForAll("scraps") String text) {
    try {
      assertThat(DictionaryFile.parse("d", text.getBytes(ISO_8859_1), 1))
          .allMatch(token -> token.length > 0 && token.length < text.length());
    } catch (UserError e) {
      assertThat(e).hasMessageMatching("d, line \\d+: [ -~]+");
    }
  }

  @Provide
  Arbitrary<List<byte[]>> tokens() {
    Arbitrary<Byte> awkward = Arbitraries.of('"', '\\', '#', ' ', '=').map(it -> (byte) (char) it);
    return Arbitraries.oneOf(Arbitraries.bytes(), awkward)
        .array(byte[].class)
        .ofMinSize(1)
        .ofMaxSize(20)
        .list()
        .ofMaxSize(10);
  }

  @Provide
  Arbitrary<String> scraps() {
    return Arbitraries.of(
            "\"", "\"", "\\", "\\x", "4", "f", "@", "=", "#", " ", "\n", "\r", "\0", "\u0085", "ÿ")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  private static List<String> linesOf(List<byte[]> tokens, Random random) {
    List<String> lines = new ArrayList<>();
    for (byte[] token : tokens) {
      while (random.nextInt(3) == 0) {
        lines.add(oneOf(random, "", " \t", "# café \"", "  #", "later@1=\"unwanted\""));
      }
      lines.add(
          oneOf(random, "", "name=", "\tname@0 = ")
              + quoted(token, random)
              + oneOf(random, "", " ", " # why"));
    }
    return lines;
  }

  private static String quoted(byte[] token, Random random) {
    StringBuilder text = new StringBuilder("\"");
    for (byte next : token) {
      if (next < ' ' || random.nextInt(4) == 0) {
        text.append(oneOf(random, "\\x%02x", "\\x%02X").formatted(next));
      } else {
        text.append(next == '"' || next == '\\' ? "\\" : "").append((char) next);
      }
    }
    return text + "\"";
  }

  private static byte[] saved(List<String> lines, Random random) {
    String end = oneOf(random, "\n", "\r\n", "\r");
    return (oneOf(random, "", "\ufeff") + String.join(end, lines) + oneOf(random, "", end))
        .getBytes(UTF_8);
  }

  private static String oneOf(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
