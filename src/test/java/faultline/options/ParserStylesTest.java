package faultline.options;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import faultline.model.Option;
import faultline.model.ValueType;
import faultline.store.Cache;
import faultline.testing.Programs;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * One small program for each way of parsing. Its lines that start with {@code //>} are its options.
 */
class ParserStylesTest {
  private static final Path PROGRAMS = Path.of("src/test/resources/faultline/options/parsers");
  private static final String MARK = "//> ";

  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> findsJustTheOptionsOf() throws IOException {
    try (Stream<Path> sources = Files.list(PROGRAMS)) {
      return sources
          .sorted()
          .map(source -> dynamicTest("" + source.getFileName(), () -> check(source)))
          .toList();
    }
  }

  private void check(Path source) throws IOException {
    String text = Files.readString(source);
    Program program = Program.open(Programs.build(folder, "" + source.getFileName(), text));

    assertThat(OptionAnalysis.of(program, new Cache(folder.resolve("cache"))).options().options())
        .map(ParserStylesTest::describe)
        .containsExactlyInAnyOrderElementsOf(
            text.lines()
                .filter(line -> line.startsWith(MARK))
                .map(line -> line.substring(MARK.length()))
                .toList());
  }

  private static String describe(Option option) {
    String value =
        switch (option.type()) {
          case ValueType.None _ -> "";
          case ValueType.Whole(List<Long> bounds) -> "<integer" + spaced(bounds) + ">";
          case ValueType.Real _ -> "<float>";
          case ValueType.Text _ -> "<string>";
          case ValueType.Choice(List<String> words) -> "<choice" + spaced(words) + ">";
          case ValueType.InputFile _ -> "<input-file>";
          case ValueType.OutputFile _ -> "<output-file>";
        };
    String typed = String.join(" ", option.with(value)).substring(option.name().length());
    return String.join(" ", option.names())
        + (option.argument() == Option.Argument.OPTIONAL ? "[" + typed + "]" : typed)
        + (option.onlyExits() ? " exits" : "")
        + (option.documented() ? "" : " undocumented");
  }

  private static String spaced(List<?> items) {
    return items.stream().map(item -> " " + item).collect(joining());
  }
}
