package faultline.experiment.fuzzers;

import faultline.experiment.fuzzers.Contender.Layout;
import faultline.experiment.fuzzers.Contender.Recipe;
import faultline.store.TomlTable;
import faultline.toolchain.Self;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * {@code faultline fuzz}, which confines the program itself.
 *
 * @param flags with its strategy
 */
public record Faultline(String name, List<String> flags) implements Contender {
  private static final String USUAL =
      "fuzz --no-explain -i {seeds} -o {out} -V {seconds} -s {seed} -x{dictionary}";

  static Faultline read(String name, TomlTable table, Surroundings around) {
    List<String> flags = new ArrayList<>();
    table.optionalText("strategy").ifPresent(it -> flags.addAll(List.of("--strategy", it)));
    flags.addAll(Bench.aflFlags(table, around));
    return new Faultline(name, List.copyOf(flags));
  }

  /** Arguments like a trial's, with which its flags can be checked before anything is built. */
  public List<String> sampleCommand() {
    return Stream.of(List.of(USUAL.split(" ")), flags, List.of("--", "program"))
        .flatMap(List::stream)
        .map(word -> Bench.PLACEHOLDER.matcher(word).replaceAll("1"))
        .toList();
  }

  @Override
  public List<Toolchain> toolchains() {
    return List.of(Toolchain.SHIM);
  }

  @Override
  public boolean isOwn() {
    return true;
  }

  @Override
  public String version() throws IOException {
    return Self.build();
  }

  @Override
  public Recipe recipe(Bench bench) throws IOException {
    List<String> words = new ArrayList<>(Self.command());
    words.addAll(bench.fill(List.of(USUAL.split(" "))));
    words.addAll(bench.fill(flags));
    words.addAll(bench.command());
    return new Recipe(words, Map.of(), List.of(), true);
  }

  @Override
  public OptionalLong executions(Path out, Path log) throws IOException {
    return AflPlusPlus.executionsIn(out);
  }

  @Override
  public Layout layout() {
    return Layout.AFL;
  }
}
