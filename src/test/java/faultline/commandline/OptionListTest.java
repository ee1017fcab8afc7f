package faultline.commandline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.model.Option;
import faultline.model.Option.Argument;
import faultline.model.UserError;
import faultline.model.ValueType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionListTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          -o <output>;            REQUIRED; -o X
          -O<int>;                REQUIRED; -OX
          --size=<float>;         REQUIRED; --size=X
          --level, -l=<1..9>;     REQUIRED; -l X
          --colour[=<on|off>];    OPTIONAL; --colour=X
          -c, --colour[=<text>];  OPTIONAL; -cX
          format <text>;          REQUIRED; format X
          """)
  void attachesAValueAsItIsWritten(String line, Argument argument, String use) throws IOException {
    Option option = read(line).getFirst();
    assertThat(option.argument()).isEqualTo(argument);
    assertThat(String.join(" ", option.with("X"))).isEqualTo(use);
  }

  @Test
  void readsTypes() throws IOException {
    assertThat(read("-a\n-b <9..-1>\n-c <on | off>\n-d <INPUT>"))
        .extracting(Option::type)
        .containsExactly(
            new ValueType.None(),
            new ValueType.Whole(List.of(-1L, 9L)),
            new ValueType.Choice(List.of("on", "off")),
            new ValueType.InputFile());
  }

  @Test
  void readsAFileAsEditorsSaveIt() throws IOException {
    List<Option> plain = read("-v, --verbose\n-l <int>");
    assertThat(read("\uFEFF# Options\r\n\r\n  -v,--verbose  # loud\r\n-l\t\u00a0<int> \r\n"))
        .isEqualTo(plain);
    Path latin =
        Files.writeString(folder.resolve("old"), "# größer\r-v, --verbose\r-l <int>", ISO_8859_1);
    assertThat(OptionList.read(latin).options()).isEqualTo(plain);
  }

  @Test
  void namesEveryBadLine() {
    assertThatThrownBy(() -> read("-v\n\n-o FILE\n-l <number>\n--verbose, -v\n\u2013x\n-c[<int>"))
        .isInstanceOf(UserError.class)
        .hasMessageContainingAll(
            "line 3, `-o FILE`: write one option",
            "line 4, `-l <number>`: a value is <int>",
            "line 5, `--verbose, -v`: -v is on line 1 already",
            "line 6,",
            "line 7,");
  }

  @Test
  void refusesWhatIsNoList() throws IOException {
    Path wide = Files.writeString(folder.resolve("wide"), "-v", UTF_16);
    assertThatThrownBy(() -> OptionList.read(wide)).hasMessageContaining("Save it as UTF-8");
    assertThatThrownBy(() -> OptionList.read(folder)).hasMessageContaining("Name a text file");
    assertThatThrownBy(() -> read("# nothing\n")).hasMessageContaining("lists no options");
  }

  private List<Option> read(String text) throws IOException {
    return OptionList.read(Files.writeString(folder.resolve("list"), text)).options();
  }
}
